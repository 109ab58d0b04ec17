/* Gradient descent: on the network by Adam over recent lessons, and on the habits move by move. */
#pragma once

#include "client/bot/blindsearch/model.h"

/* A position, and the worth that the network should have given it. */
struct lesson {
    union bs_inputs inputs;
    float worth;
};

struct fitter;

void fit_scatter(union bs_model *model, struct rng *rng); /* random weights, to start from */

/* The model is lent. A `mature` one changes slowly, so older lessons are still good for it. Release
 * the result with free(). */
struct fitter *fitter_new(union bs_model *model, bool mature, struct rng *rng);

/* Remembers the lesson, and now and then takes a step of this size over some remembered ones. */
void fitter_teach(struct fitter *fitter, const struct lesson *lesson, float rate);

/* The running mean of the squared error. */
float fitter_error(const struct fitter *fitter);

/* Makes the move that was made likelier for this style. */
void fit_habits(struct bs_habits *habits, int style, const struct bs_position *position,
                struct bs_move made, float rate, struct rng *rng);
