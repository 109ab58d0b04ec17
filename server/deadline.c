#include "server/deadline.h"

#include "server/match_change.h"
#include "server/open_match.h"
#include "server/presence.h"
#include "server/stream.h"

#include <sys/param.h>

enum { DAY_MS = 24 * 60 * 60 * 1000, WARNING_MS = 5 * 60 * 1000, HALVINGS_MAX = 32 };

struct deadline {
    int64_t at; /* 0 for none */
    void (*expire)(struct match *match, int place);
    int place;
};

static bool awaits_first_move(const struct match *match)
{
    return match->waits.first_move && match->referee && match->referee->ply < SEATS &&
           !seat_has_own_bot(&match->record.seats[match_turn(match)]);
}

static int64_t max_wait_ms(const struct match *match)
{
    return (awaits_first_move(match) ? match->waits.first_move : match->waits.move) * INT64_C(1000);
}

int64_t deadline_grace_ms(const struct match *match, int place)
{
    int64_t grace = match->waits.grace * INT64_C(1000);

    return grace && match_faces_own_bot(match, place) ? MAX(grace, DAY_MS) : grace;
}

bool deadline_is_suspended(const struct match *match)
{
    for (int seat = 0; seat < SEATS; seat++)
        if (match->places[seat].away_since && match_faces_own_bot(match, seat))
            return !match_clock_runs(&match->clock);
    return false;
}

static bool mover_waits_for_room(const struct match *match)
{
    return match->waits_for_bot && match->places[match_turn(match)].start_bot_at;
}

/* When the mover loses by --max-wait, or 0. While the mover is away, grace applies instead. */
static int64_t stall_time(const struct match *match)
{
    int turn = match_turn(match);

    if (turn == NO_SEAT || (match_clock_runs(&match->clock) && !awaits_first_move(match)) ||
        !max_wait_ms(match) || !match->turn_began ||
        (match->places[turn].away_since && deadline_grace_ms(match, turn)) ||
        deadline_is_suspended(match) || mover_waits_for_room(match))
        return 0;
    return match->turn_began + max_wait_ms(match);
}

/* A mover who comes back gets a new --max-wait, so that the time away is not charged twice. Each
 * further return in the same move is sure of only half as much as the last, or leaving and
 * returning could hold up the opponent for ever. The server's own bot does not mind waiting. */
void deadline_note_return(struct match *match, int place)
{
    if (deadline_is_suspended(match) && place_is_seat(place)) {
        match->turn_began = server_now(match->server);
    } else if (place == match_turn(match) && !match_clock_runs(&match->clock)) {
        int64_t used = max_wait_ms(match) - (max_wait_ms(match) >> match->mover_returns);
        match->turn_began =
            match->turn_began ? MAX(match->turn_began, server_now(match->server) - used) : 0;
        match->mover_returns += match->mover_returns < HALVINGS_MAX;
    }
}

static void lose_move(struct match *match, int seat)
{
    (void)seat;
    match_change_move(match, NULL, NULL, NULL);
}

static void run_out(struct match *match, int seat)
{
    match_change_end(match, NULL, (enum result)(1 - seat), END_OUT_OF_TIME);
}

/* The other seat wins, unless it is away too: then it is a draw. */
static void forfeit(struct match *match, int seat, enum end_reason reason)
{
    bool other_is_away = match->places[1 - seat].away_since;
    match_change_end(match, NULL, other_is_away ? RESULT_DRAW : (enum result)(1 - seat), reason);
}

static void stall(struct match *match, int seat)
{
    forfeit(match, seat, match->places[seat].away_since ? END_ABANDONED : END_STALLED);
}

static void abandon(struct match *match, int place)
{
    if (match->referee)
        forfeit(match, place, END_ABANDONED);
    else
        open_match_vacate(match, NULL, place);
}

static void consider(struct deadline *earliest, int64_t since, int64_t ms,
                     void (*expire)(struct match *, int), int place)
{
    if (since && (!earliest->at || since + ms < earliest->at))
        *earliest = (struct deadline){since + ms, expire, place};
}

