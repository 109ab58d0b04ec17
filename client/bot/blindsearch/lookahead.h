/* Values each move by what the network makes of its outcomes: what a shot may find, and what the
 * move tells the enemy. */
#pragma once

#include "client/bot/blindsearch/network.h"

struct bs_option {
    struct bs_move move;
    float value; /* from -1 to 1 */
};

struct bs_options {
    int count;
    struct bs_option list[BS_MOVES_MAX]; /* the best first */
    int judged;                          /* positions that the network was asked about */
    float likeliest;                     /* the chance of the likeliest enemy fleet */
};

/* Leaves out moves that cannot be better than one that is there. */
void bs_look_ahead(struct bs_options *options, const struct bs_network *network,
                   const struct bs_position *position, struct rng *rng);

/* The worth of a position in which the enemy is to move. */
float bs_judge_waiting(const struct bs_network *network, const struct bs_position *position,
                       struct rng *rng);

void bs_options_sort(struct bs_options *options);

/* At random: a move worth `temperature` less than another is e times less likely. */
struct bs_option bs_options_pick(const struct bs_options *options, float temperature,
                                 struct rng *rng);
