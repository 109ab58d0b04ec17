#include "server/presence.h"

#include "server/bot_process.h"
#include "server/catch_up.h"
#include "server/deadline.h"
#include "server/log.h"
#include "server/stream.h"

enum { BOT_RETRY_FIRST_MS = 20, BOT_FAILURES_MAX = 10 };

static json_t *presence_message(const struct match *match, int seat)
{
    int64_t since = match->places[seat].away_since, away = clock_ms() - since;
    int64_t grace = match->server->config.grace_seconds * INT64_C(1000);

    if (!since)
        return json_pack("{ss si sb}", "type", "presence", "seat", seat, "present", true);
    return json_pack("{ss si sb so sI}", "type", "presence", "seat", seat, "present", false,
                     "grace_ms",
                     grace ? json_integer(grace > away ? grace - away : 0) : json_null(),
                     "claim_ms", (json_int_t)(CLAIM_AFTER_MS > away ? CLAIM_AFTER_MS - away : 0));
}

static void set_away(struct match *match, int place, bool away)
{
    if (away == (match->places[place].away_since != 0))
        return;
    match->places[place].away_since = away ? clock_ms() : 0;
    if (match->referee && place_is_seat(place)) {
        server_log("%s: %s is %s", match->record.code, match->record.seats[place].player.name,
                   away ? "away" : "back");
        stream_tell(match, presence_message(match, place), NULL);
    }
}

static bool has_own_bot(const struct match *match, int place)
{
    return place_is_seat(place) && seat_has_own_bot(&match->record.seats[place]);
}

/* Restarts a bot after a growing delay. Its seat counts as away only once the server gives up. */
static void retry_bot(struct match *match, int seat)
{
    struct match_place *place = &match->places[seat];

    if (place->bot_failures < BOT_FAILURES_MAX)
        place->start_bot_at = clock_ms() + ((int64_t)BOT_RETRY_FIRST_MS << place->bot_failures++);
    else
        set_away(match, seat, true);
}

void presence_start_bot(struct match *match, int seat)
{
    struct why why;
    struct connection *bot = bot_process_start(match, seat, &why);

    match->places[seat].start_bot_at = 0;
    if (bot) {
        match_attach(match, bot, seat);
    } else {
        server_log("%s: %s", match->record.code, why.text);
        retry_bot(match, seat);
    }
}

static void schedule_bot(struct match *match, int seat)
{
    if (match->referee && has_own_bot(match, seat) && !match->places[seat].connection) {
        match->places[seat].bot_failures = 0;
        match->places[seat].start_bot_at = clock_ms();
    }
}

static void join_chat(struct connection *connection)
{
    connection->chat_match_id = connection->match->record.id;
    connection->chat_seat = place_is_seat(connection->place) ? connection->place : NO_SEAT;
}

/* A mover who comes back gets a new --max-wait, so that the time away is not charged twice. This
 * happens once per move, or leaving and returning could hold up the match for ever. */
static void restart_wait_once(struct match *match, int place)
{
    if (place != match_turn(match) || !match->places[place].away_since || match->move_ms ||
        match->mover_came_back)
        return;
    match->mover_came_back = true;
    match->turn_began = clock_ms();
}

static void take_place(struct match *match, struct connection *connection, int place)
{
    struct connection *holder = match->places[place].connection;

    if (holder)
        match_detach(holder);
    if (holder && holder != connection) {
        connection_send(holder, message_error(ERROR_REPLACED,
                                              "this seat was taken up from another connection"));
        connection_close(holder);
    }
    restart_wait_once(match, place);
    set_away(match, place, false);
    if (place_is_seat(place) && !match->turn_began)
        match->turn_began = clock_ms();
    if (place_is_seat(place) && !connection->own_bot)
        schedule_bot(match, 1 - place);
}

void presence_enter(struct match *match, struct connection *connection, int place)
{
    if (place != NO_PLACE)
        take_place(match, connection, place);
    match_attach(match, connection, place);

    /* Someone who waits for a rematch stays in the old match's chat until it starts. */
    if (match->referee || !match->record.rematch_of)
        join_chat(connection);
    connection_answer(connection, record_admission(&match->record, place));
    deadline_schedule(match);
    if (match->referee)
        catch_up_begin(connection, &match->record, place_viewer(place));
}

void presence_leave(struct connection *connection)
{
    struct match *match = connection->match;
    int place = connection->place;

    if (!match)
        return;
    match_detach(connection);
    if (has_own_bot(match, place)) {
        server_log("%s: the bot stopped", match->record.code);
        retry_bot(match, place);
    } else if (place != NO_PLACE) {
        set_away(match, place, true);
    }
    deadline_schedule(match);
}

/* A bot that plays a person starts only when that person is back, to save idle processes. */
void presence_all_away(struct match *match)
{
    for (int place = 0; place < PLACES; place++) {
        if (has_own_bot(match, place) && has_own_bot(match, 1 - place))
            schedule_bot(match, place);
        else if (!has_own_bot(match, place) && *record_token(&match->record, place))
            match->places[place].away_since = clock_ms();
    }
    deadline_schedule(match);
}

void presence_begin(struct match *match)
{
    struct connection *viewer;

    TAILQ_FOREACH (viewer, &match->viewers, in_match) {
        join_chat(viewer);
        presence_brief(viewer);
    }
    for (int seat = 0; seat < SEATS; seat++)
        schedule_bot(match, seat);
}

void presence_brief(struct connection *connection)
{
    const struct match *match = connection->match;

    for (int seat = 0; seat < SEATS; seat++)
        if (match->places[seat].away_since)
            connection_send(connection, presence_message(match, seat));
    if (match->draw_offered_by != NO_SEAT)
        connection_send(connection, message_about_seat("draw_offered", match->draw_offered_by));
}
