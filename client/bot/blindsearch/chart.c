#include "client/bot/blindsearch/chart.h"

#include <math.h>
#include <string.h>

enum { MARGIN = 8 };

#define EVERY_ROW(...)                                                  \
    {                                                                   \
        __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__ \
    }
static const float HAS_WEST[BS_MAP] = EVERY_ROW(0, 1, 1, 1, 1);
static const float HAS_EAST[BS_MAP] = EVERY_ROW(1, 1, 1, 1, 0);

static inline float join(bool highest, float a, float b)
{
    if (highest)
        return a > b ? a : b;
    return a + b;
}

/* Gives each square the sum, or the highest, of the nine around it. `from` has 0 in its padding.
 * Inlined, `highest` is a constant and the loops become vector code. */
__attribute__((always_inline)) static inline void spread(float *restrict to,
                                                         const float *restrict from, bool highest)
{
    static const float ON_SEA[BS_MAP] = EVERY_ROW(1, 1, 1, 1, 1);
    float plain[MARGIN + BS_MAP + MARGIN], rows[MARGIN + BS_MAP + MARGIN];

    for (int i = 0; i < MARGIN; i++)
        plain[i] = plain[MARGIN + BS_MAP + i] = rows[i] = rows[MARGIN + BS_MAP + i] = 0;
    memcpy(plain + MARGIN, from, BS_MAP * sizeof *from);
    for (int i = 0; i < BS_MAP; i++) {
        const float *at = &plain[MARGIN + i];
        rows[MARGIN + i] =
            join(highest, at[0], join(highest, at[-1] * HAS_WEST[i], at[1] * HAS_EAST[i]));
    }
    for (int i = 0; i < BS_MAP; i++) {
        const float *at = &rows[MARGIN + i];
        to[i] = ON_SEA[i] * join(highest, at[0], join(highest, at[-BS_SIZE], at[BS_SIZE]));
    }
}

static void finish_ship(struct bs_chart *chart, int ship, float scale)
{
    struct bs_sums *sums = &chart->sums;
    float peak = 0, focus = 0, mean_life = 0;

    for (int i = 0; i < BS_MAP; i++)
        sums->at[ship][i] *= scale;
    for (int life = 1; life <= BS_LIFE_MAX; life++) {
        sums->life[ship][life] *= scale;
        mean_life += life * sums->life[ship][life];
    }
    for (bs_squares left = sums->possible[ship]; left;) {
        float chance = sums->at[ship][bs_take(&left)];
        peak = join(true, peak, chance);
        focus += chance * chance;
    }
    chart->peak[ship] = peak;
    chart->focus[ship] = focus;
    chart->mean_life[ship] = mean_life;
    spread(chart->reach[ship], sums->at[ship], false);
}

void bs_chart_finish(struct bs_chart *chart)
{
    struct bs_sums *sums = &chart->sums;
    float scale = 1 / sums->mass;

    sums->entropy = sums->entropy * scale + logf(sums->mass);
    for (int ship = 0; ship < BS_SHIPS; ship++)
        finish_ship(chart, ship, scale);
    for (int i = 0; i < BS_MAP; i++) {
        /* Treats the ships' positions as independent, which is a good enough approximation. */
        float battleship = chart->reach[BS_BATTLESHIP][i], cruiser = chart->reach[BS_CRUISER][i];
        float escorts = 2 * cruiser + (1 - cruiser) * chart->reach[BS_DESTROYER][i];
        chart->threat[i] = battleship + (1 - battleship) * escorts * (1.0f / 3);
        chart->any[i] =
            sums->at[BS_BATTLESHIP][i] + sums->at[BS_CRUISER][i] + sums->at[BS_DESTROYER][i];
        sums->life_at[i] *= scale;
    }
    spread(chart->best_near, chart->any, true);
    spread(chart->best_far, chart->best_near, true);
}

void bs_chart_draw(struct bs_chart *chart, const struct bs_sample *sample)
{
    bs_chart_clear(chart);
    for (int i = 0; i < sample->count; i++)
        bs_chart_add(chart, &sample->guesses[i], &sample->guesses[i].fleet);
    bs_chart_finish(chart);
}

static void add_firing(struct bs_chart *chart, const struct bs_sample *sample, struct bs_move shot)
{
    bs_squares near = bs_around(shot.square), from[BS_SHIPS];

    for (int ship = 0; ship < BS_SHIPS; ship++)
        from[ship] = sample->guesses[0].fleet.life[ship] && bs_power[ship] >= shot.power ? near : 0;
    for (int i = 0; i < sample->count; i++) {
        const struct bs_fleet *fleet = &sample->guesses[i].fleet;
        bs_squares able = 0;
        for (int ship = 0; ship < BS_SHIPS; ship++)
            able |= from[ship] & bs_bit(fleet->at[ship]);
        if (able)
            bs_chart_add(chart, &sample->guesses[i], fleet);
    }
}

static void add_sailing(struct bs_chart *chart, const struct bs_sample *sample, int ship, int step)
{
    for (int i = 0; i < sample->count; i++) {
        struct bs_fleet fleet = sample->guesses[i].fleet;
        int to = fleet.at[ship] + step;
        if (to < 0 || !(bs_around(fleet.at[ship]) & ~bs_occupied(&fleet) & bs_bit(to)))
            continue;
        fleet.at[ship] = to;
        bs_chart_add(chart, &sample->guesses[i], &fleet);
    }
}

void bs_chart_after(struct bs_chart *chart, const struct bs_sample *sample,
                    const struct bs_fleet *own, struct bs_move move)
{
    bs_chart_clear(chart);
    if (move.power)
        add_firing(chart, sample, move);
    else
        add_sailing(chart, sample, move.ship, move.square - own->at[move.ship]);
    bs_chart_finish(chart);
}
