#include "common/rng.h"

static uint64_t rotate(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

/* SplitMix64 spreads the seed, so that seeds 1 and 2 have nothing in common. */
struct rng rng_seeded(uint64_t seed)
{
    struct rng rng;

    for (int i = 0; i < 4; i++) {
        uint64_t word = seed += 0x9e3779b97f4a7c15;
        word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
        word = (word ^ word >> 27) * 0x94d049bb133111eb;
        rng.words[i] = word ^ word >> 31;
    }
    return rng;
}

uint64_t rng_next(struct rng *rng)
{
    uint64_t *words = rng->words;
    uint64_t output = rotate(words[1] * 5, 7) * 9, shifted = words[1] << 17;

    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate(words[3], 45);
    return output;
}

/* The remainder's bias is under 2^-32 for any int. */
int rng_below(struct rng *rng, int bound)
{
    return (int)(rng_next(rng) % (uint64_t)bound);
}

double rng_fraction(struct rng *rng)
{
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}
