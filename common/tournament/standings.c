#include "common/tournament/standings.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

const char *const tie_break_names[TIE_BREAKS + 1] = {"head_to_head", "sonneborn_berger", "wins"};

static void grow(struct cross_table *table)
{
    int old = table->room;

    table->room = old ? 2 * old : 8;
    table->rows = xrealloc(table->rows, table->room * sizeof *table->rows);
    for (struct cross_row *row = table->rows; row < table->rows + table->count; row++) {
        row->against = xrealloc(row->against, table->room * sizeof *row->against);
        memset(row->against + old, 0, (table->room - old) * sizeof *row->against);
    }
}

int cross_table_add_entrant(struct cross_table *table)
{
    if (table->count == table->room)
        grow(table);
    table->rows[table->count] = (struct cross_row){
        .against = xcalloc(table->room, sizeof(struct meetings)), .last_opponent = NO_ENTRANT};
    return table->count++;
}

void cross_table_clear(struct cross_table *table)
{
    for (int i = 0; i < table->count; i++)
        free(table->rows[i].against);
    free(table->rows);
    *table = (struct cross_table){0};
}

static void count_pairing(struct meetings *meetings, int seat)
{
    meetings->pairings++;
    meetings->firsts += seat == 0;
}

void cross_table_add_pairing(struct cross_table *table, const int seated[SEATS])
{
    for (int seat = 0; seat < SEATS; seat++) {
        struct cross_row *row = &table->rows[seated[seat]];
        row->last_opponent = seated[1 - seat];
        count_pairing(&row->total, seat);
        count_pairing(&row->against[seated[1 - seat]], seat);
    }
}

static void count_result(struct tally *tally, enum result result, int seat)
{
    tally->wins += (int)result == seat;
    tally->draws += result == RESULT_DRAW;
    tally->losses += (int)result == 1 - seat;
}

void cross_table_add_result(struct cross_table *table, const int seated[SEATS], enum result result)
{
    for (int seat = 0; seat < SEATS; seat++) {
        struct cross_row *row = &table->rows[seated[seat]];
        count_result(&row->total.tally, result, seat);
        count_result(&row->against[seated[1 - seat]].tally, result, seat);
    }
}

int tally_matches(struct tally tally)
{
    return tally.wins + tally.draws + tally.losses;
}

double tally_points(struct tally tally)
{
    return tally.wins + tally.draws / 2.0;
}

/* Every figure is a whole number of quarters, so comparing them is exact. */
static struct placing placing_of(const struct cross_table *table, const double *points, int entrant)
{
    const struct cross_row *row = &table->rows[entrant];
    double head_to_head = 0, sonneborn_berger = 0;

    for (int other = 0; other < table->count; other++) {
        double won = tally_points(row->against[other].tally);
        head_to_head += points[other] == points[entrant] ? won : 0;
        sonneborn_berger += won * points[other];
    }
    return (struct placing){entrant, .points = points[entrant],
                            .tie_breaks = {[TIE_HEAD_TO_HEAD] = head_to_head,
                                           [TIE_SONNEBORN_BERGER] = sonneborn_berger,
                                           [TIE_WINS] = row->total.tally.wins}};
}

static int compare_merit(const struct placing *a, const struct placing *b)
{
    double lead = a->points - b->points;

    for (int i = 0; i < TIE_BREAKS && lead == 0; i++)
        lead = a->tie_breaks[i] - b->tie_breaks[i];
    return (lead < 0) - (lead > 0);
}

static int compare_placings(const void *first, const void *second)
{
    const struct placing *a = first, *b = second;
    int order = compare_merit(a, b);

    return order ? order : a->entrant - b->entrant;
}

int standings_rank(const struct cross_table *table, const bool *left_out, struct placing *placings)
{
    double *points = xcalloc(table->count + 1, sizeof *points);
    int count = 0;

    for (int i = 0; i < table->count; i++)
        points[i] = tally_points(table->rows[i].total.tally);
    for (int i = 0; i < table->count; i++)
        if (!left_out || !left_out[i])
            placings[count++] = placing_of(table, points, i);
    free(points);
    qsort(placings, count, sizeof *placings, compare_placings);
    for (int i = 0; i < count; i++)
        placings[i].rank =
            i > 0 && !compare_merit(&placings[i - 1], &placings[i]) ? placings[i - 1].rank : i + 1;
    return count;
}
