/* Finds wins in one move, and the defences against them, without trying every legal move. These
 * functions change the position temporarily, and restore it before they return. */
#pragma once

#include "client/bot/laserwars/position.h"

/* Could this seat win at once, were it to move? Exact. */
bool lw_find_win(struct lw_position *position, int seat, struct lw_move *win);

/* A list of moves that takes each cell only once. */
struct lw_moves {
    int count;
    struct lw_move list[LW_MOVES_MAX];
    bool taken[LW_CELLS];
};

/* Resets the list to the mover's steps and rotations. */
void lw_moves_of_ship(const struct lw_position *position, struct lw_moves *moves);

/* Adds what the mover can do with mirrors on one cell, or on all of a seat's beam on `board`. */
void lw_moves_add_cell(const struct lw_position *position, int cell, struct lw_moves *moves);
void lw_moves_add_beam(const struct lw_position *position, const struct lw_board *board, int seat,
                       struct lw_moves *moves);

/* Lists a superset of the moves that stop the other seat from winning with `threat`. The mover must
 * have no win in one move. */
void lw_list_answers(const struct lw_position *position, struct lw_move threat,
                     struct lw_moves *moves);
