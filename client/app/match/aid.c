/* Hints and warnings are worked out here, so the server has to be told that one was shown. */
#include "client/app/match/internal.h"

bool client_match_is_for_learning(const struct client_match *match)
{
    const json_t *other = transcript_player(&match->state->stream, !client_match_seat(match));

    return !*match->tournament && client_match_seat(match) != NO_SEAT &&
           text_listed(json_text(other, "level"), (const char *[]){"random", "easy", NULL});
}

struct phrase client_match_cost_of_hint(const struct client_match *match)
{
    bool is_first = seat_link_of(match, client_match_seat(match))->aid == AID_NONE;

    return wording(is_first && client_match_is_rated(match) ? "aid.hint_first" : "", NULL, NULL);
}

void aid_send_if_due(struct seat_link *own)
{
    if (own->aid == AID_DUE && own->is_back && own->state.phase == PHASE_PLAYING &&
        own->match->server.revision >= 2 &&
        seat_link_send(own, request_new(REQUEST_NOTE_AID), ID_AID))
        own->aid = AID_SENT;
}

void client_match_note_aid(struct client_match *match)
{
    struct seat_link *own = seat_link_of(match, client_match_seat(match));

    if (own->aid != AID_NONE)
        return;
    own->aid = AID_DUE;
    aid_send_if_due(own);
}

/* What a busy server refused, or a lost connection may have lost, goes out before the next move. */
bool aid_receive(struct seat_link *own, const json_t *message)
{
    bool is_answer = json_is(message, "id", ID_AID);

    if (own->aid == AID_SENT &&
        (message_is(message, "welcome") || (is_answer && message_says_retry(message))))
        own->aid = AID_DUE;
    if (message_is(message, "aided") && own->aid == AID_NONE)
        own->aid = AID_SENT; /* before the match was continued */
    if (message_is(message, "aided") && !own->knows_it_is_aided) {
        own->knows_it_is_aided = true;
        client_match_note(own->match, "%s", wording("aid.noted", NULL, NULL).text);
    }
    return is_answer;
}
