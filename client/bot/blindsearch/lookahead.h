/* A lookahead of one move. A move's value is the network's mean value over its possible outcomes,
 * which accounts both for what a shot may find and for what the move reveals to the enemy. */
#pragma once

#include "client/bot/blindsearch/network.h"

struct bs_rated_move {
    struct bs_move move;
    float value; /* from -1 to 1 */
};

struct bs_ranking {
    int count;
    struct bs_rated_move list[BS_MOVES_MAX]; /* the best first */
    int evaluated;                           /* how many positions the network evaluated */
    float likeliest;                         /* the chance of the likeliest enemy fleet */
};

/* Ranks the legal moves, leaving out those that another move dominates. */
void bs_look_ahead(struct bs_ranking *ranking, const struct bs_network *network,
                   const struct bs_position *position, struct rng *rng);

/* The value of a position in which the enemy is to move. */
float bs_value_waiting(const struct bs_network *network, const struct bs_position *position,
                       struct rng *rng);

void bs_ranking_sort(struct bs_ranking *ranking);

/* Picks by softmax: a move whose value is lower by `temperature` is e times less likely. */
struct bs_rated_move bs_ranking_pick(const struct bs_ranking *ranking, float temperature,
                                     struct rng *rng);
