#include "client/bot/laserwars/position.h"

#include <stdlib.h>

static const uint64_t MOVER_KEY = UINT64_C(0xD1B54A32D192ED03);

/* Zobrist hashing: a position's key is the XOR of its cells' keys. A ship's includes its facing. */
static uint64_t cell_key(const struct lw_board *board, int cell)
{
    int thing = board->cells[cell], seat = thing - LW_SHIP;
    int facing = seat == 0 || seat == 1 ? board->ships[seat].facing : 0;
    uint64_t key = ((cell * LW_THINGS + thing) * LW_FACINGS + facing) * 0x9E3779B97F4A7C15U;

    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9U;
    return thing == LW_EMPTY ? 0 : key ^ key >> 27;
}

static void survey(struct lw_position *position)
{
    const struct lw_board *board = &position->board;

    position->key = position->mover ? MOVER_KEY : 0;
    position->has_bombs = false;
    for (int cell = LW_STRIDE; cell < (board->size + 1) * LW_STRIDE; cell++) {
        if (board->cells[cell] > LW_OUTSIDE)
            position->key ^= cell_key(board, cell);
        position->has_bombs |= board->cells[cell] == LW_BOMB;
    }
}

struct lw_position lw_position_of(const struct lw_board *board, int mover)
{
    struct lw_position position = {.board = *board, .mover = mover};

    survey(&position);
    return position;
}

static void note_blast(void *blasted, const struct lw_blast *blast)
{
    (void)blast;
    *(bool *)blasted = true;
}

void lw_pass(const struct lw_position *before, struct lw_position *after)
{
    *after = *before;
    after->mover = 1 - before->mover;
    after->key ^= MOVER_KEY;
}

enum result lw_advance(const struct lw_position *before, struct lw_move move,
                       struct lw_position *after)
{
    bool blasted = false;
    const struct lw_observer observer = {note_blast, NULL, &blasted};
    int ship = before->board.ships[before->mover].cell;

    lw_pass(before, after);
    enum result result = lw_play(&after->board, before->mover, move, &observer);
    if (move.verb != LW_ROTATE)
        after->key ^= cell_key(&before->board, move.cell) ^ cell_key(&after->board, move.cell);
    if (move.verb == LW_ROTATE || move.verb == LW_STEP)
        after->key ^= cell_key(&before->board, ship) ^ cell_key(&after->board, ship);
    if (blasted)
        survey(after);
    return result;
}

int lw_distance(int from, int to)
{
    struct square a = lw_square(from), b = lw_square(to);

    return abs(a.column - b.column) + abs(a.row - b.row);
}

int lw_miss_distance(const struct lw_board *board, int seat)
{
    struct lw_beam beam = lw_beam_of(board, seat);
    int target = board->ships[1 - seat].cell, nearest = lw_distance(beam.cell, target);

    while (lw_beam_advance(board, &beam))
        if (lw_distance(beam.cell, target) < nearest)
            nearest = lw_distance(beam.cell, target);
    return nearest;
}
