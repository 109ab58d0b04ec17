#include "tests/unit/bot/laserwars_brute.h"

static int random_cell(struct rng *rng, int size)
{
    int column = rng_below(rng, size);

    return lw_cell((struct square){column, rng_below(rng, size)});
}

static void scatter(struct lw_board *board, struct rng *rng, int size)
{
    int mirrors = rng_below(rng, size * size), blocks = rng_below(rng, size);
    int bombs = rng_below(rng, 2) ? 0 : rng_below(rng, size);

    lw_clear(board, size);
    for (int i = 0; i < mirrors + blocks + bombs; i++) {
        int mirror = LW_MIRROR + rng_below(rng, LW_THINGS - LW_MIRROR);
        board->cells[random_cell(rng, size)] = i < mirrors            ? mirror
                                               : i < mirrors + blocks ? LW_BLOCK
                                                                      : LW_BOMB;
    }
    for (int seat = 0; seat < SEATS; seat++) {
        int cell = random_cell(rng, size);
        lw_put_ship(board, seat, cell, rng_below(rng, LW_FACINGS));
    }
}

struct lw_position random_position(struct rng *rng, int size_max)
{
    struct lw_board board;
    struct why why;

    board.start_energy = 1 + rng_below(rng, rng_below(rng, 8) ? 6 : 100);
    board.mirror_energy = rng_below(rng, rng_below(rng, 8) ? 5 : 101);
    do
        scatter(&board, rng, LW_SIZE_MIN + rng_below(rng, size_max - LW_SIZE_MIN + 1));
    while (board.ships[0].cell == board.ships[1].cell || !lw_check_start(&board, &why));
    return lw_position_of(&board, rng_below(rng, SEATS));
}

int brute_value(const struct lw_board *board, int seat, int plies, int enough)
{
    struct lw_move moves[LW_MOVES_MAX];
    int count = plies ? lw_legal_moves(board, seat, moves) : 0, best = plies ? -1 : 0;

    for (int i = 0; i < count && best < enough; i++) {
        struct lw_board after = *board;
        int result = lw_play(&after, seat, moves[i], NULL);
        int value = result == RESULT_NONE ? -brute_value(&after, 1 - seat, plies - 1, -best)
                                          : (result == seat) - (result == 1 - seat);
        best = value > best ? value : best;
    }
    return best;
}
