#include "client/bot/blindsearch/sample.h"

#include <math.h>

static void add(struct bs_sample *sample, struct bs_fleet fleet, float weight, float chance)
{
    sample->guesses[sample->count++] = (struct bs_guess){fleet, weight, -logf(chance)};
}

/* Stratified sampling: one pick from each equal part of the list has much lower variance than
 * independent picks. */
static void draw_even(struct bs_sample *sample, const struct bs_fleet *fleets, int count,
                      struct rng *rng)
{
    int picks = count < BS_SAMPLE_MAX ? count : BS_SAMPLE_MAX;
    float surprise = logf(count);

    for (int i = 0; i < picks; i++) {
        int pick = picks == count ? i : (i * count + rng_below(rng, count)) / picks;
        sample->guesses[i] = (struct bs_guess){fleets[pick], 1.0f / picks, surprise};
    }
    sample->count = picks;
}

static void draw_weighted(struct bs_sample *sample, const struct bs_fleet *fleets,
                          const float *weights, int count, struct rng *rng)
{
    double total = 0, passed = 0;

    for (int i = 0; i < count; i++)
        total += weights[i];
    double step = total / BS_SAMPLE_MAX, next = step * rng_fraction(rng);
    sample->count = 0;
    for (int i = 0; i < count; i++) {
        int picks = 0;
        for (passed += weights[i]; next < passed; picks++)
            next += step;
        if (count <= BS_SAMPLE_MAX)
            add(sample, fleets[i], weights[i] / total, weights[i] / total);
        else if (picks)
            add(sample, fleets[i], (float)picks / BS_SAMPLE_MAX, weights[i] / total);
    }
}

void bs_sample_draw(struct bs_sample *sample, const struct bs_public *known, int seat,
                    const struct bs_suspicion *suspicion, struct rng *rng)
{
    struct bs_fleet fleets[BS_FLEETS_MAX];
    float weights[BS_FLEETS_MAX];
    int count = bs_belief_list(&known->beliefs[seat], fleets);

    if (!suspicion) {
        draw_even(sample, fleets, count, rng);
        return;
    }
    for (int i = 0; i < count; i++)
        weights[i] = suspicion->weight[bs_origin(known, seat, &fleets[i])];
    draw_weighted(sample, fleets, weights, count, rng);
}

void bs_sample_enemy(struct bs_sample *sample, const struct bs_position *position, struct rng *rng)
{
    bs_sample_draw(sample, position->known, 1 - position->seat, position->suspicion, rng);
}

void bs_sample_own(struct bs_sample *sample, const struct bs_position *position, struct rng *rng)
{
    bs_sample_draw(sample, position->known, position->seat, NULL, rng);
    if (sample->count == BS_SAMPLE_MAX) {
        float chance = expf(-sample->guesses[0].surprise);
        add(sample, position->own, chance, chance);
    }
}
