/* A generator that its caller seeds (xoshiro256**): from a number for tests and bots, or from the
 * system, with secret_rng(), for anything that a player must not predict. */
#pragma once

#include <stdint.h>

struct rng {
    uint64_t words[4];
};

struct rng rng_seeded(uint64_t seed);
uint64_t rng_next(struct rng *rng);

/* Uniform from 0 to bound - 1. The bound must be above 0. */
int rng_below(struct rng *rng, int bound);

/* Uniform in [0, 1). */
double rng_fraction(struct rng *rng);
