#include "client/bot/laserwars/threats.h"

#include <string.h>

enum { EVERY_FACING = (1 << LW_FACINGS) - 1 };

static int opposite(int facing)
{
    return facing ^ 2;
}

/* Marks, for each cell, the facings in which a beam leaving it would reach this seat's ship, given
 * unlimited energy. Beams are reversible, so these are the paths of beams out of the ship. The
 * other ship does not block them, since it may step aside. */
static void mark_lines(struct lw_board *board, int seat, uint8_t lines[LW_CELLS])
{
    int other = board->ships[1 - seat].cell;

    memset(lines, 0, LW_CELLS);
    board->cells[other] = LW_EMPTY;
    for (int out = 0; out < LW_FACINGS; out++) {
        struct lw_beam beam = {board->ships[seat].cell, out, LW_ENDLESS};
        for (;;) {
            int step = lw_forward[beam.facing], back = 1 << opposite(beam.facing);
            while (board->cells[beam.cell + step] == LW_EMPTY && beam.energy > 0)
                lines[beam.cell += step] |= back;
            if (!lw_beam_advance(board, &beam))
                break;
            lines[beam.cell] |= back;
        }
    }
    board->cells[other] = LW_SHIP + 1 - seat;
}

/* A move can win only by turning a beam onto the enemy or a bomb. Moves are filtered by that test,
 * and the few that pass are checked with the real rules. */
struct win_finder {
    struct lw_board *board;
    int seat;
    uint8_t lines[LW_CELLS]; /* the facings in which a winning beam can leave each cell */
    struct lw_move win;
};

static bool does_harm(const struct win_finder *finder, struct lw_beam beam)
{
    while (lw_beam_advance(finder->board, &beam))
        continue;
    int thing = finder->board->cells[beam.cell];
    return thing == LW_BOMB || thing == LW_SHIP + 1 - finder->seat;
}

static bool wins(struct win_finder *finder, struct lw_move move)
{
    struct lw_board after = *finder->board;

    finder->win = move;
    return (int)lw_play(&after, finder->seat, move, NULL) == finder->seat;
}

/* `beam` is about to enter the move's cell, where the move leaves `thing`. */
static bool wins_by_change(struct win_finder *finder, struct lw_beam beam, struct lw_move move,
                           int thing)
{
    uint8_t *cell = &finder->board->cells[move.cell], was = *cell;

    *cell = thing;
    bool harm = does_harm(finder, beam);
    *cell = was;
    return harm && wins(finder, move);
}

static bool wins_on_beam(struct win_finder *finder, int whose)
{
    struct lw_beam beam = lw_beam_of(finder->board, whose);

    for (struct lw_beam before = beam; lw_beam_advance(finder->board, &beam); before = beam) {
        int cell = beam.cell, thing = finder->board->cells[cell];
        if (!finder->lines[cell])
            continue;
        /* Try a cell only on the beam's first visit: traced from a later one, the changed beam
         * could loop for ever. */
        finder->lines[cell] = 0;
        for (int tilt = 0; thing == LW_EMPTY && tilt < LW_TILTS; tilt++)
            if (wins_by_change(finder, before, (struct lw_move){LW_PLACE, tilt, cell},
                               lw_mirror(finder->seat, tilt)))
                return true;
        if (lw_is_mirror(thing) && lw_owner(thing) == finder->seat &&
            wins_by_change(finder, before, (struct lw_move){LW_REMOVE, 0, cell}, LW_EMPTY))
            return true;
    }
    return false;
}

static bool wins_by_step(struct win_finder *finder, int to, bool has_bombs)
{
    uint8_t *cells = finder->board->cells, was = cells[to];
    struct lw_beam beam = lw_beam_of(finder->board, finder->seat);
    int from = beam.cell;

    if (!(finder->lines[to] & 1 << beam.facing) || !lw_can_step_on(was))
        return false;
    beam.cell = to;
    cells[to] = cells[from];
    cells[from] = LW_EMPTY;
    /* Taking a mirror can turn the enemy's beam onto a bomb. */
    bool harm = does_harm(finder, beam) || (has_bombs && lw_is_mirror(was));
    cells[from] = cells[to];
    cells[to] = was;
    return harm && wins(finder, (struct lw_move){LW_STEP, 0, to});
}

