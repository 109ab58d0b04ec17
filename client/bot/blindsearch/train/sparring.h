/* Who the network trains against and is measured against: the levels, and hand-written players
 * whose details are drawn anew for each match, so that no one quirk is learnt by heart. */
#pragma once

#include "client/bot/blindsearch/player.h"

enum { NO_STYLE = -1 };

struct quirks {
    bool first_of_equals, counts_overkill, spares_power;
    int approach;    /* which way of closing in */
    float least_hit; /* it holds its fire for a smaller chance */
    float caution;   /* the weight of the damage expected in reply */
};

struct turn;

struct contender {
    struct bs_level level;
    int style; /* whose habits its moves teach, or NO_STYLE */

    /* NULL to play as the level does. */
    float (*score)(const struct turn *turn, struct bs_move move);
    struct quirks quirks;
};

/* A level's name, or one of: greedies, wary, ambusher, runner, raider, and `plain` (the network one
 * move deep, reading no habits) and `reader` (the same, reading them). False for any other. */
bool contender_draw(struct contender *contender, const char *name, struct rng *rng);

/* For one that has a `score`: the move for which that is highest. */
struct bs_move contender_move(const struct contender *contender, const struct bs_position *position,
                              struct rng *rng);
