#include "client/app/match/internal.h"
#include "client/app/words.h"
#include "common/os/clock.h"
#include "common/text.h"

struct seat_link *seat_link_of(const struct client_match *match, int seat)
{
    struct seat_link *seat_links = match->internal->seat_links;

    return match->internal->seat_link_count > 1 && seat != NO_SEAT &&
                   seat_links[1].state.seat == seat
               ? seat_links + 1
               : seat_links;
}

const struct seat_plan *client_match_person(const struct client_match *match)
{
    return &match->internal->seat_links[0].plan;
}

int client_match_seat(const struct client_match *match)
{
    if (match->here[0] && match->here[1])
        return match->internal->last_seat;
    return match->here[0] ? 0 : match->here[1] ? 1 : NO_SEAT;
}

const struct transcript *client_match_stream(const struct client_match *match, int seat)
{
    return &seat_link_of(match, seat)->state.stream;
}

/* Of two links one may be ahead, and the other is then the one at the match's ply. */
int client_match_turn(const struct client_match *match)
{
    const struct seat_link *level = match->internal->seat_links + (match->state->ply > match->ply);

    return match->phase == CLIENT_PLAYING ? level->state.turn : NO_SEAT;
}

const json_t *client_match_legal(const struct client_match *match)
{
    const struct seat_link *own = seat_link_of(match, client_match_seat(match));

    return own->is_back && own->state.ply == match->ply && !seat_link_has_decided(own) &&
                   !seat_link_is_forking(own)
               ? own->state.legal
               : NULL;
}

int client_match_clock_ms(const struct client_match *match)
{
    return time_until(match->state->move_ends, clock_ms());
}

/* On a private server, only a bot that is just starting is ever away. */
bool client_match_shows_absence(const struct client_match *match, int seat)
{
    return !match->here[seat] && !server_target_is_private(&match->server);
}

struct phrase client_match_cost_of_leaving(const struct client_match *match)
{
    const struct server_target *server = &match->server;
    bool has_place = match->internal->setup.game || client_match_seat(match) != NO_SEAT;

    if (match->phase == CLIENT_WAITING && !server_target_is_private(server) && has_place)
        return wording("leaving.open", NULL, NULL);
    if (match->phase != CLIENT_PLAYING || client_match_seat(match) == NO_SEAT)
        return (struct phrase){""};
    if (match->app->wants_nothing_kept)
        return text_format("The match will be gone: one against your own program is not kept.");
    if (*match->tournament)
        return text_format(
            "You lose the match unless you come back to it soon, through the tournament.");
    if (server->kind == SERVER_TEMPORARY)
        return text_format(
            "The match will be gone: with another highwave running, this one keeps nothing.");
    if (server->kind == SERVER_SOLO && client_match_clock_ms(match) == NO_LIMIT)
        return text_format(
            "You do not lose the match: it is kept, and you can continue it at any time.");
    if (server->kind == SERVER_SOLO)
        return text_format(
            "The match is kept for you to continue, but its clock runs until you exit.");
    if (client_match_faces_computer(match) && client_match_clock_ms(match) == NO_LIMIT)
        return wording("leaving.computer", NULL, NULL);
    if (client_match_faces_computer(match))
        return text_format(
            "You can continue the match, but its clock keeps running and the computer plays on.");
    if (server->kind == SERVER_HOSTED)
        return text_format(
            "You can continue the match later. But if you stay away for a minute while the "
            "server runs, the other player may claim the win.");
    bool grace_is_shorter = server->grace_seconds && server->grace_seconds * 1000 <= CLAIM_AFTER_MS;
    return wording(grace_is_shorter ? "leaving.grace" : "leaving.claim", NULL,
                   words_duration(server->grace_seconds * 1000).text);
}

bool client_match_is_rated(const struct client_match *match)
{
    const struct transcript *stream = &match->state->stream;

    return match->phase == CLIENT_PLAYING && json_flag(stream->start, "rated") &&
           json_flag(transcript_player(stream, client_match_seat(match)), "recorded");
}

const char *client_match_challenged(const struct client_match *match)
{
    return match->internal->setup.challenged_name;
}

struct phrase client_match_rating(const struct client_match *match)
{
    bool is_known = match->server.revision >= 2 && match->state->seat != NO_SEAT;

    return is_known ? words_rating(match->state->standard_rules) : (struct phrase){""};
}

struct phrase client_match_return_deadline(const struct client_match *match)
{
    int64_t grace_ms = match->server.grace_seconds * INT64_C(1000);
    int64_t ms = grace_ms && grace_ms < CLAIM_AFTER_MS ? grace_ms : CLAIM_AFTER_MS;

    if (!match->link_down || match->phase != CLIENT_PLAYING ||
        client_match_seat(match) == NO_SEAT || server_target_is_private(&match->server) ||
        client_match_faces_computer(match))
        return (struct phrase){""};
    return wording("deadline.return", NULL,
                   words_duration(time_until(match->down_since + ms, clock_ms())).text);
}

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
