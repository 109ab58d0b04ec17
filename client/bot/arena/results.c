#include "client/bot/arena/results.h"

#include "common/memory.h"

#include <math.h>
#include <stdlib.h>

enum { NEWTON_STEPS = 40 };

static const double Z_95 = 1.96, ELO_PER_LOG_ODDS = 400 / M_LN10;

/* A faint pull towards 0, which keeps an entrant that has not played yet within the sums. */
static const double PULL = 1e-3;

void results_start(struct results *results, const struct entrant *entrants, int count)
{
    *results = (struct results){.of = xcalloc(count, sizeof *results->of)};
    for (int i = 0; i < count; i++)
        results->of[cross_table_add_entrant(&results->table)] =
            (struct figures){entrants[i].name, .lengths = xcalloc(count, sizeof(struct lengths))};
}

void results_clear(struct results *results)
{
    for (int i = 0; i < results->table.count; i++) {
        for (int opponent = 0; opponent < results->table.count; opponent++)
            free(results->of[i].lengths[opponent].moves);
        free(results->of[i].lengths);
    }
    free(results->of);
    cross_table_clear(&results->table);
}

static void add_length(struct lengths *lengths, int moves)
{
    int at = lengths->count++;

    lengths->moves = xrealloc(lengths->moves, lengths->count * sizeof *lengths->moves);
    for (; at > 0 && lengths->moves[at - 1] > moves; at--)
        lengths->moves[at] = lengths->moves[at - 1];
    lengths->moves[at] = moves;
}

double lengths_median(struct lengths lengths)
{
    int low = lengths.moves[(lengths.count - 1) / 2], high = lengths.moves[lengths.count / 2];

    return (low + high) / 2.0;
}

void results_add(struct results *results, const int seated[SEATS], const struct outcome *outcome)
{
    cross_table_add_result(&results->table, seated, outcome->result);
    for (int seat = 0; seat < SEATS; seat++) {
        struct figures *own = &results->of[seated[seat]];
        const struct think_times *times = &outcome->times[seat];
        add_length(&own->lengths[seated[1 - seat]], outcome->moves);
        own->forfeits += outcome->forfeited_by == seat;
        own->times.moves += times->moves;
        own->times.total_us += times->total_us;
        if (times->longest_us > own->times.longest_us)
            own->times.longest_us = times->longest_us;
    }
}

/* Wilson's interval. It takes no credit for draws, so with many of them it errs on the wide side.
 */
struct estimate tally_score(struct tally tally)
{
    double n = tally_matches(tally), z2 = Z_95 * Z_95;

    if (n == 0)
        return (struct estimate){0.5, 0, 1};
    double share = tally_points(tally) / n, centre = (share * n + z2 / 2) / (n + z2);
    double margin = Z_95 * sqrt(n * share * (1 - share) + z2 / 4) / (n + z2);
    return (struct estimate){share, fmax(centre - margin, 0), fmin(centre + margin, 1)};
}

/* Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting. */
static void invert(double *matrix, int size)
{
    for (int k = 0; k < size; k++) {
        double *pivot_row = &matrix[k * size], pivot = pivot_row[k];
        pivot_row[k] = 1;
        for (int j = 0; j < size; j++)
            pivot_row[j] /= pivot;
        for (int i = 0; i < size; i++) {
            double *row = &matrix[i * size], factor = row[k];
            if (i == k)
                continue;
            row[k] = 0;
            for (int j = 0; j < size; j++)
                row[j] -= factor * pivot_row[j];
        }
    }
}

/* The slope and curvature of the likelihood of the results, by the Bradley-Terry model. Each pair
 * that met is given one more draw, so that all wins do not make an infinite rating. */
static void measure(const struct results *results, const double *strengths, double *slope,
                    double *curvature)
{
    int count = results->table.count;

    for (int i = 0; i < count; i++) {
        double *row = &curvature[i * count], own = PULL;
        slope[i] = -PULL * strengths[i];
        for (int j = 0; j < count; j++) {
            struct tally tally = results->table.rows[i].against[j].tally;
            tally.draws += tally_matches(tally) > 0;
            double expected = 1 / (1 + exp(strengths[j] - strengths[i]));
            slope[i] += tally_points(tally) - tally_matches(tally) * expected;
            row[j] = -tally_matches(tally) * expected * (1 - expected);
            own -= row[j];
        }
        row[i] = own;
    }
}

void results_rate(struct results *results)
{
    int count = results->table.count;
    double *strengths = xcalloc(count, sizeof(double)), *slope = xcalloc(count, sizeof(double));
    double *covariance = xcalloc(count * count, sizeof(double));

    for (int step = 0; step < NEWTON_STEPS; step++) {
        measure(results, strengths, slope, covariance);
        invert(covariance, count);
        for (int i = 0; i < count; i++)
            for (int j = 0; j < count; j++)
                strengths[i] += covariance[i * count + j] * slope[j];
    }
    for (int i = 0; i < count; i++) {
        /* The variance of the mean rating is subtracted, since that mean is 0 by definition. */
        double variance = fmax(covariance[i * count + i] - 1 / (PULL * count), 0);
        double elo = ELO_PER_LOG_ODDS * strengths[i];
        double margin = ELO_PER_LOG_ODDS * Z_95 * sqrt(variance);
        results->of[i].elo = (struct estimate){elo, elo - margin, elo + margin};
    }
    free(covariance);
    free(slope);
    free(strengths);
}
