/* The information available to one seat. The player is never given the enemy's real fleet. */
#pragma once

#include "common/games/blindsearch/belief.h"

enum { BS_POWER_MAX = 3, BS_POWERS = BS_POWER_MAX + 1 /* counting 0, for sailing */ };

/* Public information: what follows from the events alone. Holds no pointers. */
struct bs_public {
    struct bs_belief beliefs[SEATS];
    int8_t drift[SEATS][BS_SHIPS]; /* each ship's square now, less the one where it began */
    int moves_left;                /* of both seats, until the draw */
};

/* The kinds of opponent whose habits are known. */
enum bs_style { BS_CAREFUL, BS_WARY, BS_GREEDY, BS_RUNNER, BS_AIMLESS, BS_STYLES };

/* The belief says which fleets the enemy can have; this weights them by how well they explain its
 * play. A fleet is indexed by its starting squares, so sailing does not change its index. */
struct bs_suspicion {
    float style[BS_STYLES]; /* chances */
    float weight[BS_SQUARES * BS_SQUARES * BS_SQUARES];
};

/* The pointers are lent. */
struct bs_position {
    const struct bs_public *known;
    int seat;
    struct bs_fleet own;
    const struct bs_suspicion *suspicion; /* NULL to hold all possible fleets equally likely */
};

void bs_public_start(struct bs_public *known, int max_moves);
void bs_public_learn(struct bs_public *known, int mover, struct bs_event event);

/* The index into bs_suspicion.weight of a fleet from this seat's belief. */
static inline int bs_origin(const struct bs_public *known, int seat, const struct bs_fleet *fleet)
{
    int origin = 0;

    for (int ship = 0; ship < BS_SHIPS; ship++)
        origin = origin * BS_SQUARES + fleet->at[ship] - known->drift[seat][ship];
    return origin;
}

/* The number of moves that a ship needs between two squares. */
static inline int bs_distance(int from, int to)
{
    int across = __builtin_abs(from % BS_SIZE - to % BS_SIZE);
    int down = __builtin_abs(from / BS_SIZE - to / BS_SIZE);

    return across > down ? across : down;
}

/* Removes and returns the lowest square of a set, which must not be empty. */
static inline int bs_take(bs_squares *squares)
{
    int square = __builtin_ctz(*squares);

    *squares &= *squares - 1;
    return square;
}
