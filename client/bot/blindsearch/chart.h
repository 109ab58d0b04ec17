/* A sample summed up square by square: where that fleet's ships may be, and what they cover. */
#pragma once

#include "client/bot/blindsearch/sample.h"

enum {
    BS_LIFE_MAX = 6,
    BS_MAP = 32, /* the squares, padded so that loops over them become whole vectors */
};

struct bs_chart {
    /* Sums until the chart is finished; from then on chances and means, but for `mass`. */
    struct bs_tally {
        float mass; /* the share of the sample that was added */
        float entropy;
        float at[BS_SHIPS][BS_MAP];
        float life[BS_SHIPS][BS_LIFE_MAX + 2]; /* by life left */
        float life_at[BS_MAP];                 /* counting an empty square as 0 */
        bs_squares possible[BS_SHIPS];
    } tally;

    float any[BS_MAP];             /* the chance of some ship on a square */
    float best_near[BS_MAP];       /* the highest `any` within one step */
    float best_far[BS_MAP];        /* and within two */
    float reach[BS_SHIPS][BS_MAP]; /* the chance that a ship can fire at a square */
    float threat[BS_MAP];          /* the strongest power expected to bear on it, from 0 to 1 */
    float peak[BS_SHIPS];          /* the chance of a ship's likeliest square */
    float focus[BS_SHIPS];         /* the sum of the squares of its chances */
    float mean_life[BS_SHIPS];
};

static inline void bs_chart_clear(struct bs_chart *chart)
{
    chart->tally = (struct bs_tally){0};
}

/* Adds a guess as `fleet`, which is what some move has made of the guessed one. */
static inline void bs_chart_add(struct bs_chart *chart, const struct bs_guess *guess,
                                const struct bs_fleet *fleet)
{
    struct bs_tally *tally = &chart->tally;
    float weight = guess->weight;

    tally->mass += weight;
    tally->entropy += weight * guess->surprise;
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        int at = (uint8_t)fleet->at[ship], life = (uint8_t)fleet->life[ship];
        if (!life)
            continue;
        tally->at[ship][at] += weight;
        tally->life[ship][life] += weight;
        tally->life_at[at] += weight * life;
        tally->possible[ship] |= bs_bit(at);
    }
}

/* At least one guess must have been added. */
void bs_chart_finish(struct bs_chart *chart);

/* All three steps, for a whole sample. */
void bs_chart_draw(struct bs_chart *chart, const struct bs_sample *sample);

/* Of a fleet as it would look to the enemy after making this move. The sample must hold it. */
void bs_chart_after(struct bs_chart *chart, const struct bs_sample *sample,
                    const struct bs_fleet *own, struct bs_move move);
