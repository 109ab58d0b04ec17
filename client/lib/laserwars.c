/* Laserwars in numbers. Its state begins with its board. */
#include "client/lib/internal.h"
#include "common/games/laserwars/wire.h"

/* In each group the seat's own planes come before the enemy's, and those before blue's. */
enum plane {
    SHIPS = 0,
    MIRRORS = SHIPS + SEATS * LW_FACINGS,
    BOMBS = MIRRORS + (LW_BLUE + 1) * LW_TILTS,
    BLOCKS,
    BEAMS,
    MOVES_LEFT = BEAMS + SEATS,
    PLANES,
};

/* Actions are blocks of squares, and then the two rotations. */
enum block { PLACE_SLASH, PLACE_BACKSLASH, REMOVE, STEP, ROTATE };

static int index_of(const struct lw_board *board, int cell)
{
    return lw_square(cell).row * board->size + lw_square(cell).column;
}

static highwave_spaces spaces(const void *state)
{
    int size = ((const struct lw_board *)state)->size;

    return (highwave_spaces){ROTATE * size * size + 2, size, size, PLANES};
}

static struct action action(const void *state, int number)
{
    int size = ((const struct lw_board *)state)->size;
    int block = number / (size * size), index = number % (size * size);
    int cell = lw_cell((struct square){index % size, index / size});

    if (block == ROTATE)
        return lw_move_text((struct lw_move){LW_ROTATE, index});
    if (block >= REMOVE)
        return lw_move_text((struct lw_move){block == STEP ? LW_STEP : LW_REMOVE, 0, cell});
    return lw_move_text((struct lw_move){LW_PLACE, block - PLACE_SLASH, cell});
}

static int number_of(const struct lw_board *board, struct lw_move move)
{
    int squares = board->size * board->size;

    if (move.verb == LW_ROTATE)
        return ROTATE * squares + move.way;
    int block = move.verb == LW_STEP ? STEP : move.verb == LW_REMOVE ? REMOVE : move.way;
    return block * squares + index_of(board, move.cell);
}

static void mask(const void *state, int seat, int8_t *allowed)
{
    struct lw_move moves[LW_MOVES_MAX];

    for (int i = 0, count = lw_legal_moves(state, seat, moves); i < count; i++)
        allowed[number_of(state, moves[i])] = 1;
}

static void mark_thing(int thing, int seat, float planes[PLANES])
{
    if (lw_is_mirror(thing)) {
        int whose = lw_owner(thing) == LW_BLUE ? LW_BLUE : lw_owner(thing) != seat;
        planes[MIRRORS + whose * LW_TILTS + lw_tilt(thing)] = 1;
    } else if (thing == LW_BOMB || thing == LW_BLOCK) {
        planes[thing == LW_BOMB ? BOMBS : BLOCKS] = 1;
    }
}

static void observe(highwave_match *match, int seat, float *values)
{
    const struct lw_board *board = (const struct lw_board *)match->referee->state;
    float *planes = values, moves_left = share_of_moves_left(match->referee);

    for (int row = 0; row < board->size; row++) {
        for (int column = 0; column < board->size; column++, planes += PLANES) {
            mark_thing(board->cells[lw_cell((struct square){column, row})], seat, planes);
            planes[MOVES_LEFT] = moves_left;
        }
    }
    for (int whose = 0; whose < SEATS; whose++) {
        const struct lw_ship *ship = &board->ships[seat ^ whose];
        values[index_of(board, ship->cell) * PLANES + SHIPS + whose * LW_FACINGS + ship->facing] =
            ship->alive;
        for (struct lw_beam beam = lw_beam_of(board, seat ^ whose); lw_beam_advance(board, &beam);)
            values[index_of(board, beam.cell) * PLANES + BEAMS + whose] = 1;
    }
}

const struct encoding laserwars_encoding = {spaces, action, mask, observe};
