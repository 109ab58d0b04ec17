#include "client/app/match/internal.h"
#include "common/os/clock.h"
#include "common/text.h"

static struct seat_link *seat_link_of(const struct client_match *match, int seat)
{
    struct seat_link *seat_links = match->inside->seat_links;

    return match->inside->seat_link_count > 1 && seat != NO_SEAT && seat_links[1].seat == seat
               ? seat_links + 1
               : seat_links;
}

int client_match_seat(const struct client_match *match)
{
    if (match->here[0] && match->here[1])
        return match->inside->last_seat;
    return match->here[0] ? 0 : match->here[1] ? 1 : NO_SEAT;
}

const struct transcript *client_match_stream(const struct client_match *match, int seat)
{
    return &seat_link_of(match, seat)->stream;
}

/* Of two streams one may be ahead, and the other is then the one at the match's ply. */
int client_match_turn(const struct client_match *match)
{
    const struct seat_link *seat_links = match->inside->seat_links;
    const struct seat_link *level =
        seat_links + (seat_links[0].stream.state_count - 1 > match->ply);
    int turn = json_int(level->stream.newest, "turn", NO_SEAT);

    return match->phase == CLIENT_PLAYING && (turn == 0 || turn == 1) ? turn : NO_SEAT;
}

const json_t *client_match_legal(const struct client_match *match)
{
    const struct seat_link *seat_link = seat_link_of(match, client_match_seat(match));

    if (!seat_link->may_move || seat_link->stream.state_count - 1 != match->ply)
        return NULL;
    return json_object_get(seat_link->stream.newest, "legal");
}

static int time_until(int64_t deadline)
{
    int64_t left = deadline - clock_ms();

    return !deadline ? NO_LIMIT : left < 0 ? 0 : (int)left;
}

int client_match_clock_ms(const struct client_match *match)
{
    return time_until(match->phase == CLIENT_PLAYING ? match->inside->move_deadline : 0);
}

int client_match_grace_ms(const struct client_match *match, int seat)
{
    return time_until(match->away[seat] ? match->inside->grace_deadline[seat] : 0);
}

int client_match_claim_ms(const struct client_match *match, int seat)
{
    return time_until(match->away[seat] ? match->inside->claim_deadline[seat] : 0);
}

const char *client_match_cost_of_leaving(const struct client_match *match)
{
    bool created = match->inside->setup.game != NULL;

    if (match->phase == CLIENT_WAITING && !server_target_is_private(&match->server))
        return created || client_match_seat(match) != NO_SEAT ? "The open match will be given up."
                                                              : NULL;
    if (match->phase != CLIENT_PLAYING || client_match_seat(match) == NO_SEAT)
        return NULL;
    switch (match->server.kind) {
    case SERVER_SOLO:
        return client_match_clock_ms(match) == NO_LIMIT
                   ? "You do not lose the match: it is kept, and you can continue it at any time."
                   : "The match is kept for you to continue, but its clock runs until you exit.";
    case SERVER_HOSTED:
        return "You can continue the match later. But if you stay away for a minute while the "
               "server runs, the other player may claim the win.";
    case SERVER_TEMPORARY:
        return "The match will be gone: with another highwave running, this one keeps nothing.";
    default:
        return "You lose the match unless you continue it soon: after a minute, the other player "
               "may claim the win.";
    }
}

static bool send_from(struct seat_link *seat_link, json_t *request)
{
    return seat_link_send(seat_link, request, NULL) ||
           refuse(&seat_link->match->error, "there is no connection to the server just now");
}

static bool is_playing(struct client_match *match)
{
    if (match->phase != CLIENT_PLAYING)
        return refuse(&match->error, "the match %s",
                      match->phase < CLIENT_PLAYING ? "has not started" : "is over");
    return client_match_seat(match) != NO_SEAT || refuse(&match->error, "you are only watching");
}

static bool send_as_player(struct client_match *match, int seat, const char *type)
{
    return is_playing(match) && send_from(seat_link_of(match, seat), message_new(type));
}

static bool decide(struct client_match *match, json_t *request)
{
    struct seat_link *seat_link = seat_link_of(match, client_match_seat(match));

    json_object_set_new(request, "id", json_integer(match->ply));
    seat_link->may_move = false;
    bool sent = send_from(seat_link, json_incref(request));
    if (sent)
        json_replace(&seat_link->decision, request);
    else
        json_decref(request);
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
    return decide(match,
                  json_pack("{ss ss si}", "type", "act", "action", action, "ply", match->ply));
}

bool client_match_resign(struct client_match *match)
{
    return is_playing(match) && decide(match, message_new("resign"));
}

bool client_match_claim(struct client_match *match)
{
    return send_as_player(match, client_match_seat(match), "claim");
}

bool client_match_chat(struct client_match *match, const char *text)
{
    if (!text_is_line(text, CHAT_POINTS_MAX))
        return refuse(&match->error, "a line of chat has 1 to %d characters", CHAT_POINTS_MAX);
    return send_from(seat_link_of(match, client_match_seat(match)),
                     json_pack("{ss ss}", "type", "chat", "text", text));
}

/* Of two at one keyboard, it is the other who answers an offer, whoever is to move. */
static int answering_seat(const struct client_match *match)
{
    bool both = match->here[0] && match->here[1];

    return both && match->draw_offer != NO_SEAT ? 1 - match->draw_offer : client_match_seat(match);
}

bool client_match_offer_draw(struct client_match *match)
{
    return send_as_player(match, answering_seat(match), "offer_draw");
}

bool client_match_decline_draw(struct client_match *match)
{
    return is_playing(match) && send_from(seat_link_of(match, answering_seat(match)),
                                          json_pack("{ss sb}", "type", "answer_draw", "accept", 0));
}

/* One who made a match for others to play has no seat to ask from, and makes it again. */
static json_t *rematch_request(struct client_match *match)
{
    struct seat_link *leader = match->inside->seat_links;
    struct setup *setup = &match->inside->setup;
    const struct seat_plan first = setup->seats[0];

    if (leader->seat != NO_SEAT)
        return json_pack("{ss ss sO}", "type", "rematch", "match", match->code, "token",
                         leader->token);
    if (!setup->game)
        return NULL;
    setup->seats[0] = setup->seats[1];
    setup->seats[1] = first;
    return enter_create_request(match);
}

bool client_match_rematch(struct client_match *match)
{
    struct seat_link *leader = match->inside->seat_links;

    if (match->phase != CLIENT_OVER)
        return refuse(&match->error, "the match is not over");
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
    json_t *request = message_new("add_bot");
    bot_options_write(options, request);
    return send_from(match->inside->seat_links, request);
}
