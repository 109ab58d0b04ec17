/* Opponent modelling. Each style of play has a small model of which move it would choose, so every
 * enemy move updates, by Bayes' rule, the probabilities of its fleets and styles. For example, a
 * ship that passes up a sure hit is probably out of range. Only the exact deduction in belief.h
 * ever rules a fleet out. */
#pragma once

#include "client/bot/blindsearch/chart.h"

enum { BS_CUES = 12 };

/* A softmax model: a move's appeal is exp(the weighted sum of its cues), and the move is chosen
 * with a probability in proportion to its appeal. */
struct bs_habits {
    float weights[BS_SHIPS][BS_POWERS][BS_CUES][BS_STYLES];
};

/* Charts of both fleets from public information only, just before a move. */
struct bs_public_charts {
    struct bs_chart mover, target;
};

struct bs_cues {
    float all[BS_CUES];
};

struct bs_by_style {
    float of[BS_STYLES];
};

void bs_public_charts_draw(struct bs_public_charts *charts, const struct bs_public *known,
                           int mover, struct rng *rng);

/* `from` is the ship's square. It matters only for sailing. */
struct bs_cues bs_cues_of(const struct bs_public_charts *charts, int from, struct bs_move move);
struct bs_by_style bs_appeal(const struct bs_habits *habits, const struct bs_cues *cues,
                             struct bs_move move);

void bs_suspicion_start(struct bs_suspicion *suspicion);

/* Updates the suspicion with an enemy move. Call it before `known` is updated with that move. */
void bs_suspicion_learn(struct bs_suspicion *suspicion, const struct bs_habits *habits,
                        const struct bs_public *known, int mover, struct bs_event event,
                        struct rng *rng);
