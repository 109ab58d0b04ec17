/* Playing a stored match again: for a restart, a catch-up, a query and an export. */
#pragma once

#include "server/store/store.h"

/* Gets each ply just after the referee has played it. */
typedef void ply_observer(void *context, const struct referee *referee, const struct ply *ply);

/* Moves the referee on by at most `count` stored plies. `observe` may be NULL. On false,
 * store_error() says why, and the referee is of no use. */
bool replay_plies(struct store *store, int64_t match, struct referee *referee, int count,
                  ply_observer *observe, void *context);

/* The match at ply 0, or at that ply, for the caller to free. On NULL, store_error() says why. */
struct referee *replay_begin(struct store *store, const struct match_record *record);
struct referee *replay_to(struct store *store, const struct match_record *record, int ply,
                          ply_observer *observe, void *context);

/* Did the stored plies take the referee that far? If not, store_error() says so. */
bool replay_reached(struct store *store, const struct referee *referee, int ply);
