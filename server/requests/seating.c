/* Opening a match, and filling its seats. */
#include "server/requests/seating.h"

#include "common/text.h"
#include "server/bot_cap.h"
#include "server/bot_process.h"
#include "server/caps.h"
#include "server/open_match.h"
#include "server/presence.h"
#include "server/requests/host.h"
#include "server/requests/receipt.h"

struct seat_record seating_for_asker(const struct request *request, const char *look)
{
    struct seat_record seat = {secret_new(), request->from->player, request->from->player_id};

    text_clean(seat.player.look, sizeof seat.player.look, look ? look : "");
    return seat;
}

static bool check_room_for_match(struct request *request)
{
    const struct peer *peer = request->from->peer;

    if (peer && request->server->match_count >= MATCHES_MAX)
        return deny(request, ERROR_LIMIT_REACHED, "the server has all the matches it can hold");
    return peer_has_room(peer, HOLD_MATCH) ||
           deny(request, ERROR_LIMIT_REACHED, "your address already has %d unfinished matches",
                MATCHES_PER_ADDRESS);
}

static bool check_room_for_bots(struct request *request, int wanted)
{
    if (bot_cap_admits(request->server, request->from->peer, wanted, &request->why))
        return true;
    request->code = ERROR_LIMIT_REACHED;
    return false;
}

bool seating_check_room(struct request *request, int bots)
{
    return (!bots || check_room_for_bots(request, bots)) && check_room_for_match(request) &&
           request_may_grow(request);
}

bool seating_open_match(struct request *request, struct match_record *record, const json_t *given,
                        const char *seed)
{
    if (!seating_check_room(request, record_own_bots(record)))
        return false;

    json_auto_t *settings = settings_complete(record->game, given, &request->why);
    if (!settings)
        return false;
    enum creation outcome =
        open_match_create(request->server, request->from, record, settings, seed, &request->why);
    if (outcome == CREATION_NO_SETUP)
        request->work += WORK_PER_PASS; /* a failed search for a setup is the longest one */
    return outcome == CREATION_STORE_FAILED ? request_store_failed(request)
                                            : outcome == CREATION_STAGED;
}

/* The seat that was asked for, or else the first free one. */
static bool choose_seat(struct request *request, const struct match_record *record, int *seat)
{
    if (record_is_full(record))
        return deny(request, ERROR_MATCH_FULL, "both seats are taken");
    if (*seat == NO_SEAT)
        *seat = record_free_seat(record);
    return !seat_is_taken(&record->seats[*seat]) ||
           deny(request, ERROR_MATCH_FULL, "seat %d is taken", *seat);
}

struct seat_record seating_for_bot(struct server *server, const struct match_record *record,
                                   const struct add_bot_request *asked)
{
    struct seat_record bot = {secret_new(), {.bot = true}, .bot = asked->options};
    const char *name = own_bot_names[text_equal(record->seats[0].player.name, own_bot_names[0]) ||
                                     text_equal(record->seats[1].player.name, own_bot_names[0])];

    text_clean(bot.player.name, sizeof bot.player.name, asked->name ? asked->name : name);
    name_replace_if_cleared(server, bot.player.name);
    text_clean(bot.player.look, sizeof bot.player.look, asked->look ? asked->look : "");
    text_clean(bot.player.level, sizeof bot.player.level, bot.bot.level);
    return bot;
}

bool seating_add_bot(struct request *request, struct match_record *record,
                     struct add_bot_request bot)
{
    if (!choose_seat(request, record, &bot.seat))
        return false;
    record->seats[bot.seat] = seating_for_bot(request->server, record, &bot);
    return true;
}

/* Whoever names no seat gets one that the bots from number `first` on did not name. */
static int seat_left_by_bots(const struct create_request *create, int first, int seat)
{
    for (int i = first; i < create->bot_count && seat == NO_SEAT; i++)
        if (create->bots[i].seat != NO_SEAT)
            seat = 1 - create->bots[i].seat;
    return seat;
}

static bool fill_seats(struct request *request, const struct create_request *create,
                       struct match_record *record)
{
    struct rng coin = secret_rng();
    int seat = seat_left_by_bots(create, 0, create->seat);

