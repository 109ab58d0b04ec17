/* Which moves the search tries first: those that have lately refuted others. */
#pragma once

#include "client/bot/laserwars/threats.h"

enum { LW_KILLERS = 2, LW_MOVE_KINDS = (LW_ROTATE + 1) * 2 };

/* How well each of one seat's moves has done, anywhere in the search. Zero it to begin. */
struct lw_history {
    int of[LW_MOVE_KINDS][LW_CELLS];
};

/* The moves of a position. The killers outlast it, to serve the next one at the same height. */
struct lw_queue {
    struct lw_moves moves;
    int merits[LW_MOVES_MAX];
    struct lw_move killers[LW_KILLERS];
};

/* Call it once the moves are listed. `first` need not be among them. */
void lw_queue_rate(struct lw_queue *queue, struct lw_history *history, struct lw_move first);

/* Brings the best of the moves from `index` on to that place. Most positions need only a few. */
struct lw_move lw_queue_pick(struct lw_queue *queue, int index);

/* The move at `index` refuted the enemy's, and those before it failed to. */
void lw_queue_learn(struct lw_queue *queue, struct lw_history *history, int index, int depth);

void lw_queue_shuffle(struct lw_queue *queue, struct rng *rng);
