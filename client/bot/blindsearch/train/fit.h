/* Gradient descent. The network is fitted by Adam on batches of recent examples, and the habits by
 * one step for each observed move. */
#pragma once

#include "client/bot/blindsearch/model.h"

/* A training example: a position's features, and the value that the network should give it. */
struct bs_example {
    union bs_inputs inputs;
    float value;
};

struct fitter;

void fit_randomize(union bs_model *model, struct rng *rng); /* random weights, to start from */

/* The fitter borrows the model. A `mature` model changes slowly, so older examples stay useful for
 * it. Release the result with free(). */
struct fitter *fitter_new(union bs_model *model, bool mature, struct rng *rng);

/* Stores the example. After every few, takes one step of size `rate` on a batch of stored ones. */
void fitter_teach(struct fitter *fitter, const struct bs_example *example, float rate);

/* The running mean of the squared error. */
float fitter_error(const struct fitter *fitter);

/* Makes the move that was made likelier for this style. */
void fit_habits(struct bs_habits *habits, int style, const struct bs_position *position,
                struct bs_move made, float rate, struct rng *rng);
