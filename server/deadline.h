/* Everything that a match waits for: the clocks, a stalling mover, grace, and a bot's restart.
 * Each is computed from the match's state, and one alarm is set for the earliest. */
#pragma once

#include "server/match.h"

/* How long that place may be away; 0 for no limit. */
int64_t deadline_grace_ms(const struct match *match, int place);

/* True while a match with no clock waits for the person who plays the server's own bot. */
bool deadline_is_suspended(const struct match *match);

/* The time until absence, stalling or the match clock costs that place the match, or lets the other
 * claim it. It is JSON, which the caller owns, and null for no limit. */
json_t *deadline_ms_left(const struct match *match, int place);

/* The `stall_warning` that stands now. */
json_t *deadline_warning(const struct match *match);

/* Call it when someone who is away comes back. */
void deadline_note_return(struct match *match, int place);

/* Sets the alarm anew, and sends any `stall_warning` that is due. Call it after anything that may
 * move a deadline. */
void deadline_schedule(struct match *match);

/* Acts on the earliest deadline if it has passed. */
void deadline_check(struct match *match);

/* Sends every `presence` and `stall_warning` again, after a credit has moved their deadlines. */
void deadlines_retell(struct server *server);

/* Restarts every wait. Used after a failed write, so that a full disk costs nobody a move. */
void deadline_reset(struct match *match);
