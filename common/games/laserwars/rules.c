#include "common/games/laserwars/rules.h"

#include <stdlib.h>
#include <string.h>

enum { BLAST_REACH = 2 };

const char *const lw_colours[LW_BLUE + 1] = {"red", "green", "blue"};
const int lw_forward[LW_FACINGS] = {-LW_STRIDE, 1, LW_STRIDE, -1};
const int lw_neighbours[DIRECTIONS] = {-LW_STRIDE, 1 - LW_STRIDE, 1,  LW_STRIDE + 1,
                                       LW_STRIDE,  LW_STRIDE - 1, -1, -LW_STRIDE - 1};

void lw_clear(struct lw_board *board, int size)
{
    memset(board->cells, LW_OUTSIDE, sizeof board->cells);
    memset(board->ships, 0, sizeof board->ships);
    board->size = size;
    for (int row = 0; row < size; row++)
        memset(&board->cells[lw_cell((struct square){0, row})], LW_EMPTY, size);
}

void lw_put_ship(struct lw_board *board, int seat, int cell, int facing)
{
    struct lw_ship *ship = &board->ships[seat];

    if (board->cells[ship->cell] == LW_SHIP + seat)
        board->cells[ship->cell] = LW_EMPTY;
    *ship = (struct lw_ship){cell, facing, true};
    board->cells[cell] = LW_SHIP + seat;
}

/* The last cell that a seat's beam enters, or its ship's own if none. */
static int beam_tip(const struct lw_board *board, int seat)
{
    struct lw_beam beam = lw_beam_of(board, seat);

    while (lw_beam_advance(board, &beam))
        continue;
    return beam.cell;
}

void lw_mark_beams(const struct lw_board *board, bool lit[LW_CELLS])
{
    memset(lit, 0, LW_CELLS * sizeof *lit);
    for (int seat = 0; seat < SEATS; seat++)
        for (struct lw_beam beam = lw_beam_of(board, seat); lw_beam_advance(board, &beam);)
            lit[beam.cell] = true;
}

/* What is wrong with a move, as a phrase to follow its square; NULL if nothing is. */
static const char *obstacle(const struct lw_board *board, int seat, struct lw_move move)
{
    int thing = board->cells[move.cell];

    switch (move.verb) {
    case LW_PLACE:
        return thing == LW_EMPTY ? NULL : "is not empty";
    case LW_REMOVE:
        if (!lw_is_mirror(thing))
            return "has no mirror";
        return lw_owner(thing) == seat ? NULL : "has a mirror that is not yours";
    case LW_STEP:
        if (thing == LW_OUTSIDE ||
            square_direction(lw_square(board->ships[seat].cell), lw_square(move.cell)) < 0)
            return "is not next to your ship";
        if (lw_can_step_on(thing))
            return NULL;
        return thing == LW_BLOCK ? "has a block" : "has the other ship";
    default:
        return NULL;
    }
}

bool lw_check_move(const struct lw_board *board, int seat, struct lw_move move, struct why *why)
{
    const char *phrase = obstacle(board, seat, move);

    return !phrase || refuse(why, "%s %s", square_name(lw_square(move.cell)).text, phrase);
}

/* With `lit`, mirrors are placed on those cells only. */
static int list_moves(const struct lw_board *board, int seat, const bool *lit,
                      struct lw_move *moves)
{
    int count = 0;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        moves[count] =
            (struct lw_move){LW_STEP, 0, board->ships[seat].cell + lw_neighbours[direction]};
        count += !obstacle(board, seat, moves[count]);
    }
    moves[count++] = (struct lw_move){LW_ROTATE, LW_LEFT, 0};
    moves[count++] = (struct lw_move){LW_ROTATE, LW_RIGHT, 0};
    for (int cell = LW_STRIDE; cell < (board->size + 1) * LW_STRIDE; cell++) {
        struct lw_move place = {LW_PLACE, LW_SLASH, cell}, remove = {LW_REMOVE, 0, cell};
        if (!obstacle(board, seat, remove)) {
            moves[count++] = remove;
        } else if (!obstacle(board, seat, place) && (!lit || lit[cell])) {
            moves[count++] = place;
            moves[count++] = (struct lw_move){LW_PLACE, LW_BACKSLASH, cell};
        }
    }
    return count;
}

int lw_legal_moves(const struct lw_board *board, int seat, struct lw_move moves[LW_MOVES_MAX])
{
    return list_moves(board, seat, NULL, moves);
}

int lw_forcing_moves(const struct lw_board *board, int seat, struct lw_move moves[LW_MOVES_MAX])
{
    bool lit[LW_CELLS];

    lw_mark_beams(board, lit);
    return list_moves(board, seat, lit, moves);
}

