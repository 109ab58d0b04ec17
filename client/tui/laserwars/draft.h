/* A grid being edited, with its history. It need not be playable. */
#pragma once

#include "common/games/laserwars/wire.h"

enum { DRAFT_UNDO_MAX = 500 };

struct draft {
    struct lw_board board, saved;
    int undo_count;
    struct lw_board undo[DRAFT_UNDO_MAX]; /* oldest first */
};

/* Both keep the energies that `board` has, and forget the history. */
void draft_new(struct draft *draft, int size);
void draft_open(struct draft *draft, const struct lw_board *board);

bool draft_is_changed(const struct draft *draft);

/* Puts an lw_thing on a cell. The same thing again takes it away, or turns a ship. A ship's own
 * square takes nothing else. */
bool draft_put(struct draft *draft, int cell, int thing, struct why *why);

void draft_rotate(struct draft *draft, int seat, enum lw_turn turn);
void draft_undo(struct draft *draft);
