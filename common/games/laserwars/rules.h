/* Laserwars' rules on plain structs, for game.c, the grid editor and the bot. */
#pragma once

#include "common/game.h"
#include "common/square.h"

enum {
    LW_SIZE_MIN = 5,
    /* The grid lies inside a border of LW_OUTSIDE, so a step never needs a bounds check. */
    LW_STRIDE = GRID_SIZE_MAX + 2,
    LW_CELLS = LW_STRIDE * LW_STRIDE,
    LW_SQUARES_MAX = GRID_SIZE_MAX * GRID_SIZE_MAX,
    LW_MOVES_MAX = 2 * LW_SQUARES_MAX + 8 + 2,
    LW_BLUE = SEATS,      /* the owner of a mirror that is nobody's */
    LW_ENDLESS = 1 << 20, /* more energy than any path takes */
};

enum lw_facing { LW_NORTH, LW_EAST, LW_SOUTH, LW_WEST, LW_FACINGS };
enum lw_tilt { LW_SLASH, LW_BACKSLASH, LW_TILTS };

enum lw_thing {
    LW_EMPTY,
    LW_OUTSIDE,
    LW_BLOCK,
    LW_BOMB,
    LW_SHIP,                     /* plus the seat */
    LW_MIRROR = LW_SHIP + SEATS, /* and up: see lw_mirror() */
    LW_THINGS = LW_MIRROR + (LW_BLUE + 1) * LW_TILTS,
};

struct lw_ship {
    int16_t cell;
    uint8_t facing;
    bool alive;
};

struct lw_board {
    uint8_t cells[LW_CELLS]; /* enum lw_thing */
    struct lw_ship ships[SEATS];
    uint8_t size, start_energy, mirror_energy;
};

enum lw_verb { LW_PLACE, LW_REMOVE, LW_STEP, LW_ROTATE };
enum lw_turn { LW_LEFT, LW_RIGHT };

struct lw_move {
    uint8_t verb;
    uint8_t way;  /* an lw_tilt to place, or an lw_turn to rotate; else 0 */
    int16_t cell; /* 0 to rotate */
};

/* The tip of a beam on its way. */
struct lw_beam {
    int cell, facing, energy;
};

/* A chain reaction: all the bombs that exploded, and all the cells that they reached. */
struct lw_blast {
    int bomb_count, cell_count;
    int16_t bombs[LW_SQUARES_MAX], cells[LW_SQUARES_MAX];
};

/* Callbacks for the consequences of a move, called in order. `destroyed` may be NULL. */
struct lw_observer {
    void (*blast)(void *context, const struct lw_blast *blast);
    void (*destroyed)(void *context, int seat, bool by_laser);
    void *context;
};

extern const char *const lw_colours[LW_BLUE + 1];

/* What one step adds to a cell, by facing and by compass direction. */
extern const int lw_forward[LW_FACINGS];
extern const int lw_neighbours[DIRECTIONS];

static inline int lw_cell(struct square at)
{
    return (at.row + 1) * LW_STRIDE + at.column + 1;
}

static inline struct square lw_square(int cell)
{
    return (struct square){cell % LW_STRIDE - 1, cell / LW_STRIDE - 1};
}

static inline uint8_t lw_mirror(int owner, int tilt)
{
    return (uint8_t)(LW_MIRROR + owner * LW_TILTS + tilt);
}

static inline bool lw_is_mirror(int thing)
{
    return thing >= LW_MIRROR;
}

static inline bool lw_can_step_on(int thing)
{
    return thing == LW_EMPTY || thing == LW_BOMB || lw_is_mirror(thing);
}

static inline int lw_owner(int mirror)
{
    return (mirror - LW_MIRROR) / LW_TILTS;
}

static inline int lw_tilt(int mirror)
{
    return (int)((unsigned)(mirror - LW_MIRROR) % LW_TILTS);
}

/* A slash swaps north with east and south with west; a backslash, north with west and so on. */
static inline int lw_reflect(int facing, int tilt)
{
    return facing ^ (tilt == LW_SLASH ? 1 : 3);
}

static inline int lw_turned(int facing, int turn)
{
    return (facing + (turn == LW_RIGHT ? 1 : 3)) % LW_FACINGS;
}

static inline struct lw_beam lw_beam_of(const struct lw_board *board, int seat)
{
    return (struct lw_beam){board->ships[seat].cell, board->ships[seat].facing,
                            board->start_energy};
}

/* Enters the next cell. False if the beam has ended. A ship's beam always does: it is reversible,
 * so any loop leads back to that ship. */
static inline bool lw_beam_advance(const struct lw_board *board, struct lw_beam *beam)
{
    int next = beam->cell + lw_forward[beam->facing], thing = board->cells[next];

    if (beam->energy <= 0 || thing == LW_OUTSIDE)
        return false;
    beam->cell = next;
    beam->energy--;
    if (lw_is_mirror(thing)) {
        beam->energy += board->mirror_energy;
        beam->facing = lw_reflect(beam->facing, lw_tilt(thing));
    } else if (thing != LW_EMPTY) {
        beam->energy = 0;
    }
    return true;
}

/* An empty grid with no ships on it yet. The energies stay as they are. */
void lw_clear(struct lw_board *board, int size);

/* Puts a ship on a cell, in place of whatever was there, and takes it off its old one. */
void lw_put_ship(struct lw_board *board, int seat, int cell, int facing);

/* Marks the cells on either beam's path, and no others. */
void lw_mark_beams(const struct lw_board *board, bool lit[LW_CELLS]);

/* The reason names the square. `why` may be NULL. */
bool lw_check_move(const struct lw_board *board, int seat, struct lw_move move, struct why *why);

int lw_legal_moves(const struct lw_board *board, int seat, struct lw_move moves[LW_MOVES_MAX]);

/* The legal moves, except mirrors placed off both beams, which have no immediate effect. */
int lw_forcing_moves(const struct lw_board *board, int seat, struct lw_move moves[LW_MOVES_MAX]);

/* Changes the board by a legal move, without resolving the beams. */
void lw_apply(struct lw_board *board, int seat, struct lw_move move);

/* Makes a legal move, and resolves the beams and blasts. `observer` may be NULL. */
enum result lw_play(struct lw_board *board, int seat, struct lw_move move,
                    const struct lw_observer *observer);

/* Every move with which this seat, were it to move, would win at once. Both ships must be alive. */
int lw_winning_moves(const struct lw_board *board, int seat, struct lw_move wins[LW_MOVES_MAX]);

enum result lw_result(const struct lw_board *board);

/* In every start, neither beam ends on a bomb or on the other ship. */
bool lw_check_start(const struct lw_board *board, struct why *why);
