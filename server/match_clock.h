/* The two limits on a seat's thinking: the move clock, which loses a move, and the match clock,
 * which loses the match. This is their arithmetic; deadline.c acts on them. */
#pragma once

#include "common/game.h"

#include <stdint.h>

enum { NO_CLOCK = -1 };

/* Milliseconds. */
struct match_clock {
    int move_ms; /* or NO_CLOCK */
    int increment_ms;
    int left_ms[SEATS]; /* when that seat's turn begins; or NO_CLOCK */
};

struct match_clock match_clock_start(const json_t *settings);

/* Is there either limit? */
bool match_clock_runs(const struct match_clock *clock);

/* `used` is how long the mover has had so far. */

/* The mover's match clock once it has moved, or NO_CLOCK. */
int match_clock_after_move(const struct match_clock *clock, int mover, int64_t used);

/* For a clock that runs: adds `ms_left` to the newest state, and `clocks` with a match clock. */
void match_clock_write(const struct match_clock *clock, int mover, int64_t used, json_t *state);
