#include "server/presence.h"

#include "server/aid.h"
#include "server/bot_cap.h"
#include "server/bot_process.h"
#include "server/catch_up.h"
#include "server/chat.h"
#include "server/deadline.h"
#include "server/log.h"
#include "server/news.h"
#include "server/rematch.h"
#include "server/stream.h"
#include "server/tournament/entrant.h"

enum { BOT_RETRY_FIRST_MS = 20, BOT_FAILURES_MAX = 10, BOT_ROOM_RETRY_MS = 250 };

static json_t *presence_message(const struct match *match, int seat)
{
    int64_t since = match->places[seat].away_since, away = server_now(match->server) - since;
    int64_t grace = deadline_grace_ms(match, seat);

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
    match->places[place].away_since = away ? server_now(match->server) : 0;
    match->places[place].claim_passes = 0;
    if (match->referee && place_is_seat(place)) {
        server_log("%s: %s is %s", match->record.code, match->record.seats[place].player.name,
                   away ? "away" : "back");
        stream_tell(match, presence_message(match, place), NULL);
    }
    if (record_is_open_rematch(&match->record) && place == match->record.creator)
        rematch_tell_offer(match, !away);
    if (!match->referee && record_is_listed(&match->record))
        news_note(match->server, NEWS_LOBBY);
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
        place->start_bot_at =
            server_now(match->server) + ((int64_t)BOT_RETRY_FIRST_MS << place->bot_failures++);
    else
        set_away(match, seat, true);
}

static void start_bot(struct match *match, int seat)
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

void presence_start_bot(struct match *match, int seat)
{
    bool waited = match->waits_for_bot;
    int64_t now = server_now(match->server);

    (void)seat;
    match->waits_for_bot = !bot_cap_has_room_for(match);
    if (match->waits_for_bot && !waited)
        server_log("%s: its bot waits for room", match->record.code);
    for (int due = 0; due < SEATS; due++) {
        if (!match->places[due].start_bot_at)
            continue;
        if (waited && due == match_turn(match) && match->turn_began)
            match->turn_began = now;
        if (match->waits_for_bot)
            match->places[due].start_bot_at = now + BOT_ROOM_RETRY_MS;
        else
            start_bot(match, due);
    }
}

void presence_stop_bot(struct match *match, int seat)
{
    struct connection *bot = match->places[seat].connection;

    match->places[seat].start_bot_at = 0;
    match->waits_for_bot = false;
    if (bot && bot->own_bot) {
        match_detach(bot);
        connection_close(bot);
    }
}

static void schedule_bot(struct match *match, int seat)
{
    if (match->referee && has_own_bot(match, seat) && !match->places[seat].connection &&
        !deadline_is_suspended(match)) {
        match->places[seat].bot_failures = 0;
        match->places[seat].start_bot_at = server_now(match->server);
    }
}

static void take_place(struct match *match, struct connection *connection, int place)
{
    struct connection *holder = match->places[place].connection;

    if (holder)
        match_detach(holder);
    if (holder && holder != connection) {
        connection_send(
            holder, message_error(ERROR_REPLACED, "this seat was resumed from another connection"));
        connection_close(holder);
    }
    if (match->places[place].away_since)
        deadline_note_return(match, place);
    set_away(match, place, false);
    if (place_is_seat(place) && !match->turn_began)
        match->turn_began = server_now(match->server);
    if (place_is_seat(place) && !connection->own_bot)
        schedule_bot(match, 1 - place);
}

void presence_enter(struct match *match, struct connection *connection, int place)
{
    entrant_stand_down(connection);
    if (place != NO_PLACE)
        take_place(match, connection, place);
    deadline_schedule(match);
    match_attach(match, connection, place);
    chat_join(connection, &match->record, place);
    connection->reads_log = false;
    connection_answer(connection, record_place_message(&match->record, place));
    if (match->referee)
        catch_up_begin(connection, &match->record, place_viewer(place));
    else
        chat_send_history(connection);
    if (match->referee && place_is_seat(connection->place)) /* not if the catch-up failed */
        match->seen_by |= 1 << connection->place;
    if (connection->state >= CONNECTION_CLOSING) /* it was closed while its change was staged */
        presence_leave(connection);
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
        if (place_is_seat(place) && deadline_is_suspended(match))
            presence_stop_bot(match, 1 - place);
    }
    deadline_schedule(match);
}

/* A bot that plays a person starts only when that person is back, to save idle processes. */
void presence_all_away(struct match *match)
{
    for (int place = 0; place < PLACES; place++) {
        if (has_own_bot(match, place) && has_own_bot(match, 1 - place))
            schedule_bot(match, place);
        else if (!has_own_bot(match, place) && !match->places[place].connection &&
                 *record_token(&match->record, place))
            match->places[place].away_since = server_now(match->server);
    }
    deadline_schedule(match);
}

bool presence_is_here(const struct match *match, int place)
{
    const struct connection *holder = match->places[place].connection;

    return has_own_bot(match, place) || (holder && !holder->input_ended);
}

void presence_begin(struct match *match)
{
    struct connection *viewer;

    TAILQ_FOREACH (viewer, &match->viewers, in_match)
        chat_join(viewer, &match->record, viewer->place);
    for (int seat = 0; seat < SEATS; seat++) {
        if (match->places[seat].away_since)
            match->places[seat].away_since = server_now(match->server);
        if (presence_is_here(match, seat))
            match->seen_by |= 1 << seat;
        schedule_bot(match, seat);
    }
    presence_retell(match);
}

void presence_retell(struct match *match)
{
    for (int seat = 0; match->referee && seat < SEATS; seat++)
        if (match->places[seat].away_since)
            stream_tell(match, presence_message(match, seat), NULL);
}

void presence_brief(struct connection *connection)
{
    const struct match *match = connection->match;

    for (int seat = 0; seat < SEATS; seat++)
        if (match->places[seat].away_since)
            connection_send(connection, presence_message(match, seat));
    if (match->warned_of)
        connection_send(connection, deadline_warning(match));
    if (place_is_seat(match->record.draw_offered_by))
        connection_send(connection,
                        message_about_seat("draw_offered", match->record.draw_offered_by));
    aid_brief(connection);
    chat_send_history(connection);
}

void presence_brief_finished(struct connection *connection)
{
    if (connection->reads_log)
        return;
    chat_send_history(connection);
    rematch_brief(connection);
}
