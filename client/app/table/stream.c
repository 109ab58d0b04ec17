#include "client/app/files/logs.h"
#include "client/app/table/inside.h"
#include "common/os/clock.h"

static int shared_ply(const struct table_inside *inside)
{
    int count = inside->chairs[0].stream.state_count;

    if (inside->chair_count > 1 && inside->chairs[1].stream.state_count < count)
        count = inside->chairs[1].stream.state_count;
    return count - 1;
}

static void announce_plies(struct table *table)
{
    struct table_inside *inside = table->inside;

    while (table->ply < shared_ply(inside)) {
        int mover = table_turn(table);
        table->phase = TABLE_PLAYING;
        table->ply++;
        if (mover != table->draw_offer)
            table->draw_offer = NO_SEAT;
        if (table_turn(table) != NO_SEAT)
            inside->last_seat = table_turn(table);
        table_tell(table, table->ply == 0 ? NEWS_STARTED : NEWS_MOVED);
        if (table->ply == 0)
            saved_keep(table);
    }
}

/* After a reconnection the stream comes again. What is known already is passed over, so that the
 * screens see no gap; but the newest state may bring `legal` and the clock. */
static bool add_state(struct chair *chair, json_t *state, struct why *why)
{
    struct transcript *stream = &chair->stream;
    struct table *table = chair->table;
    int ply = json_int(state, "ply", -1), ms_left = json_int(state, "ms_left", -1);
    bool could_move = table_legal(table) != NULL;

    if (ply >= 0 && ply < stream->state_count - 1)
        return true;
    if (ply >= 0 && ply == stream->state_count - 1) {
        json_replace(&stream->newest, json_incref(state));
    } else if (!transcript_add(stream, state, why)) {
        return false;
    }
    chair->may_move = chair->seat != NO_SEAT && json_is_array(json_object_get(state, "legal"));
    /* It was lost with the connection. Asking again would put a script's lines out of step. */
    if (chair->may_move && json_int(chair->decision, "id", -1) == ply)
        chair->may_move = !chair_send(chair, json_incref(chair->decision), NULL);
    table->inside->move_deadline = ms_left < 0 ? 0 : clock_ms() + ms_left;
    int before = table->ply;
    announce_plies(table);
    if (table_legal(table) && (!could_move || table->ply != before))
        table_tell(table, NEWS_TURN);
    else
        table_tell(table, NEWS_CHANGED);
    return true;
}

static bool add_start(struct chair *chair, json_t *start, struct why *why)
{
    struct table *table = chair->table;

    /* Whatever of these still holds is told again after the catch-up. */
    if (chair_leads(chair)) {
        table->away[0] = table->away[1] = false;
        table->draw_offer = NO_SEAT;
    }
    if (!chair->stream.start && !transcript_add(&chair->stream, start, why))
        return false;
    table->game = chair->stream.game;
    table->inside->bot_wanted[0] = table->inside->bot_wanted[1] = false;
    return true;
}

static void count_result(struct table *table)
{
    const struct transcript *stream = table_stream(table, NO_SEAT);
    struct preferences *preferences = &table->app->preferences;
    int winner = json_int(stream->over, "winner", NO_SEAT);

    if (table_seat(table) == NO_SEAT)
        return;
    preferences->games[game_index(table->game)].finished++;
    if (winner == table_seat(table))
        table->next_level = preferences_count_win(
            preferences, table->game, json_text(transcript_player(stream, 1 - winner), "level"));
    preferences_save(preferences, NULL);
}

void stream_fetch_log(struct table *table)
{
    struct chair *leader = table->inside->chairs;

    if (!table->log.over)
        leader->fetching_log =
            chair_send(leader, json_pack("{ss ss}", "type", "watch", "match", table->code), ID_LOG);
}

static bool add_over(struct chair *chair, json_t *over, struct why *why)
{
    struct table *table = chair->table;
    const struct table_inside *inside = table->inside;

    if (!transcript_add(&chair->stream, over, why))
        return false;
    chair->may_move = false;
    for (int i = 0; i < inside->chair_count; i++)
        if (!inside->chairs[i].stream.over)
            return true;
    table->phase = TABLE_OVER;
    table->draw_offer = NO_SEAT;
    table->away[0] = table->away[1] = false;
    stream_fetch_log(table);
    count_result(table);
    table_tell(table, NEWS_OVER);
    return true;
}

/* The seat is kept until now, so that after a crash `continue` still brings the result and log. */
static void end_fetch(struct chair *chair, const struct why *failure)
{
    struct table *table = chair->table;
    struct why why;

    chair->fetching_log = false;
    if (failure)
        transcript_clear(&table->log);
    else
        table->log_path = logs_save(&table->log, &why);
    saved_forget(table);
    if (!table->log_path)
        table_note(table, "The log is not saved: %s.", failure ? failure->text : why.text);
    table_tell(table, NEWS_LOGGED);
}

static bool receive_log(struct chair *chair, json_t *message)
{
    struct table *table = chair->table;
    struct why why;

    if (message_is(message, "error") &&
        (json_is(message, "id", ID_LOG) || json_flag(message, "match_gone"))) {
        why_set(&why, "%s", message_cause(message));
        end_fetch(chair, &why);
        return true;
    }
    if (!transcript_add(&table->log, message, &why))
        end_fetch(chair, &why);
    else if (table->log.over)
        end_fetch(chair, table->log.game == table->game && table->log.state_count == table->ply + 1
                             ? NULL
                             : &(struct why){"it is not that of this match"});
    return message_is(message, "start") || message_is(message, "state") ||
           message_is(message, "over");
}

/* The link sends the move again if the server was only busy. */
static void on_move_refused(struct chair *chair, const json_t *error)
{
    struct table *table = chair->table;

    why_set(&table->error, "%s", message_cause(error));
    if (!message_says_retry(error))
        json_replace(&chair->decision, NULL);
    if (message_is_error(error, ERROR_ILLEGAL_ACTION) || message_is_error(error, ERROR_BAD_REQUEST))
        chair->may_move = table->phase == TABLE_PLAYING && json_int(error, "id", -1) == table->ply;
    table_tell(table, NEWS_REFUSED);
    if (chair->may_move)
        table_tell(table, NEWS_TURN);
}

bool stream_receive(struct chair *chair, json_t *message)
{
    struct why why;
    bool ok;

    if (chair->fetching_log)
        return receive_log(chair, message);
    if (message_is(message, "error") && json_is_integer(json_object_get(message, "id"))) {
        on_move_refused(chair, message);
        return true;
    }
    if (chair->table->phase == TABLE_OVER || chair->table->phase == TABLE_CONNECTING)
        return false;
    if (message_is(message, "start"))
        ok = add_start(chair, message, &why);
    else if (message_is(message, "state"))
        ok = add_state(chair, message, &why);
    else if (message_is(message, "over"))
        ok = add_over(chair, message, &why);
    else
        return false;
    if (!ok) {
        why_set(&why, "the server's stream makes no sense: %s", why.text);
        table_fail(chair->table, &why);
    }
    return true;
}
