/* `easy` plays like someone who keeps no notes. It has a feeling about each square, which fades; it
 * goes on firing where a ship was after that ship has sailed; and it never thinks of hiding. */
#pragma once

#include "client/bot/blindsearch/position.h"

/* Zero it to begin. */
struct bs_hunches {
    float warmth[BS_SQUARES]; /* from -1, surely empty, to 1, surely a ship */
};

void bs_hunches_learn(struct bs_hunches *hunches, bool own_move, struct bs_report report);
struct bs_move bs_hunches_move(const struct bs_hunches *hunches, const struct bs_fleet *own,
                               struct rng *rng);
