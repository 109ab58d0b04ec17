/* The value network: from a position's features to its worth, -1 for a loss and 1 for a win. */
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

/* The layers' sums for the inputs last judged. The positions of one decision differ in few
 * features, so the first layer is only corrected for those. */
struct bs_pass {
    const struct bs_network *network; /* lent */
    union bs_inputs inputs;
    float first[BS_FIRST], second[BS_SECOND];
};

void bs_pass_start(struct bs_pass *pass, const struct bs_network *network);
float bs_pass_judge(struct bs_pass *pass, const union bs_inputs *inputs);
