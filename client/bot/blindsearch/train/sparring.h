/* The opponents for training and measuring: the levels, and scripted players whose parameters are
 * drawn at random for each match, so that the network does not overfit to one of them. */
#pragma once

#include "client/bot/blindsearch/player.h"

enum { NO_STYLE = -1 };

struct quirks {
    bool first_of_equals, counts_overkill, spares_power;
    int approach;    /* which way of closing in */
    float least_hit; /* it fires only if the chance of a hit is above this */
    float caution;   /* the weight of the damage expected in reply */
};

struct script_input;

struct contender {
    struct bs_level level;
    int style; /* the style whose habits are trained on its moves, or NO_STYLE */

    /* NULL to play as the level does. */
    float (*score)(const struct script_input *input, struct bs_move move);
    struct quirks quirks;
};

/* A level's name, or one of: greedies, wary, ambusher, runner, raider, and `plain` (the network one
 * move deep, reading no habits) and `reader` (the same, reading them). False for any other. */
bool contender_draw(struct contender *contender, const char *name, struct rng *rng);

/* For a contender with a `score` function: the legal move that scores highest. */
struct bs_move contender_move(const struct contender *contender, const struct bs_position *position,
                              struct rng *rng);
