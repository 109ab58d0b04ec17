#include "server/deadline.h"

#include "server/match_change.h"
#include "server/presence.h"

struct deadline {
    int64_t at; /* 0 for none */
    void (*expire)(struct match *match, int place);
    int place;
};

static void lose_move(struct match *match, int seat)
{
    (void)seat;
    match_change_move(match, NULL, NULL, NULL);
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
        match_change_vacate(match, NULL, place);
}

static void consider(struct deadline *earliest, int64_t since, int64_t ms,
                     void (*expire)(struct match *, int), int place)
{
    if (since && (!earliest->at || since + ms < earliest->at))
        *earliest = (struct deadline){since + ms, expire, place};
}

static struct deadline earliest_deadline(const struct match *match)
{
    const struct server_config *config = &match->server->config;
    struct deadline earliest = {0};
    int turn = match_turn(match);

    /* Once a match runs, its organizer is just a watcher, and has no deadline. */
    for (int i = 0; i < (match->referee ? SEATS : PLACES); i++) {
        consider(&earliest, match->places[i].start_bot_at, 0, presence_start_bot, i);
        if (config->grace_seconds)
            consider(&earliest, match->places[i].away_since, config->grace_seconds * INT64_C(1000),
                     abandon, i);
    }
    if (turn != NO_SEAT && match->move_ms)
        consider(&earliest, match->turn_began, match->move_ms, lose_move, turn);
    else if (turn != NO_SEAT && config->max_wait_seconds &&
             !(match->places[turn].away_since && config->grace_seconds))
        consider(&earliest, match->turn_began, config->max_wait_seconds * INT64_C(1000), stall,
                 turn);
    return earliest;
}

void deadline_schedule(struct match *match)
{
    struct deadline next = earliest_deadline(match);

    if (next.at)
        event_add_ms(match->timer, next.at - clock_ms());
    else
        evtimer_del(match->timer);
}

/* A busy match is left alone: committing its change sets the timer again. */
void deadline_check(struct match *match)
{
    struct deadline next = earliest_deadline(match);

    if (!match->busy && next.at && next.at <= clock_ms())
        next.expire(match, next.place);
    if (!match->busy)
        deadline_schedule(match);
}

void deadline_reset(struct match *match)
{
    if (match->turn_began)
        match->turn_began = clock_ms();
    for (int place = 0; place < PLACES; place++)
        if (match->places[place].away_since)
            match->places[place].away_since = clock_ms();
    deadline_schedule(match);
}
