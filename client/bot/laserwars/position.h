/* A board as a search holds it. Moves are made by the rules that the server uses. */
#pragma once

#include "common/games/laserwars/rules.h"

struct lw_position {
    struct lw_board board;
    uint64_t key; /* a hash of the board and the mover */
    int mover;
    bool has_bombs;
};

struct lw_position lw_position_of(const struct lw_board *board, int mover);

/* Makes a legal move on a copy. */
enum result lw_advance(const struct lw_position *before, struct lw_move move,
                       struct lw_position *after);

/* The same board with the other seat to move. */
void lw_pass(const struct lw_position *before, struct lw_position *after);

/* The Manhattan distance between two cells. */
int lw_distance(int from, int to);

/* How near a seat's beam comes to the other ship. */
int lw_miss_distance(const struct lw_board *board, int seat);

static inline bool lw_same_move(struct lw_move a, struct lw_move b)
{
    return a.verb == b.verb && a.way == b.way && a.cell == b.cell;
}
