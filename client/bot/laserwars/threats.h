/* Wins in one move, and the answers to them, found without trying every legal move. These functions
 * try things out on the position, and leave it as it was. */
#pragma once

#include "client/bot/laserwars/position.h"

/* A set of facings for each cell. */
struct lw_marks {
    uint8_t at[LW_CELLS];
};

/* The lines into a seat's ship: for each cell, the facings with which a beam that leaves it would
 * reach that ship, had it the energy. They run through the other ship, which may step aside. */
void lw_mark_lines(struct lw_board *board, int seat, struct lw_marks *lines);

/* Could this seat win at once, were it to move? Exact. */
bool lw_find_win(struct lw_position *position, int seat, struct lw_move *win);

/* A list of moves that takes each cell only once. */
struct lw_moves {
    int count;
    struct lw_move list[LW_MOVES_MAX];
    bool taken[LW_CELLS];
};

/* Begins a list with the mover's steps and rotations. */
void lw_moves_of_ship(const struct lw_position *position, struct lw_moves *moves);

/* Adds what the mover can do with mirrors on one cell, or on all of a seat's beam. */
void lw_moves_add_cell(const struct lw_position *position, int cell, struct lw_moves *moves);
void lw_moves_add_beam(const struct lw_position *position, int seat, struct lw_moves *moves);

/* For a mover with no win of its own: every move that keeps the other seat from winning with
 * `threat`, and some that do not. */
void lw_list_answers(const struct lw_position *position, struct lw_move threat,
                     struct lw_moves *moves);