    if (create->only_watches) {
        record->creator = PLACE_ORGANIZER;
        record->organizer_token = secret_new();
    } else {
        record->creator = seat == NO_SEAT ? rng_below(&coin, SEATS) : seat;
        record->seats[record->creator] = seating_for_asker(request, create->look);
    }
    for (int i = 0; i < create->bot_count; i++) {
        struct add_bot_request bot = create->bots[i];
        bot.seat = seat_left_by_bots(create, i + 1, bot.seat);
        if (!seating_add_bot(request, record, bot))
            return false;
    }
    return true;
}

bool seating_create(struct request *request, const struct create_request *create,
                    struct match_record *record)
{
    record->game = create->game;
    record->private = create->private;
    if (create->seed && !create->host_key)
        return deny(request, ERROR_UNAUTHORIZED, "only the host may give a seed");
    if ((create->seed && !request_check_host_key(request, create->host_key)) ||
        !fill_seats(request, create, record) ||
        !seating_open_match(request, record, create->settings, create->seed))
        return false;
    receipt_stage(request->server, create->once, record->id, record_token(record, record->creator));
    return true;
}

bool handle_create(struct request *request)
{
    struct create_request create;

    if (!create_request_read(request->body, &create, &request->why))
        return false;
    enum repeat repeat = receipt_redeem(request, create.once, false);
    if (repeat != REPEAT_NONE)
        return repeat == REPEAT_ANSWERED;
    return seating_create(request, &create, &(struct match_record){0});
}

static bool sit_down(struct request *request, struct match *match, const struct enter_request *join)
{
    const struct seat_record sitter = seating_for_asker(request, join->look);

    if (record_is_full(&match->record))
        return deny(request, ERROR_MATCH_FULL, "both seats of %s are taken", match->record.code);
    if (!request_may_grow(request))
        return false;

    open_match_seat(match, request->from, record_free_seat(&match->record), &sitter);
    receipt_stage(request->server, join->once, match->record.id, sitter.token.text);
    return true;
}

static bool is_attended(const struct match *match)
{
    for (int place = 0; place < PLACES; place++)
        if (match->places[place].away_since)
            return false;
    return true;
}

static bool join_by_game(struct request *request, const struct enter_request *join)
{
    struct match *match;

    TAILQ_FOREACH (match, &request->server->open_matches, in_server) {
        if ((match->record.game != join->game && !join->any_game) ||
            !record_is_listed(&match->record) || match->saved_start || !is_attended(match))
            continue;
        /* Wait for a busy match, or two who join in one pass would each open their own. */
        return match->busy ? request_defer(request) : sit_down(request, match, join);
    }
    return handle_create(request);
}

bool handle_join(struct request *request)
{
    struct connection *from = request->from;
    struct enter_request join;
    struct match *match;

    if (from->state == CONNECTION_RESERVED) {
        from->state = CONNECTION_READY;
        presence_enter(from->match, from, from->place);
        return true;
    }
    if (!enter_request_read(request->body, &join, &request->why))
        return false;
    enum repeat repeat = receipt_redeem(request, join.once, false);
    if (repeat != REPEAT_NONE)
        return repeat == REPEAT_ANSWERED;
    if (!join.match)
        return join_by_game(request, &join);
    if (!request_live_match(request, join.match, &match))
        return false;
    return match ? sit_down(request, match, &join)
                 : deny(request, ERROR_MATCH_FULL, "that match is over");
}

bool handle_add_bot(struct request *request)
{
    struct match *match = request->from->match;
    struct add_bot_request asked;

    if (request->from->place != match->record.creator)
        return deny(request, ERROR_UNAUTHORIZED, "only the match's creator may ask for a bot");
    if (!add_bot_request_read(request->body, match->record.game, &asked, &request->why) ||
        !choose_seat(request, &match->record, &asked.seat) || !check_room_for_bots(request, 1))
        return false;

    const struct seat_record bot = seating_for_bot(request->server, &match->record, &asked);
    open_match_seat(match, request->from, asked.seat, &bot);
    return true;
}
