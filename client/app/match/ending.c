/* After `over`: counting the result, and fetching and saving the log. */
#include "client/app/files/logs.h"
#include "client/app/match/internal.h"

static bool is_fork(const struct client_match *match)
{
    return json_object_get(match->state->stream.start, "fork_ply") != NULL;
}

static void count_result(struct client_match *match)
{
    const struct transcript *stream = &match->state->stream;
    int seat = client_match_seat(match);
    bool won =
        message_seat_of(stream->over, "winner") == seat && !is_fork(match) && !*match->tournament;

    if (seat != NO_SEAT)
        match->next_level = preferences_count_match(
            &match->app->preferences, match->game,
            won ? json_text(transcript_player(stream, 1 - seat), "level") : "");
}

void ending_fetch_log(struct client_match *match)
{
    struct seat_link *leader = match->internal->seat_links;

    if (!match->log.over &&
        seat_link_send(leader,
                       enter_request_write(REQUEST_WATCH, (struct enter_request){match->code}),
                       ID_LOG))
        leader->log_fetch = LOG_ASKED_FOR;
}

/* The sentence for a result that does not count. */
static const char *void_key(const json_t *over)
{
    if (end_reason_find(json_text(over, "reason")) == END_RULED)
        return "rating.void_ruled";
    return message_seat_of(over, "winner") == NO_SEAT ? "rating.void_draw" : "rating.void";
}

void ending_begin(struct client_match *match)
{
    for (int i = 0; i < match->internal->seat_link_count; i++)
        if (match->internal->seat_links[i].state.phase != PHASE_OVER)
            return;
    match->phase = CLIENT_OVER;
    ending_fetch_log(match);
    count_result(match);
    client_match_tell(match, NEWS_OVER);
    if (json_is_false(json_object_get(match->state->stream.over, "counts")) && !is_fork(match))
        client_match_note(match, "%s",
                          wording(void_key(match->state->stream.over), NULL, NULL).text);
}

/* The seat is kept until now, so that `continue` still brings the result and the log after a
 * crash, or if the log could not be written. */
static void end_fetch(struct seat_link *leader, const struct why *failure)
{
    struct client_match *match = leader->match;
    struct why why;

    leader->log_fetch = LOG_UNWANTED;
    if (failure)
        transcript_clear(&match->log);
    else if (!match->discards_log)
        match->log_path = logs_save(&match->log, &why);
    if (failure || match->log_path)
        saved_forget(match);
    if (!match->log_path && !match->discards_log)
        client_match_note(match, "The log is not saved: %s.", failure ? failure->text : why.text);
    client_match_tell(match, NEWS_LOGGED);
}

bool ending_receive_log(struct seat_link *leader, json_t *message)
{
    static const char *const types[] = {"watching", "start", "state", "over", NULL};
    struct client_match *match = leader->match;
    struct why why = {"it is not that of this match"};

    if (json_is(message, "id", ID_LOG) && message_says_retry(message))
        return true; /* the link asks again */
    if (json_is(message, "id", ID_LOG)) {
        leader->log_fetch = LOG_ARRIVING;
        link_forget_match(leader->link); /* or after a cut it would come back as a watcher */
    }
    if (leader->log_fetch != LOG_ARRIVING)
        return false;
    if (message_is(message, "error") &&
        (json_is(message, "id", ID_LOG) || json_flag(message, "match_gone"))) {
        wording_refusal(message, &why);
        end_fetch(leader, &why);
        return true;
    }
    if (!transcript_add(&match->log, message, &why))
        end_fetch(leader, &why);
    else if (match->log.over)
        end_fetch(leader, match->log.game == match->game && match->log.state_count == match->ply + 1
                              ? NULL
                              : &why);
    return text_listed(json_text(message, "type"), types);
}
