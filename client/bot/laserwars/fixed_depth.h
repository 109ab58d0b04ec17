/* The fixed-depth player. It finds exactly what can be forced within a given number of moves, and
 * has no evaluation beyond that. The weaker levels use it, and the search is measured against it.
 */
#pragma once

#include "client/bot/budget.h"
#include "client/bot/laserwars/position.h"

/* Whether the mover can force a win, or must lose, within `plies` moves, counting both seats'. Both
 * return false once the budget is used up. Both assume that the last seat to move has some move
 * that does not destroy its own ship. */
bool lw_wins_within(struct lw_position *position, int plies, struct budget *budget);
bool lw_loses_within(struct lw_position *position, int plies, struct budget *budget);

/* Is `winner`, which may be either seat, sure to win within `plies` that begin with this move? */
bool lw_move_wins_for(const struct lw_position *position, struct lw_move move, int winner,
                      int plies, struct budget *budget);

/* The quickest win, else a move that does not lose, else the slowest loss. */
struct lw_move lw_fixed_depth_move(struct lw_position *position, int plies, struct budget *budget,
                                   struct rng *rng);

/* Imitates an inattentive player, who notices a win or a threat only if its beam passes at most
 * `bends` mirrors. Unless `wary`, it looks for no threats. It never moves into an existing beam. */
struct lw_move lw_careless_move(struct lw_position *position, bool wary, int bends,
                                struct rng *rng);

struct lw_temper {
    int bends;      /* it notices a threat only if its beam passes at most so many mirrors */
    bool warned;    /* the other seat has had a move to meet a threat, so it may take a win */
    bool attacking; /* it may make a threat */
};

/* A player for newcomers, who defends itself but holds back in attack. */
struct lw_move lw_gentle_move(struct lw_position *position, struct lw_temper temper,
                              struct rng *rng);
