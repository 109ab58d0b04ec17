/* Everything that a match waits for: the move clock, a stalling mover, grace, and a bot's restart.
 * Each is computed from the match's state, and one timer is set for the earliest. */
#pragma once

#include "server/match.h"

/* Sets the timer anew. Call it after anything that may move a deadline. */
void deadline_schedule(struct match *match);

/* Acts on the earliest deadline if it has passed. */
void deadline_check(struct match *match);

/* Restarts every wait. Used after a failed write, so that a full disk costs nobody a move. */
void deadline_reset(struct match *match);
