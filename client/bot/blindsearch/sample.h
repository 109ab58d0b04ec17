/* A belief as a weighted list of fleets: all of them if they are few, or else a random sample. */
#pragma once

#include "client/bot/blindsearch/position.h"

enum { BS_SAMPLE_MAX = 200 };

struct bs_guess {
    struct bs_fleet fleet;
    float weight;   /* the share of the belief that it stands for */
    float surprise; /* -log of this one fleet's probability, for the entropy */
};

struct bs_sample {
    int count;
    struct bs_guess guesses[BS_SAMPLE_MAX + 2]; /* room for rounding, and for the real fleet */
};

/* One seat's belief, which must not be empty. `suspicion` may be NULL. */
void bs_sample_draw(struct bs_sample *sample, const struct bs_public *known, int seat,
                    const struct bs_suspicion *suspicion, struct rng *rng);

/* What a seat believes of the enemy's fleet. */
void bs_sample_enemy(struct bs_sample *sample, const struct bs_position *position, struct rng *rng);

/* What the enemy can know of the seat's own fleet. The real one is always in it. */
void bs_sample_own(struct bs_sample *sample, const struct bs_position *position, struct rng *rng);
