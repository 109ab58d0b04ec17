/* The `easy` level, which imitates a person who keeps no notes. It keeps one score for each square,
 * which decays with every move. It ignores the enemy's sailing, so it keeps firing where a ship
 * used to be, and it never tries to hide. */
#pragma once

#include "client/bot/blindsearch/position.h"

/* Zero it to begin. */
struct bs_hunches {
    float warmth[BS_SQUARES]; /* from -1, surely empty, to 1, surely a ship */
};

void bs_hunches_learn(struct bs_hunches *hunches, bool own_move, struct bs_event event);
struct bs_move bs_hunches_move(const struct bs_hunches *hunches, const struct bs_fleet *own,
                               struct rng *rng);
