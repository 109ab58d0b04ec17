/* The strong player: alpha-beta over the moves that matter, deepened until the budget is spent. */
#pragma once

#include "client/bot/budget.h"
#include "client/bot/laserwars/network.h"

/* Scores beyond LW_SURE stand for a forced end: LW_WIN less the moves to it. */
enum { LW_WIN = 30000, LW_SURE = LW_WIN - 1000, LW_EAGERNESS = 24 };

struct lw_verdict {
    struct lw_move move;
    int score; /* for the mover */
};

/* It serves one match, and remembers its positions so as not to repeat them. `eagerness`, in points
 * of score, is how much it dislikes a draw and keeping its distance. */
struct lw_search *lw_search_new(const struct lw_network *network, int eagerness, uint64_t seed);
void lw_search_free(struct lw_search *search);

/* `moves_left` is before the move limit. However small the budget, it takes a win that is there,
 * and does not allow one if it can help it. */
struct lw_verdict lw_search_run(struct lw_search *search, const struct lw_position *position,
                                int moves_left, struct budget *budget);
