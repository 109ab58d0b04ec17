/* Move ordering for alpha-beta, by the killer and history heuristics: moves that recently caused a
 * cutoff are tried first. */
#pragma once

#include "client/bot/laserwars/threats.h"

enum { LW_KILLERS = 2, LW_MOVE_KINDS = (LW_ROTATE + 1) * 2 };

/* How well each of one seat's moves has done, anywhere in the search. Zero it to begin. */
struct lw_history {
    int of[LW_MOVE_KINDS][LW_CELLS];
};

/* The moves of one node. The killer moves are kept for the next node at the same height. */
struct lw_queue {
    struct lw_moves moves;
    int merits[LW_MOVES_MAX];
    struct lw_move killers[LW_KILLERS];
};

/* Call it once the moves are listed. `first` need not be among them. */
void lw_queue_rate(struct lw_queue *queue, struct lw_history *history, struct lw_move first);

/* One step of a selection sort: swaps the best remaining move to `index`, and returns it. Most
 * nodes are cut off after a few moves, so a full sort would be wasted. */
struct lw_move lw_queue_pick(struct lw_queue *queue, int index);

/* Records that the move at `index` caused a cutoff, and that those before it did not. */
void lw_queue_learn(struct lw_queue *queue, struct lw_history *history, int index, int depth);

void lw_queue_shuffle(struct lw_queue *queue, struct rng *rng);
