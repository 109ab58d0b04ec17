/* All randomness in Laserwars: the random grid, and the things that spawn after a move. */
#pragma once

#include "common/games/laserwars/rules.h"

/* In the order in which they appear. */
enum lw_kind { LW_KIND_MIRROR, LW_KIND_BOMB, LW_KIND_BLOCK, LW_KINDS };

/* A start that neither seat can win in one move, for complete settings. The search is bounded by
 * the work done, to a few milliseconds, since a server runs it in its loop. */
bool lw_random_board(struct lw_board *board, const json_t *settings, struct rng *rng,
                     struct why *why);

/* The chance of each kind after a move. False if nothing can appear in such a match. */
bool lw_spawn_percents(const json_t *settings, bool any_bot, uint8_t percents[LW_KINDS]);

/* Rewrites the settings so that they give those chances whoever plays. */
void lw_pin_spawns(json_t *settings, bool any_bot);

/* The `spawn` events that close a ply, in a list that the caller owns. */
json_t *lw_roll_spawns(const struct lw_board *board, const uint8_t percents[LW_KINDS],
                       struct rng *rng);

/* Refuses any list that lw_roll_spawns() could not have given. NULL is the empty list. */
bool lw_apply_spawns(struct lw_board *board, const uint8_t percents[LW_KINDS], const json_t *spawns,
                     struct why *why);
