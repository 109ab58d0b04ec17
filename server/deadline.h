/* Everything that a match waits for: the move clock, a stalling mover, grace, and a bot's restart.
 * All follow from its state, so one timer serves them. */
#pragma once

#include "server/match.h"

/* Sets the timer anew. Call it after anything that may move a deadline. */
void deadline_schedule(struct match *match);

/* Acts on the earliest deadline if it has passed. */
void deadline_check(struct match *match);

/* After a failed write, so that a full disk costs nobody a move or a match. */
void deadline_start_afresh(struct match *match);
