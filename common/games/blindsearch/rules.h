/* BlindSearch's rules on plain structs, for game.c, the deduction and the bot. */
#pragma once

#include "common/game.h"
#include "common/square.h"

enum bs_ship { BS_BATTLESHIP, BS_CRUISER, BS_DESTROYER, BS_SHIPS };
enum bs_outcome { BS_NO_WAVE, BS_HIGH_WAVE, BS_HIT, BS_DESTROYED, BS_OUTCOMES };

enum {
    BS_SIZE = 5,
    BS_SQUARES = BS_SIZE * BS_SIZE, /* a square is row * BS_SIZE + column */
    BS_MOVES_MAX = BS_SHIPS * 8 + (3 + 2 + 1) * 9,
};

/* A set of squares, with one bit for each. */
typedef uint32_t bs_squares;

extern const char *const bs_ship_names[BS_SHIPS];
extern const int bs_max_life[BS_SHIPS];
extern const int bs_power[BS_SHIPS];

/* A ship whose life is 0 is sunk, and its `at` means nothing. */
struct bs_fleet {
    int8_t at[BS_SHIPS], life[BS_SHIPS];
};

struct bs_state {
    struct bs_fleet fleets[SEATS];
};

struct bs_move {
    int8_t ship, square;
    int8_t power; /* 0 to sail there instead of firing */
};

/* The public record of a move, which both seats are sent. */
struct bs_event {
    int8_t power;     /* 0 if a ship sailed */
    int8_t ship;      /* the one that sailed, or that was destroyed */
    int8_t direction; /* in which it sailed */
    int8_t square, outcome;
    int8_t damage; /* the total so far of the ship that was hit */
};

static inline bs_squares bs_bit(int square)
{
    return (bs_squares)1 << square;
}

static inline struct square bs_square(int square)
{
    return (struct square){square % BS_SIZE, square / BS_SIZE};
}

static inline int bs_index(struct square at)
{
    return at.row * BS_SIZE + at.column;
}

/* Each square moved one step; those that would leave the sea are dropped. */
bs_squares bs_shift(bs_squares squares, enum direction direction);

/* The nine squares centred on one: where a ship there can fire, and where it makes a wave. */
static inline bs_squares bs_around(int square)
{
    /* For each column, the 3x3 mask centred on row 1. The shifts move it to the square's row. */
    static const uint64_t by_column[BS_SIZE] = {0x0c63, 0x1ce7, 0x39ce, 0x739c, 0x6318};
    unsigned column = (unsigned)square % BS_SIZE;

    return (by_column[column] << (square - column) >> BS_SIZE) & (bs_bit(BS_SQUARES) - 1);
}

/* The squares of the ships afloat. */
static inline bs_squares bs_occupied(const struct bs_fleet *fleet)
{
    bs_squares squares = 0;

    for (int ship = 0; ship < BS_SHIPS; ship++)
        if (fleet->life[ship] > 0)
            squares |= bs_bit(fleet->at[ship]);
    return squares;
}

struct bs_fleet bs_random_fleet(struct rng *rng);

/* What is legal depends on the mover's own fleet alone, which is why refusals cannot leak. */
int bs_legal_moves(const struct bs_fleet *own, struct bs_move moves[BS_MOVES_MAX]);
bool bs_check_move(const struct bs_fleet *own, struct bs_move move, struct why *why);

/* Applies a shot to a fleet, and returns its event. */
struct bs_event bs_fire_at(struct bs_fleet *target, int square, int power);

/* The move must be legal. */
struct bs_event bs_play(struct bs_state *state, int seat, struct bs_move move);

enum result bs_result(const struct bs_state *state);

/* The seat whose ships have more life in all, or a draw. */
enum result bs_more_life(const struct bs_state *state);
