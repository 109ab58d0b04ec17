/* Where an entrant stands: whether it is here and ready, and whom it has yet to play. A connection
 * speaks for one entrant at most, and an entrant has one connection at most. */
#pragma once

#include "server/tournament/tournament.h"

/* The connection speaks for it from now on. One that was waiting for it is told `replaced`. */
void entrant_attach(struct entrant *entrant, struct connection *connection);

/* Both do nothing to a connection that has not entered. After the first it is not ready, and after
 * the second it speaks for nobody. */
void entrant_stand_down(struct connection *connection);
void entrant_detach(struct connection *connection);

/* For one that has a pairing: sets `match`, and tells that what it must know of the tournament. */
void entrant_find_match(struct entrant *entrant);

/* Its seat in its pairing. */
int entrant_seat(const struct entrant *entrant);

bool entrant_is_own_bot(const struct entrant *entrant);
bool entrant_has_left(const struct entrant *entrant);

/* Could it be seated now? */
bool entrant_is_ready(const struct entrant *entrant);

/* Still in the tournament, but neither ready nor playing. */
bool entrant_is_missing(const struct entrant *entrant);

/* In a round robin, how many matches the two have yet to play. None if either has left. */
int entrant_owes(const struct entrant *entrant, const struct entrant *other);
int entrant_opponents_left(const struct entrant *entrant);

/* The entrant with that token, or NULL. */
struct entrant *entrant_with_token(const struct tournament *tournament, const char *token);