static void consider_clock(struct deadline *earliest, const struct match *match, int ms,
                           void (*expire)(struct match *, int))
{
    if (ms != NO_CLOCK && !mover_waits_for_room(match))
        consider(earliest, match->turn_began, ms, expire, match_turn(match));
}

static struct deadline earliest_deadline(const struct match *match)
{
    struct deadline earliest = {0};
    int turn = match_turn(match);

    /* Once a match runs, its organizer is just a watcher, and has no deadline. */
    for (int i = 0; i < (match->referee ? SEATS : PLACES); i++) {
        consider(&earliest, match->places[i].start_bot_at, 0, presence_start_bot, i);
        if (match->places[i].away_since && deadline_grace_ms(match, i))
            consider(&earliest, match->places[i].away_since, deadline_grace_ms(match, i), abandon,
                     i);
    }
    if (turn != NO_SEAT) {
        consider_clock(&earliest, match, match->clock.left_ms[turn], run_out);
        consider_clock(&earliest, match, match->clock.move_ms, lose_move);
    }
    consider(&earliest, stall_time(match), 0, stall, turn);
    return earliest;
}

static json_t *ms_until(const struct match *match, int64_t at)
{
    int64_t left = at - server_now(match->server);

    return at ? json_integer(MAX(left, 0)) : json_null();
}

json_t *deadline_ms_left(const struct match *match, int place)
{
    int64_t since = match->places[place].away_since;
    struct deadline earliest = {0};

    if (match->referee && !place_is_seat(place))
        return json_null();
    if (deadline_grace_ms(match, place))
        consider(&earliest, since, deadline_grace_ms(match, place), NULL, place);
    if (match->referee && !match_faces_own_bot(match, place))
        consider(&earliest, since, CLAIM_AFTER_MS, NULL, place);
    if (place == match_turn(match)) {
        consider(&earliest, stall_time(match), 0, NULL, place);
        consider_clock(&earliest, match, match->clock.left_ms[place], NULL);
    }
    return ms_until(match, earliest.at);
}

json_t *deadline_warning(const struct match *match)
{
    return json_pack("{ss si so}", "type", "stall_warning", "seat", match_turn(match), "ms_left",
                     ms_until(match, match->warned_of));
}

/* Gives, moves or lifts the warning. Returns when one will be due, or 0. */
static int64_t update_warning(struct match *match)
{
    int64_t stalls_at = stall_time(match);
    int64_t due_at = stalls_at ? stalls_at - MIN(max_wait_ms(match) / 2, WARNING_MS) : 0;
    int64_t warn_of = due_at <= server_now(match->server) ? stalls_at : 0;

    if (warn_of != match->warned_of) {
        match->warned_of = warn_of;
        stream_tell(match, deadline_warning(match), NULL);
    }
    return warn_of ? 0 : due_at;
}

void deadline_schedule(struct match *match)
{
    struct deadline next = earliest_deadline(match);

    consider(&next, update_warning(match), 0, NULL, NO_PLACE);
    alarm_set(match->alarm, next.at);
}

/* A busy match is left alone: committing its change sets the alarm again. */
void deadline_check(struct match *match)
{
    struct deadline next = earliest_deadline(match);

    if (!match->busy && next.at && next.at <= server_now(match->server))
        next.expire(match, next.place);
    if (!match->busy)
        deadline_schedule(match);
}

void deadlines_retell(struct server *server)
{
    struct match *match;

    TAILQ_FOREACH (match, &server->running_matches, in_server) {
        presence_retell(match);
        if (match->warned_of)
            stream_tell(match, deadline_warning(match), NULL);
    }
}

void deadline_reset(struct match *match)
{
    if (match->turn_began)
        match->turn_began = server_now(match->server);
    for (int place = 0; place < PLACES; place++)
        if (match->places[place].away_since)
            match->places[place].away_since = server_now(match->server);
    presence_retell(match);
    deadline_schedule(match);
}
