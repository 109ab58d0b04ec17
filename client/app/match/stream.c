#include "client/app/files/logs.h"
#include "client/app/match/internal.h"
#include "common/os/clock.h"

static int shared_ply(const struct match_internal *inside)
{
    int count = inside->seat_links[0].stream.state_count;

    if (inside->seat_link_count > 1 && inside->seat_links[1].stream.state_count < count)
        count = inside->seat_links[1].stream.state_count;
    return count - 1;
}

static void announce_plies(struct client_match *match)
{
    struct match_internal *inside = match->inside;

    while (match->ply < shared_ply(inside)) {
        int mover = client_match_turn(match);
        match->phase = CLIENT_PLAYING;
        match->ply++;
        if (mover != match->draw_offer)
            match->draw_offer = NO_SEAT;
        if (client_match_turn(match) != NO_SEAT)
            inside->last_seat = client_match_turn(match);
        client_match_tell(match, match->ply == 0 ? NEWS_STARTED : NEWS_MOVED);
        if (match->ply == 0)
            saved_keep(match);
    }
}

/* After a reconnection the stream comes again. What is known already is passed over, so that the
 * screens see no gap; but the newest state may bring `legal` and the clock. */
static bool add_state(struct seat_link *seat_link, json_t *state, struct why *why)
{
    struct transcript *stream = &seat_link->stream;
    struct client_match *match = seat_link->match;
    int ply = json_int(state, "ply", -1), ms_left = json_int(state, "ms_left", -1);
    bool could_move = client_match_legal(match) != NULL;

    if (ply >= 0 && ply < stream->state_count - 1)
        return true;
    if (ply >= 0 && ply == stream->state_count - 1) {
        json_replace(&stream->newest, json_incref(state));
    } else if (!transcript_add(stream, state, why)) {
        return false;
    }
    seat_link->may_move =
        seat_link->seat != NO_SEAT && json_is_array(json_object_get(state, "legal"));
    /* It was lost with the connection. Asking again would put a script's lines out of step. */
    if (seat_link->may_move && json_int(seat_link->decision, "id", -1) == ply)
        seat_link->may_move = !seat_link_send(seat_link, json_incref(seat_link->decision), NULL);
    match->inside->move_deadline = ms_left < 0 ? 0 : clock_ms() + ms_left;
    int before = match->ply;
    announce_plies(match);
    if (client_match_legal(match) && (!could_move || match->ply != before))
        client_match_tell(match, NEWS_TURN);
    else
        client_match_tell(match, NEWS_CHANGED);
    return true;
}

static bool add_start(struct seat_link *seat_link, json_t *start, struct why *why)
{
    struct client_match *match = seat_link->match;

    /* Whatever of these still holds is told again after the catch-up. */
    if (seat_link_leads(seat_link)) {
        match->away[0] = match->away[1] = false;
        match->draw_offer = NO_SEAT;
    }
    if (!seat_link->stream.start && !transcript_add(&seat_link->stream, start, why))
        return false;
    match->game = seat_link->stream.game;
    match->inside->bot_wanted[0] = match->inside->bot_wanted[1] = false;
    return true;
}

static void count_result(struct client_match *match)
{
    const struct transcript *stream = client_match_stream(match, NO_SEAT);
    struct preferences *preferences = &match->app->preferences;
    int winner = json_int(stream->over, "winner", NO_SEAT);

    if (client_match_seat(match) == NO_SEAT)
        return;
    preferences->games[game_index(match->game)].finished++;
    if (winner == client_match_seat(match))
        match->next_level = preferences_count_win(
            preferences, match->game, json_text(transcript_player(stream, 1 - winner), "level"));
    preferences_save(preferences, NULL);
}

void stream_fetch_log(struct client_match *match)
{
    struct seat_link *leader = match->inside->seat_links;

    if (!match->log.over)
        leader->fetching_log = seat_link_send(
            leader, json_pack("{ss ss}", "type", "watch", "match", match->code), ID_LOG);
}

static bool add_over(struct seat_link *seat_link, json_t *over, struct why *why)
{
    struct client_match *match = seat_link->match;
    const struct match_internal *inside = match->inside;

    if (!transcript_add(&seat_link->stream, over, why))
        return false;
    seat_link->may_move = false;
    for (int i = 0; i < inside->seat_link_count; i++)
        if (!inside->seat_links[i].stream.over)
            return true;
    match->phase = CLIENT_OVER;
    match->draw_offer = NO_SEAT;
    match->away[0] = match->away[1] = false;
    stream_fetch_log(match);
    count_result(match);
    client_match_tell(match, NEWS_OVER);
    return true;
}

/* The seat is kept until now, so that after a crash `continue` still brings the result and log. */
static void end_fetch(struct seat_link *seat_link, const struct why *failure)
{
    struct client_match *match = seat_link->match;
    struct why why;

    seat_link->fetching_log = false;
    if (failure)
        transcript_clear(&match->log);
    else
        match->log_path = logs_save(&match->log, &why);
    saved_forget(match);
    if (!match->log_path)
        client_match_note(match, "The log is not saved: %s.", failure ? failure->text : why.text);
    client_match_tell(match, NEWS_LOGGED);
}

static bool receive_log(struct seat_link *seat_link, json_t *message)
{
    struct client_match *match = seat_link->match;
    struct why why;

    if (message_is(message, "error") &&
        (json_is(message, "id", ID_LOG) || json_flag(message, "match_gone"))) {
        why_set(&why, "%s", message_cause(message));
        end_fetch(seat_link, &why);
        return true;
    }
    if (!transcript_add(&match->log, message, &why))
        end_fetch(seat_link, &why);
    else if (match->log.over)
        end_fetch(seat_link,
                  match->log.game == match->game && match->log.state_count == match->ply + 1
                      ? NULL
                      : &(struct why){"it is not that of this match"});
    return message_is(message, "start") || message_is(message, "state") ||
           message_is(message, "over");
}

/* The link sends the move again if the server was only busy. */
static void on_move_refused(struct seat_link *seat_link, const json_t *error)
{
    struct client_match *match = seat_link->match;

    why_set(&match->error, "%s", message_cause(error));
    if (!message_says_retry(error))
        json_replace(&seat_link->decision, NULL);
    if (message_is_error(error, ERROR_ILLEGAL_ACTION) || message_is_error(error, ERROR_BAD_REQUEST))
        seat_link->may_move =
            match->phase == CLIENT_PLAYING && json_int(error, "id", -1) == match->ply;
    client_match_tell(match, NEWS_REFUSED);
    if (seat_link->may_move)
        client_match_tell(match, NEWS_TURN);
}

bool stream_receive(struct seat_link *seat_link, json_t *message)
{
    struct why why;
    bool ok;

    if (seat_link->fetching_log)
        return receive_log(seat_link, message);
    if (message_is(message, "error") && json_is_integer(json_object_get(message, "id"))) {
        on_move_refused(seat_link, message);
        return true;
    }
    if (seat_link->match->phase == CLIENT_OVER || seat_link->match->phase == CLIENT_CONNECTING)
        return false;
    if (message_is(message, "start"))
        ok = add_start(seat_link, message, &why);
    else if (message_is(message, "state"))
        ok = add_state(seat_link, message, &why);
    else if (message_is(message, "over"))
        ok = add_over(seat_link, message, &why);
    else
        return false;
    if (!ok) {
        why_set(&why, "the server's stream makes no sense: %s", why.text);
        client_match_fail(seat_link->match, &why);
    }
    return true;
}
