/* The player of a set lookahead. It knows exactly what can be forced within so many moves, over all
 * legal ones, and nothing beyond. It is the yardstick for the search, and the weaker levels. */
#pragma once

#include "client/bot/budget.h"
#include "client/bot/laserwars/position.h"

/* Can the mover force a win within so many moves of both seats, its own first? Or must it lose?
 * Both say no once the budget is spent, and take it that the last to move need not destroy itself.
 */
bool lw_wins_within(struct lw_position *position, int plies, struct budget *budget);
bool lw_loses_within(struct lw_position *position, int plies, struct budget *budget);

/* The quickest win, else a move that does not lose, else the slowest loss. */
struct lw_move lw_plain_move(struct lw_position *position, int plies, struct budget *budget,
                             struct rng *rng);

/* The move of someone who is not paying full attention, and follows a beam round `bends` mirrors at
 * most when looking for wins and threats. Unless `wary`, it looks for no threats. It never runs
 * into a beam that is already there. */
struct lw_move lw_careless_move(struct lw_position *position, bool wary, int bends,
                                struct rng *rng);