static bool wins_by_ship(struct win_finder *finder, bool has_bombs)
{
    const struct lw_beam beam = lw_beam_of(finder->board, finder->seat);

    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (wins_by_step(finder, beam.cell + lw_neighbours[direction], has_bombs))
            return true;
    for (int turn = LW_LEFT; turn <= LW_RIGHT; turn++) {
        struct lw_beam turned = {beam.cell, lw_turned(beam.facing, turn), beam.energy};
        if (finder->lines[beam.cell] & 1 << turned.facing && does_harm(finder, turned) &&
            wins(finder, (struct lw_move){LW_ROTATE, turn, 0}))
            return true;
    }
    return false;
}

bool lw_find_win(struct lw_position *position, int seat, struct lw_move *win)
{
    bool bombs = position->has_bombs;
    struct win_finder finder;

    finder.board = &position->board;
    finder.seat = seat;
    if (bombs)
        memset(finder.lines, EVERY_FACING, sizeof finder.lines);
    else
        mark_lines(finder.board, 1 - seat, finder.lines);
    bool found = wins_by_ship(&finder, bombs) || wins_on_beam(&finder, seat);
    if (!found && bombs) {
        memset(finder.lines, EVERY_FACING, sizeof finder.lines);
        found = wins_on_beam(&finder, 1 - seat);
    }
    if (found)
        *win = finder.win;
    return found;
}

void lw_moves_of_ship(const struct lw_position *position, struct lw_moves *moves)
{
    const struct lw_board *board = &position->board;

    moves->count = 0;
    memset(moves->taken, 0, sizeof moves->taken);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int to = board->ships[position->mover].cell + lw_neighbours[direction];
        if (lw_can_step_on(board->cells[to]))
            moves->list[moves->count++] = (struct lw_move){LW_STEP, 0, to};
    }
    for (int turn = LW_LEFT; turn <= LW_RIGHT; turn++)
        moves->list[moves->count++] = (struct lw_move){LW_ROTATE, turn, 0};
}

void lw_moves_add_cell(const struct lw_position *position, int cell, struct lw_moves *moves)
{
    int thing = position->board.cells[cell];

    if (moves->taken[cell])
        return;
    moves->taken[cell] = true;
    for (int tilt = 0; thing == LW_EMPTY && tilt < LW_TILTS; tilt++)
        moves->list[moves->count++] = (struct lw_move){LW_PLACE, tilt, cell};
    if (lw_is_mirror(thing) && lw_owner(thing) == position->mover)
        moves->list[moves->count++] = (struct lw_move){LW_REMOVE, 0, cell};
}

void lw_moves_add_beam(const struct lw_position *position, const struct lw_board *board, int seat,
                       struct lw_moves *moves)
{
    for (struct lw_beam beam = lw_beam_of(board, seat); lw_beam_advance(board, &beam);)
        lw_moves_add_cell(position, beam.cell, moves);
}

/* A mirror can defend only on a beam's path: the present one, the one after the threatened move, or
 * the one after any blast. */
struct answers {
    const struct lw_position *position;
    const struct lw_board *board;
    struct lw_moves *moves;
};

static void add_both_paths(void *context, const struct lw_blast *blast)
{
    struct answers *answers = context;

    (void)blast;
    for (int seat = 0; seat < SEATS; seat++)
        lw_moves_add_beam(answers->position, answers->board, seat, answers->moves);
}

void lw_list_answers(const struct lw_position *position, struct lw_move threat,
                     struct lw_moves *moves)
{
    struct lw_board after = position->board;
    struct answers answers = {position, &after, moves};
    int enemy = 1 - position->mover;

    lw_moves_of_ship(position, moves);
    if (!position->has_bombs) {
        lw_apply(&after, enemy, threat);
        lw_moves_add_beam(position, &after, enemy, moves);
        return;
    }
    add_both_paths(&answers, NULL);
    lw_apply(&after, enemy, threat);
    add_both_paths(&answers, NULL);
    after = position->board;
    lw_play(&after, enemy, threat, &(struct lw_observer){add_both_paths, NULL, &answers});
}
