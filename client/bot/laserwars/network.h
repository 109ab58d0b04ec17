/* A small network that evaluates a quiet position: each fact that holds adds its row to one hidden
 * layer. `make train-laserwars` makes the weights. */
#pragma once

#include "client/bot/laserwars/features.h"
#include "client/bot/weights.h"

enum {
    LW_HIDDEN = 32,
    LW_WEIGHT_ONE = 128, /* weights are in fixed point */
    LW_SCORE_ONE = 256,  /* a score is the mover's log-odds of winning, times this */
};

struct lw_network {
    int16_t rows[LW_FACTS][LW_HIDDEN];
};

extern const struct weights_shape lw_network_shape;

/* From weights.bin, which is built into the program. */
const struct lw_network *lw_built_in_network(void);

/* The output weights are fixed: +1 for odd hidden units, and -1 for even ones. */
static inline int lw_sign_of(int unit)
{
    return unit % 2 ? 1 : -1;
}

int lw_evaluate(const struct lw_network *network, const struct lw_facts *facts);

/* The expected result for a score, from 0 to 1. */
double lw_chance_of(int score);
