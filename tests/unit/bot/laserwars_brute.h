/* Random Laserwars positions, and the brute force that shortcuts are checked against. */
#pragma once

#include "client/bot/laserwars/position.h"

/* From bare to crowded, with rings of mirrors, and with bombs half of the time. */
struct lw_position random_position(struct rng *rng, int size_max);

/* 1 if the seat forces a win within so many moves, -1 if it must lose, else 0. It may stop early
 * with any value that is at least `enough`. */
int brute_value(const struct lw_board *board, int seat, int plies, int enough);
