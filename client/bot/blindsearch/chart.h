/* A chart holds per-square statistics of a sample of fleets: where each ship may be, and which
 * squares it can fire at. */
#pragma once

#include "client/bot/blindsearch/sample.h"

enum {
    BS_LIFE_MAX = 6,
    BS_MAP = 32, /* the squares, padded so that loops over them become whole vectors */
};

struct bs_chart {
    /* Weighted sums, which bs_chart_finish() divides by `mass` to give probabilities and means. */
    struct bs_sums {
        float mass; /* the share of the sample that was added */
        float entropy;
        float at[BS_SHIPS][BS_MAP];
        float life[BS_SHIPS][BS_LIFE_MAX + 2]; /* by life left */
        float life_at[BS_MAP];                 /* counting an empty square as 0 */
        bs_squares possible[BS_SHIPS];
    } sums;

    float any[BS_MAP];             /* the chance of some ship on a square */
    float best_near[BS_MAP];       /* the highest `any` within one step */
    float best_far[BS_MAP];        /* and within two */
    float reach[BS_SHIPS][BS_MAP]; /* the chance that a ship can fire at a square */
    float threat[BS_MAP];          /* the strongest expected shot at a square, scaled to 0..1 */
    float peak[BS_SHIPS];          /* the chance of a ship's likeliest square */
    float focus[BS_SHIPS];         /* the sum of the squares of its chances */
    float mean_life[BS_SHIPS];
};

static inline void bs_chart_clear(struct bs_chart *chart)
{
    chart->sums = (struct bs_sums){0};
}

/* Adds `fleet` with the guess's weight. `fleet` is the guessed one, or its state after a move. */
static inline void bs_chart_add(struct bs_chart *chart, const struct bs_guess *guess,
                                const struct bs_fleet *fleet)
{
    struct bs_sums *sums = &chart->sums;
    float weight = guess->weight;

    sums->mass += weight;
    sums->entropy += weight * guess->surprise;
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        int at = (uint8_t)fleet->at[ship], life = (uint8_t)fleet->life[ship];
        if (!life)
            continue;
        sums->at[ship][at] += weight;
        sums->life[ship][life] += weight;
        sums->life_at[at] += weight * life;
        sums->possible[ship] |= bs_bit(at);
    }
}

/* At least one guess must have been added. */
void bs_chart_finish(struct bs_chart *chart);

/* Clears the chart, adds the whole sample, and finishes it. */
void bs_chart_draw(struct bs_chart *chart, const struct bs_sample *sample);

/* Charts the own fleet as the enemy would see it after `move`. The sample must contain `own`. */
void bs_chart_after(struct bs_chart *chart, const struct bs_sample *sample,
                    const struct bs_fleet *own, struct bs_move move);
