/* The results as a table and as JSON, strongest first. */
#include "client/bot/arena/results.h"
#include "common/memory.h"
#include "common/text.h"

#include <math.h>
#include <stdlib.h>

/* With more pairs than this the table leaves them out, or they would push the ranking off screen.
 */
enum { PAIRS_PRINTED_MAX = 30 };

struct pair {
    const struct figures *first, *second;
    struct tally tally; /* the first's */
    double median_moves;
};

struct report {
    int pair_count;
    const struct figures **ranked;
    struct pair *pairs;
};

static int by_elo(const void *a, const void *b)
{
    const struct figures *first = *(const struct figures *const *)a;
    const struct figures *second = *(const struct figures *const *)b;
    long lead = lround(second->elo.value) - lround(first->elo.value);

    return lead ? (int)lead : (int)(first - second);
}

static const struct cross_row *row_of(const struct results *results, const struct figures *entrant)
{
    return &results->table.rows[entrant - results->of];
}

static struct report report_of(const struct results *results)
{
    int count = results->table.count;
    struct report report = {0, xcalloc(count, sizeof(const struct figures *)),
                            xcalloc(count * count, sizeof(struct pair))};

    for (int i = 0; i < count; i++)
        report.ranked[i] = &results->of[i];
    qsort(report.ranked, count, sizeof(const struct figures *), by_elo);
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
            ptrdiff_t opponent = report.ranked[j] - results->of;
            struct tally tally = row_of(results, report.ranked[i])->against[opponent].tally;
            if (tally_matches(tally) > 0)
                report.pairs[report.pair_count++] =
                    (struct pair){report.ranked[i], report.ranked[j], tally,
                                  lengths_median(report.ranked[i]->lengths[opponent])};
        }
    }
    return report;
}

static void report_clear(struct report *report)
{
    free(report->ranked);
    free(report->pairs);
}

static double mean_ms(const struct think_times *times)
{
    return times->moves ? (double)times->total_us / (double)times->moves / 1000 : 0;
}

static int points_in(const char *text)
{
    int count = 0;

    while (text_next(&text))
        count++;
    return count;
}

static void print_name(const char *name, int width, FILE *out)
{
    fprintf(out, "%s%*s", text_format("%s", name).text, width - points_in(name), "");
}

static void print_tally(struct tally tally, FILE *out)
{
    fprintf(out, "%5d %5d %6d %5.1f%%", tally.wins, tally.draws, tally.losses,
            100 * tally_score(tally).value);
}

static void print_pairs(const struct report *report, int width, FILE *out)
{
    fprintf(out, "\n%-*s%-*s wins draws losses  score  95%% interval     median moves\n", width,
            "entrant", width, "against");
    for (const struct pair *pair = report->pairs; pair < report->pairs + report->pair_count;
         pair++) {
        struct estimate score = tally_score(pair->tally);
        print_name(pair->first->name, width, out);
        print_name(pair->second->name, width, out);
        print_tally(pair->tally, out);
        fprintf(out, "  %-16s %12g\n",
                text_format("%.1f%% to %.1f%%", 100 * score.low, 100 * score.high).text,
                pair->median_moves);
    }
}

void results_print(const struct results *results, FILE *out)
{
    struct report report = report_of(results);
    int width = sizeof "entrant";

    for (int i = 0; i < results->table.count; i++)
        if (points_in(report.ranked[i]->name) >= width)
            width = points_in(report.ranked[i]->name) + 1;
    fprintf(out, "%-*s wins draws losses  score   Elo (95%%)  forfeits  mean ms  most ms\n", width,
            "entrant");
    for (int i = 0; i < results->table.count; i++) {
        const struct figures *row = report.ranked[i];
        print_name(row->name, width, out);
        print_tally(row_of(results, row)->total.tally, out);
        fprintf(out, " %5ld +/-%-4ld %7d %8.1f %8.1f\n", lround(row->elo.value),
                lround(row->elo.high - row->elo.value), row->forfeits, mean_ms(&row->times),
                (double)row->times.longest_us / 1000);
    }
    if (report.pair_count <= PAIRS_PRINTED_MAX)
        print_pairs(&report, width, out);
    report_clear(&report);
}

/* Takes over `object`. */
static json_t *with_tally(json_t *object, struct tally tally)
{
    struct estimate score = tally_score(tally);

    json_object_update_new(object, json_pack("{si si si sf s[ff]}", "wins", tally.wins, "draws",
                                             tally.draws, "losses", tally.losses, "score",
                                             score.value, "score_interval", score.low, score.high));
    return object;
}

static json_t *entrant_json(const struct results *results, const struct figures *row)
{
    json_t *entrant =
        with_tally(json_pack("{ss}", "name", row->name), row_of(results, row)->total.tally);

    json_object_update_new(
        entrant, json_pack("{si s[ii] si sf sf}", "elo", (int)lround(row->elo.value),
                           "elo_interval", (int)lround(row->elo.low), (int)lround(row->elo.high),
                           "forfeits", row->forfeits, "mean_ms", mean_ms(&row->times), "most_ms",
                           (double)row->times.longest_us / 1000));
    return entrant;
}

json_t *results_json(const struct results *results)
{
    struct report report = report_of(results);
    json_t *entrants = json_array(), *pairs = json_array();

    for (int i = 0; i < results->table.count; i++)
        json_array_append_new(entrants, entrant_json(results, report.ranked[i]));
    for (const struct pair *pair = report.pairs; pair < report.pairs + report.pair_count; pair++)
        json_array_append_new(
            pairs, with_tally(json_pack("{ss ss sf}", "name", pair->first->name, "against",
                                        pair->second->name, "median_moves", pair->median_moves),
                              pair->tally));
    report_clear(&report);
    return json_pack("{so so}", "entrants", entrants, "pairs", pairs);
}
