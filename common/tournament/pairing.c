#include "common/tournament/pairing.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

static int times_met(const struct cross_table *table, int a, int b)
{
    return table->rows[a].against[b].pairings;
}

static bool is_repeat(const struct cross_table *table, int a, int b)
{
    return table->rows[a].last_opponent == b || table->rows[b].last_opponent == a;
}

int pairing_owed(const struct cross_table *table, struct round_robin plan, int a, int b)
{
    bool meet = a != b && (plan.opponents != OPPONENTS_GAUNTLET || a == 0 || b == 0) &&
                (plan.opponents != OPPONENTS_LADDER || abs(a - b) == 1);

    return meet ? plan.games - times_met(table, a, b) : 0;
}

/* Along any entrant's row of the table the first seat alternates, whoever enters later. */
void pairing_seats(const struct cross_table *table, int a, int b, int seated[SEATS])
{
    int seat_of_a = (a + b + (a < b) + times_met(table, a, b)) % SEATS;

    seated[seat_of_a] = a;
    seated[1 - seat_of_a] = b;
}

/* Lower is sooner: by the pair's meetings, then fresh opponents, then those who have played least.
 */
static int64_t priority(const struct cross_table *table, int a, int b)
{
    return ((int64_t)(2 * times_met(table, a, b) + is_repeat(table, a, b)) << 32) +
           table->rows[a].total.pairings + table->rows[b].total.pairings;
}

bool pairing_round_robin(const struct cross_table *table, struct round_robin plan, const int *ready,
                         int count, int seated[SEATS])
{
    int64_t best = INT64_MAX;

    for (const int *a = ready; a < ready + count; a++) {
        for (const int *b = a + 1; b < ready + count; b++) {
            if (pairing_owed(table, plan, *a, *b) > 0 && priority(table, *a, *b) < best) {
                best = priority(table, *a, *b);
                pairing_seats(table, *a, *b, seated);
            }
        }
    }
    return best < INT64_MAX;
}

static int excess_of_firsts(const struct cross_table *table, int entrant)
{
    return 2 * table->rows[entrant].total.firsts - table->rows[entrant].total.pairings;
}

/* Seat 0 goes to whoever has been shorter of it. */
static void seat_timed(const struct cross_table *table, int a, int b, int seated[SEATS])
{
    int excess = excess_of_firsts(table, a) - excess_of_firsts(table, b);

    pairing_seats(table, a, b, seated);
    if (excess) {
        seated[0] = excess < 0 ? a : b;
        seated[1] = excess < 0 ? b : a;
    }
}

static int take(int *queue, int *count, int at)
{
    int entrant = queue[at];

    memmove(queue + at, queue + at + 1, (size_t)(--*count - at) * sizeof *queue);
    return entrant;
}

/* Best first, except that the one to sit out comes last. The caller frees it. */
static int *queue_by_standing(const struct cross_table *table, const int *ready, int count)
{
    struct placing *placings = xcalloc(count, sizeof *placings);
    bool *left_out = xcalloc(table->count, sizeof *left_out);
    int *queue = xcalloc(count, sizeof *queue), busiest = 0;

    for (int i = 0; i < table->count; i++)
        left_out[i] = true;
    for (int i = 0; i < count; i++)
        left_out[ready[i]] = false;
    standings_rank(table, left_out, placings);
    for (int i = 0; i < count; i++) {
        queue[i] = placings[i].entrant;
        if (table->rows[queue[i]].total.pairings >= table->rows[queue[busiest]].total.pairings)
            busiest = i;
    }
    if (count % 2) {
        int sitter = take(queue, &count, busiest);
        queue[count] = sitter;
    }
    free(left_out);
    free(placings);
    return queue;
}

/* For two who are left with only each other: splits the lowest pair that can take them both. */
static bool pair_by_exchange(const struct cross_table *table, int a, int b, int pairs[][SEATS],
                             int made)
{
    for (int i = made - 1; i >= 0; i--) {
        for (int seat = 0; seat < SEATS; seat++) {
            int for_a = pairs[i][seat], for_b = pairs[i][1 - seat];
            if (is_repeat(table, a, for_a) || is_repeat(table, b, for_b))
                continue;
            seat_timed(table, a, for_a, pairs[i]);
            seat_timed(table, b, for_b, pairs[made]);
            return true;
        }
    }
    return false;
}

/* Adds to the `made` pairs, and returns their new number. The queue keeps those left over. */
static int pair_from_top(const struct cross_table *table, int *queue, int *count,
                         int pairs[][SEATS], int made)
{
    for (int top = 0; top < *count - 1;) {
        int next = top + 1;
        while (next < *count && is_repeat(table, queue[top], queue[next]))
            next++;
        if (next == *count) {
            top++;
            continue;
        }
        int opponent = take(queue, count, next);
        seat_timed(table, take(queue, count, top), opponent, pairs[made++]);
    }
    if (*count != 2 || !pair_by_exchange(table, queue[0], queue[1], pairs, made))
        return made;
    *count = 0;
    return made + 1;
}

int pairing_timed(const struct cross_table *table, const int *ready, int count, bool others_coming,
                  int pairs[][SEATS])
{
    if (count < 2)
        return 0;
    if (count == 2 && !others_coming) {
        seat_timed(table, ready[0], ready[1], pairs[0]);
        return 1;
    }

    int *queue = queue_by_standing(table, ready, count), left = count - count % 2;
    int made = pair_from_top(table, queue, &left, pairs, 0);
    if (count % 2) {
        queue[left++] = queue[count - 1];
        made = pair_from_top(table, queue, &left, pairs, made);
    }
    free(queue);
    return made;
}