static void destroy(struct lw_board *board, int seat, bool by_laser,
                    const struct lw_observer *observer)
{
    board->ships[seat].alive = false;
    if (observer && observer->destroyed)
        observer->destroyed(observer->context, seat, by_laser);
}

/* Clears what one bomb reaches, and adds the bombs there to the chain. */
static void spread(struct lw_board *board, int bomb, bool reached[LW_CELLS], struct lw_blast *blast)
{
    struct square centre = lw_square(bomb);

    for (int down = -BLAST_REACH; down <= BLAST_REACH; down++) {
        for (int across = abs(down) - BLAST_REACH; across <= BLAST_REACH - abs(down); across++) {
            struct square at = {centre.column + across, centre.row + down};
            int cell = lw_cell(at);
            if (!square_on_grid(at, board->size) || reached[cell])
                continue;
            reached[cell] = true;
            blast->cells[blast->cell_count++] = cell;
            if (board->cells[cell] == LW_BOMB)
                blast->bombs[blast->bomb_count++] = cell;
            if (board->cells[cell] == LW_BOMB || lw_is_mirror(board->cells[cell]))
                board->cells[cell] = LW_EMPTY;
        }
    }
}

static void explode(struct lw_board *board, int first, const struct lw_observer *observer)
{
    bool reached[LW_CELLS] = {0};
    struct lw_blast blast;

    blast.bombs[0] = first;
    blast.bomb_count = 1;
    blast.cell_count = 0;
    board->cells[first] = LW_EMPTY;
    for (int i = 0; i < blast.bomb_count; i++)
        spread(board, blast.bombs[i], reached, &blast);
    if (observer)
        observer->blast(observer->context, &blast);
    for (int seat = 0; seat < SEATS; seat++)
        if (reached[board->ships[seat].cell])
            destroy(board, seat, false, observer);
}

/* Resolves one beam: it destroys the other ship or sets off a bomb. False if it does neither. */
static bool shine(struct lw_board *board, int seat, const struct lw_observer *observer)
{
    int tip = beam_tip(board, seat);

    if (board->cells[tip] == LW_SHIP + 1 - seat)
        destroy(board, 1 - seat, true, observer);
    else if (board->cells[tip] == LW_BOMB)
        explode(board, tip, observer);
    else
        return false;
    return true;
}

void lw_apply(struct lw_board *board, int seat, struct lw_move move)
{
    struct lw_ship *ship = &board->ships[seat];

    if (move.verb == LW_STEP)
        lw_put_ship(board, seat, move.cell, ship->facing);
    else if (move.verb == LW_ROTATE)
        ship->facing = lw_turned(ship->facing, move.way);
    else
        board->cells[move.cell] = move.verb == LW_PLACE ? lw_mirror(seat, move.way) : LW_EMPTY;
}

enum result lw_play(struct lw_board *board, int seat, struct lw_move move,
                    const struct lw_observer *observer)
{
    lw_apply(board, seat, move);

    /* The mover's beam goes first, and again after every blast. */
    while (shine(board, seat, observer) || shine(board, 1 - seat, observer))
        if (lw_result(board) != RESULT_NONE)
            return lw_result(board);
    return RESULT_NONE;
}

int lw_winning_moves(const struct lw_board *board, int seat, struct lw_move wins[LW_MOVES_MAX])
{
    int candidates = lw_forcing_moves(board, seat, wins), count = 0;

    for (int i = 0; i < candidates; i++) {
        struct lw_board after = *board;
        if ((int)lw_play(&after, seat, wins[i], NULL) == seat)
            wins[count++] = wins[i];
    }
    return count;
}

enum result lw_result(const struct lw_board *board)
{
    if (board->ships[0].alive)
        return board->ships[1].alive ? RESULT_NONE : RESULT_SEAT_0;
    return board->ships[1].alive ? RESULT_SEAT_1 : RESULT_DRAW;
}

bool lw_check_start(const struct lw_board *board, struct why *why)
{
    for (int seat = 0; seat < SEATS; seat++) {
        int tip = beam_tip(board, seat);
        struct square_name at = square_name(lw_square(tip));
        if (!board->ships[seat].alive)
            return refuse(why, "%s's ship must start alive", lw_colours[seat]);
        if (board->cells[tip] == LW_BOMB)
            return refuse(why, "%s's beam starts on the bomb at %s", lw_colours[seat], at.text);
        if (board->cells[tip] == LW_SHIP + 1 - seat)
            return refuse(why, "%s's beam starts on %s's ship at %s", lw_colours[seat],
                          lw_colours[1 - seat], at.text);
    }
    return true;
}
