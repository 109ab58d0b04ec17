/* What a tournament does by itself: it pairs those who are ready, forfeits the matches of those who
 * stay away, and ends. All of it follows from the tournament's state, and is done in small steps
 * when its alarm rings, which is after the moves and requests that were waiting. */
#pragma once

#include "server/tournament/tournament.h"

/* Has it take a step soon. */
void director_wake(struct tournament *tournament);

/* Takes a step, commits it, and sets the alarm for the next. Only for the alarm. */
void director_act(struct tournament *tournament);

/* Restarts every wait. Used after a failed write, so that a full disk costs nobody a match. */
void director_reset(struct tournament *tournament);

/* The time until staying away costs the entrant a match. It is JSON, which the caller owns, and
 * null if no such time is running. */
json_t *director_forfeit_ms(const struct entrant *entrant);
