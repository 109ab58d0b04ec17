#include "client/app/match/internal.h"
#include "common/text.h"

static bool send_from(struct seat_link *own, json_t *request)
{
    return seat_link_send(own, request, NULL) ||
           refuse(&own->match->error, "there is no connection to the server just now");
}

static bool is_playing(struct client_match *match)
{
    if (match->phase != CLIENT_PLAYING)
        return refuse(&match->error, "the match %s",
                      match->phase < CLIENT_PLAYING ? "has not started" : "is over");
    return client_match_seat(match) != NO_SEAT || refuse(&match->error, "you are only watching");
}

static bool send_as_player(struct client_match *match, int seat, enum request_type type)
{
    return is_playing(match) && send_from(seat_link_of(match, seat), request_new(type));
}

static bool decide(struct client_match *match, json_t *taken)
{
    json_auto_t *request = taken;
    struct seat_link *own = seat_link_of(match, client_match_seat(match));

    json_object_set_new(request, "id", json_integer(match->ply));
    aid_send_if_due(own);

    bool sent = send_from(own, json_incref(request));
    if (sent)
        json_replace(&own->decision, json_incref(request));
    return sent;
}

bool client_match_act(struct client_match *match, const char *action)
{
    if (!is_playing(match))
        return false;
    if (!client_match_legal(match) && !match->link_down)
        return refuse(&match->error, "it is not your move");
    if (!text_is_line(action, CHAT_POINTS_MAX))
        return refuse(&match->error, "that is not an action");
    return decide(match, act_request_write(action, match->ply));
}

bool client_match_resign(struct client_match *match)
{
    return is_playing(match) && decide(match, request_new(REQUEST_RESIGN));
}

bool client_match_claim(struct client_match *match)
{
    return send_as_player(match, client_match_seat(match), REQUEST_CLAIM);
}

bool client_match_chat(struct client_match *match, const char *text)
{
    struct seat_link *own = seat_link_of(match, client_match_seat(match));
    const struct secret once = secret_new();
    json_t *request = chat_request_write(text, once.text, &match->error);

    if (!request || !own->link || (match->phase == CLIENT_OVER && own->state.seat == NO_SEAT))
        return request && send_from(own, request);
    if (own->is_back)
        seat_link_send(own, json_incref(request), once.text);
    json_object_set_new(own->unsent_chat, once.text, request);
    return true;
}

bool client_match_can_mute(const struct client_match *match)
{
    return match->here[0] != match->here[1] && !server_target_is_private(&match->server) &&
           !*json_text(transcript_player(&match->state->stream, !client_match_seat(match)),
                       "level");
}

bool client_match_mute(struct client_match *match, bool muted)
{
    if (!client_match_can_mute(match))
        return refuse(&match->error, "you have no opponent who could chat");
    match->muted = muted;
    if (muted)
        client_match_drop_notes(match, false);
    saved_keep_mute(match);
    return true;
}

/* Of two at one keyboard, it is the other who answers an offer, whoever is to move. */
static int answering_seat(const struct client_match *match)
{
    bool both = match->here[0] && match->here[1];

    return both && match->state->draw_offer != NO_SEAT ? 1 - match->state->draw_offer
                                                       : client_match_seat(match);
}

bool client_match_offer_draw(struct client_match *match)
{
    return send_as_player(match, answering_seat(match), REQUEST_OFFER_DRAW);
}

bool client_match_withdraw_draw(struct client_match *match)
{
    int seat = match->state->draw_offer;

    if (seat == NO_SEAT || !match->here[seat])
        return refuse(&match->error, "you have offered no draw");
    return send_as_player(match, seat, REQUEST_WITHDRAW_DRAW);
}

bool client_match_decline(struct client_match *match)
{
    struct seat_link *own = seat_link_of(match, answering_seat(match));
    const struct enter_request old = {match->code, json_string_value(own->token)};

    if (match->state->rematch_offer != NO_SEAT && own->state.seat != NO_SEAT)
        return send_from(own, enter_request_write(REQUEST_DECLINE_REMATCH, old));
    return is_playing(match) && send_from(own, answer_draw_request_write(false));
}

/* An organizer has no seat from which to ask for a rematch, and creates a new match instead. */
static json_t *rematch_request(struct client_match *match)
{
    struct seat_link *leader = match->internal->seat_links;
    struct setup *setup = &match->internal->setup;
    const struct seat_plan first = setup->seats[0];

    if (leader->state.seat != NO_SEAT)
        return enter_seat_request(
            REQUEST_REMATCH, (struct enter_request){match->code, json_string_value(leader->token)});
    if (!setup->game)
        return NULL;
    setup->seats[0] = setup->seats[1];
    setup->seats[1] = first;
    return enter_create_request(match);
}

bool client_match_rematch(struct client_match *match)
{
    struct seat_link *leader = match->internal->seat_links;

    if (match->phase != CLIENT_OVER)
        return refuse(&match->error, "the match is not over");
    if (*match->tournament)
        return refuse(&match->error, "a tournament's match has no rematch");
    if (leader->request)
        return true;
    if (!leader->link)
        return refuse(&match->error, "there is no connection to the server");
    if (!(leader->request = rematch_request(match)))
        return refuse(&match->error, "only a player can ask for a rematch");
    enter_ask(leader);
    return true;
}

bool client_match_add_bot(struct client_match *match, const struct bot_options *options)
{
    if (match->phase != CLIENT_WAITING)
        return refuse(&match->error, "the match has no empty seat");
    return send_from(match->internal->seat_links,
                     add_bot_request_write((struct add_bot_request){*options, NO_SEAT}));
}
