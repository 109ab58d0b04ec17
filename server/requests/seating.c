/* Opening a match, and filling its seats. */
#include "common/text.h"
#include "server/caps.h"
#include "server/match_change.h"
#include "server/presence.h"
#include "server/requests/request.h"

/* `look` may be NULL. */
static struct seat_record seat_for_asker(const struct request *request, const char *look)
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

/* Counts bots that run or are about to. A restored match has none until its player is back. */
static int count_bots(const struct match_list *matches)
{
    const struct match *match;
    int count = 0;

    TAILQ_FOREACH (match, matches, in_server) {
        count += match->bot_is_staged;
        for (int seat = 0; seat < SEATS; seat++)
            count += seat_has_own_bot(&match->record.seats[seat]) &&
                     (!match->referee || match->places[seat].connection ||
                      match->places[seat].start_bot_at);
    }
    return count;
}

static bool check_room_for_bot(struct request *request)
{
    const struct server *server = request->server;

    if (server->config.lacks_bot)
        return deny(request, ERROR_LIMIT_REACHED,
                    "there is no computer player: highwave-bot is not beside highwave-server");
    return count_bots(&server->open_matches) + count_bots(&server->running_matches) < BOTS_MAX ||
           deny(request, ERROR_LIMIT_REACHED, "all %d of the server's bots are playing", BOTS_MAX);
}

static bool open_match(struct request *request, struct match_record *record, const json_t *given)
{
    if (!check_room_for_match(request))
        return false;

    json_auto_t *settings = settings_complete(record->game, given, &request->why);
    if (!settings)
        return false;
    enum creation outcome =
        match_change_create(request->server, request->from, record, settings, &request->why);
    if (outcome == CREATION_NO_SETUP)
        request->work += WORK_PER_TURN; /* a failed search for a setup is the longest one */
    return outcome == CREATION_STORE_FAILED ? request_store_failed(request)
                                            : outcome == CREATION_STAGED;
}

bool handle_create(struct request *request)
{
    struct rng coin = secret_rng();
    struct create_request create;

    if (!create_request_read(request->body, &create, &request->why))
        return false;

    struct match_record record = {.game = create.game, .private = create.private};
    if (create.only_watches) {
        record.creator = PLACE_ORGANIZER;
        record.organizer_token = secret_new();
    } else {
        record.creator = create.seat == NO_SEAT ? rng_below(&coin, SEATS) : create.seat;
        record.seats[record.creator] = seat_for_asker(request, create.look);
    }
    return open_match(request, &record, create.settings);
}

static bool sit_down(struct request *request, struct match *match, const char *look)
{
    const struct seat_record sitter = seat_for_asker(request, look);

    if (match_free_seat(match) == NO_SEAT)
        return deny(request, ERROR_MATCH_FULL, "both seats of %s are taken", match->record.code);

    match_change_seat(match, request->from, match_free_seat(match), &sitter);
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
        /* Wait for a busy match, or two who join in one turn would each open their own. */
        return match->busy ? request_defer(request) : sit_down(request, match, join->look);
    }
    return handle_create(request);
}

bool handle_join(struct request *request)
{
    struct connection *from = request->from;
    struct match_record finished = {0};
    struct enter_request join;
    struct match *match;

    if (from->state == CONNECTION_RESERVED) {
        from->state = CONNECTION_READY;
        presence_enter(from->match, from, from->place);
        return true;
    }
    if (!enter_request_read(request->body, &join, &request->why))
        return false;
    if (!join.match)
        return join_by_game(request, &join);
    if (!request_match(request, join.match, &match, &finished))
        return false;
    record_clear(&finished);
    return match ? sit_down(request, match, join.look)
                 : deny(request, ERROR_MATCH_FULL, "that match is over");
}

bool handle_add_bot(struct request *request)
{
    struct match *match = request->from->match;
    struct seat_record bot = {secret_new(), {.name = "admiral", .bot = true}};
    struct add_bot_request asked;

    if (text_equal(match->record.seats[0].player.name, bot.player.name) ||
        text_equal(match->record.seats[1].player.name, bot.player.name))
        text_clean(bot.player.name, sizeof bot.player.name, "captain");
    if (request->from->place != match->record.creator)
        return deny(request, ERROR_UNAUTHORIZED, "only the match's creator may ask for a bot");
    if (!add_bot_request_read(request->body, match->record.game, &asked, &request->why))
        return false;
    int seat = asked.seat == NO_SEAT ? match_free_seat(match) : asked.seat;
    if (seat_is_taken(&match->record.seats[seat]))
        return deny(request, ERROR_MATCH_FULL, "seat %d is taken", seat);
    if (!check_room_for_bot(request))
        return false;
    bot.bot = asked.options;
    if (asked.name)
        text_clean(bot.player.name, sizeof bot.player.name, asked.name);
    text_clean(bot.player.look, sizeof bot.player.look, asked.look ? asked.look : "");
    text_clean(bot.player.level, sizeof bot.player.level, bot.bot.level);
    match_change_seat(match, request->from, seat, &bot);
    return true;
}

static struct match *find_rematch(struct server *server, int64_t old_id)
{
    struct match *match;

    TAILQ_FOREACH (match, &server->open_matches, in_server)
        if (match->record.rematch_of == old_id)
            return match;
    return NULL;
}

static bool offer_rematch(struct request *request, const struct match_record *old, int seat,
                          const struct seat_record *sitter)
{
    json_auto_t *settings = record_settings(old);
    struct match_record record = {
        .game = old->game, .rematch_of = old->id, .private = old->private, .creator = seat};

    record.seats[seat] = *sitter;
    if (seat_has_own_bot(&old->seats[seat])) {
        if (!check_room_for_bot(request))
            return false;
        record.seats[1 - seat] = old->seats[seat];
        record.seats[1 - seat].token = secret_new();
    }
    return open_match(request, &record, settings);
}

static bool rematch(struct request *request, const struct match_record *old,
                    const struct enter_request *asked)
{
    struct match *offered = find_rematch(request->server, old->id);
    struct seat_record sitter = seat_for_asker(request, asked->look);
    int old_seat;

    if (!request_place(request, old, asked->token, &old_seat))
        return false;
    if (old_seat == PLACE_ORGANIZER)
        return refuse(&request->why, "only someone who played the match may ask for a rematch");
    if (!*sitter.player.look)
        text_clean(sitter.player.look, LOOK_SIZE, old->seats[old_seat].player.look);

    int seat = 1 - old_seat;
    if (!offered)
        return offer_rematch(request, old, seat, &sitter);
    if (offered->busy)
        return request_defer(request);
    if (seat_is_taken(&offered->record.seats[seat]))
        return refuse(&request->why, "you have offered a rematch already");
    match_change_seat(offered, request->from, seat, &sitter);
    return true;
}

bool handle_rematch(struct request *request)
{
    struct match_record old = {0};
    struct match *live;
    struct enter_request asked;
    bool ok = enter_request_read(request->body, &asked, &request->why) &&
              request_match(request, asked.match, &live, &old) &&
              (!live || refuse(&request->why, "that match is not over")) &&
              rematch(request, &old, &asked);

    record_clear(&old);
    return ok;
}
