#include "client/tui/laserwars/draft.h"

#include <string.h>

void draft_open(struct draft *draft, const struct lw_board *board)
{
    draft->saved = *board;
    draft->board = draft->saved;
    draft->undo_count = 0;
}

/* The ships go on different rows, so that neither starts in the other's beam. */
void draft_new(struct draft *draft, int size)
{
    struct lw_board board = draft->board;

    lw_clear(&board, size);
    lw_put_ship(&board, 0, lw_cell((struct square){1, 1}), LW_EAST);
    lw_put_ship(&board, 1, lw_cell((struct square){size - 2, size - 2}), LW_WEST);
    draft_open(draft, &board);
}

bool draft_is_changed(const struct draft *draft)
{
    const struct lw_board *now = &draft->board, *then = &draft->saved;

    return memcmp(now->cells, then->cells, sizeof now->cells) != 0 ||
           now->ships[0].facing != then->ships[0].facing ||
           now->ships[1].facing != then->ships[1].facing;
}

static void remember(struct draft *draft)
{
    if (draft->undo_count == DRAFT_UNDO_MAX)
        memmove(draft->undo, draft->undo + 1, --draft->undo_count * sizeof *draft->undo);
    draft->undo[draft->undo_count++] = draft->board;
}

void draft_rotate(struct draft *draft, int seat, enum lw_turn turn)
{
    struct lw_ship *ship = &draft->board.ships[seat];

    remember(draft);
    ship->facing = lw_turned(ship->facing, turn);
}

static bool is_ship(int thing)
{
    return thing >= LW_SHIP && !lw_is_mirror(thing);
}

bool draft_put(struct draft *draft, int cell, int thing, struct why *why)
{
    struct lw_board *board = &draft->board;
    int there = board->cells[cell];

    if (is_ship(there) && there != thing)
        return refuse(why, "The %s ship is on %s. Put it somewhere else first.",
                      lw_colours[there - LW_SHIP], square_name(lw_square(cell)).text);
    if (is_ship(there)) {
        draft_rotate(draft, thing - LW_SHIP, LW_RIGHT);
    } else if (is_ship(thing)) {
        remember(draft);
        lw_put_ship(board, thing - LW_SHIP, cell, board->ships[thing - LW_SHIP].facing);
    } else if (thing != LW_EMPTY || there != LW_EMPTY) {
        remember(draft);
        board->cells[cell] = thing == there ? LW_EMPTY : thing;
    }
    return true;
}

void draft_undo(struct draft *draft)
{
    if (draft->undo_count > 0)
        draft->board = draft->undo[--draft->undo_count];
}
