#include "server/match_clock.h"

#include <limits.h>
#include <sys/param.h>

static int limit_ms(const json_t *settings, const char *name)
{
    int seconds = json_int(settings, name, 0);

    return seconds ? 1000 * seconds : NO_CLOCK;
}

struct match_clock match_clock_start(const json_t *settings)
{
    int whole = limit_ms(settings, "clock_seconds");

    return (struct match_clock){limit_ms(settings, "move_seconds"),
                                1000 * json_int(settings, "increment_seconds", 0),
                                {whole, whole}};
}

bool match_clock_runs(const struct match_clock *clock)
{
    return clock->move_ms != NO_CLOCK || clock->left_ms[0] != NO_CLOCK;
}

/* A move that had arrived counts even if it is served late, so `used` may be over the limit. */
static int64_t left_of(int limit, int64_t used)
{
    return limit == NO_CLOCK ? INT_MAX : MAX(limit - used, 0);
}

int match_clock_after_move(const struct match_clock *clock, int mover, int64_t used)
{
    if (clock->left_ms[mover] == NO_CLOCK)
        return NO_CLOCK;
    return (int)MIN(left_of(clock->left_ms[mover], used) + clock->increment_ms, INT_MAX);
}

void match_clock_write(const struct match_clock *clock, int mover, int64_t used, json_t *state)
{
    if (mover == NO_SEAT)
        return;
    json_int_t left[SEATS] = {clock->left_ms[0], clock->left_ms[1]};

    left[mover] = left_of(clock->left_ms[mover], used);
    json_object_set_new(state, "ms_left",
                        json_integer(MIN(left[mover], left_of(clock->move_ms, used))));
    if (clock->left_ms[mover] != NO_CLOCK)
        json_object_set_new(state, "clocks", json_pack("[II]", left[0], left[1]));
}
