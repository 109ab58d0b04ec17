/* The strong player: a selective alpha-beta search with iterative deepening. */
#pragma once

#include "client/bot/budget.h"
#include "client/bot/laserwars/network.h"

/* A score beyond +-LW_SURE is a forced win or loss: LW_WIN minus the number of moves to it. */
enum { LW_WIN = 30000, LW_SURE = LW_WIN - 1000 };

struct lw_scored_move {
    struct lw_move move;
    int score; /* for the mover */
};

/* Use one search for a whole match: it remembers earlier positions to avoid repeating them.
 * Release it with free(). */
struct lw_search *lw_search_new(const struct lw_network *network, uint64_t seed);

/* `moves_left` counts the moves until the move limit. Even with no budget, it takes a win in one
 * move, and avoids a loss in one if it can. */
struct lw_scored_move lw_search_run(struct lw_search *search, const struct lw_position *position,
                                    int moves_left, struct budget *budget);
