/* The value network: from a position's features to its value, -1 for a loss and 1 for a win. */
#pragma once

#include "client/bot/blindsearch/features.h"

enum {
    BS_BLOCK = 32, /* a layer's width is a multiple of this */
    BS_FIRST = 96,
    BS_SECOND = 32,
};

struct bs_network {
    float first[BS_INPUTS][BS_FIRST], first_bias[BS_FIRST];
    float second[BS_FIRST][BS_SECOND], second_bias[BS_SECOND];
    float last[BS_SECOND], last_bias;
};

/* Each layer's sums for the inputs last evaluated. The positions of one decision differ in few
 * features, so the first layer is updated incrementally, for the changed inputs only. */
struct bs_activations {
    const struct bs_network *network; /* lent */
    union bs_inputs inputs;
    float first[BS_FIRST], second[BS_SECOND];
};

void bs_activations_start(struct bs_activations *activations, const struct bs_network *network);
float bs_evaluate(struct bs_activations *activations, const union bs_inputs *inputs);
