/* Gradient descent. The network is fitted by Adam on batches of recent examples, and the habits by
 * one step for each observed move. */
#pragma once

#include "client/bot/blindsearch/model.h"

/* A training example: a position's features, and the value that the network should give it. */
struct bs_example {
    union bs_inputs inputs;
    float value;
};

enum { EXAMPLES_KEPT = 1 << 18, NETWORK_NUMBERS = sizeof(struct bs_network) / sizeof(float) };

/* Start from zero, and set the first three fields. */
struct fitter {
    union bs_model *model; /* lent */
    bool mature;           /* the model changes slowly, so older examples stay useful for it */
    struct rng rng;
    union bs_model gradient;
    float mean[NETWORK_NUMBERS], mean_square[NETWORK_NUMBERS]; /* of the gradients */
    float error;                                               /* the running mean of its square */
    int steps;
    int64_t taught;
    struct bs_example examples[EXAMPLES_KEPT];
};

void fit_randomize(union bs_model *model, struct rng *rng); /* random weights, to start from */

/* Stores the example. After every few, takes one step of size `rate` on a batch of stored ones. */
void fitter_teach(struct fitter *fitter, const struct bs_example *example, float rate);

/* Makes the move that was made likelier for this style. */
void fit_habits(struct bs_habits *habits, int style, const struct bs_position *position,
                struct bs_move made, float rate, struct rng *rng);
