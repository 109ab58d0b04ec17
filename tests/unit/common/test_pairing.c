#include "tests/unit/unit.h"

#include "common/tournament/pairing.h"

#include <stdio.h>

enum { MOST = 12, SEEDS = 300 };

/* Entrants who arrive late, come and go, and finish their matches in any order. */
struct club {
    struct cross_table table;
    struct rng rng;
    int running[MOST][SEATS], running_count;
    bool playing[MOST], withdrawn[MOST];
};

static void begin(struct club *club, const int seated[SEATS])
{
    assert_int_not_equal(seated[0], seated[1]);
    for (int seat = 0; seat < SEATS; seat++) {
        assert_false(club->playing[seated[seat]] || club->withdrawn[seated[seat]]);
        club->playing[seated[seat]] = true;
        club->running[club->running_count][seat] = seated[seat];
    }
    club->running_count++;
    cross_table_add_pairing(&club->table, seated);
}

static void end_one(struct club *club)
{
    int *seated = club->running[rng_below(&club->rng, club->running_count)];

    cross_table_add_result(&club->table, seated, rng_below(&club->rng, RESULT_NONE));
    club->playing[seated[0]] = club->playing[seated[1]] = false;
    memmove(seated, club->running[--club->running_count], sizeof *club->running);
}

static int list_ready(struct club *club, bool all_are_here, int *ready)
{
    int count = 0;

    for (int i = 0; i < club->table.count; i++)
        if (!club->playing[i] && !club->withdrawn[i] && (all_are_here || rng_below(&club->rng, 4)))
            ready[count++] = i;
    return count;
}

static void play_round_robin(struct club *club, struct round_robin plan, int size, bool one_leaves)
{
    int ready[MOST], seated[SEATS];

    for (int turn = 0;; turn++) {
        bool all_are_here = turn > 20 && club->table.count == size;
        if (club->table.count < size && rng_below(&club->rng, 2))
            cross_table_add_entrant(&club->table);
        if (one_leaves && turn == 15 && club->table.count)
            club->withdrawn[rng_below(&club->rng, club->table.count)] = true;
        if (club->running_count && rng_below(&club->rng, 2))
            end_one(club);
        if (pairing_round_robin(&club->table, plan, ready, list_ready(club, all_are_here, ready),
                                seated))
            begin(club, seated);
        else if (all_are_here && !club->running_count)
            return;
    }
}

static int seat_imbalance(struct meetings meetings)
{
    return abs(2 * meetings.firsts - meetings.pairings);
}

TEST(in_a_round_robin_all_meet_equally_often_in_balanced_seats)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        struct club club = {.rng = rng_seeded(seed)};
        struct round_robin plan = {1 + seed % 4};
        int size = 2 + rng_below(&club.rng, MOST - 1);
        bool one_leaves = seed % 3 == 0;

        play_round_robin(&club, plan, size, one_leaves);
        for (int a = 0; a < size; a++) {
            const struct cross_row *row = &club.table.rows[a];
            assert_int_equal(tally_matches(row->total.tally), row->total.pairings);
            assert_true(one_leaves || seat_imbalance(row->total) <= 1);
            for (int b = 0; b < size; b++) {
                bool stayed = !club.withdrawn[a] && !club.withdrawn[b];
                assert_in_range(row->against[b].pairings, stayed && a != b ? plan.games : 0,
                                a != b ? plan.games : 0);
                assert_true(seat_imbalance(row->against[b]) <= 1);
                assert_int_equal(row->against[b].tally.wins,
                                 club.table.rows[b].against[a].tally.losses);
            }
        }
        cross_table_clear(&club.table);
    }
}

TEST(a_gauntlet_and_a_ladder_have_only_their_pairs)
{
    for (enum opponents kind = OPPONENTS_GAUNTLET; kind <= OPPONENTS_LADDER; kind++) {
        struct club club = {.rng = rng_seeded(kind)};

        play_round_robin(&club, (struct round_robin){2, kind}, 5, false);
        for (int a = 0; a < 5; a++)
            for (int b = a + 1; b < 5; b++)
                assert_int_equal(club.table.rows[a].against[b].pairings,
                                 2 * (kind == OPPONENTS_GAUNTLET ? a == 0 : b == a + 1));
        cross_table_clear(&club.table);
    }
}

static bool is_repeat(const struct cross_table *table, int a, int b)
{
    return table->rows[a].last_opponent == b || table->rows[b].last_opponent == a;
}

static void play_timed_round(struct club *club, bool all_are_here)
{
    int ready[MOST], pairs[MOST / 2][SEATS], count = list_ready(club, all_are_here, ready);
    int made = pairing_timed(&club->table, ready, count, count < club->table.count, pairs);

    for (int i = 0; i < made; i++)
        assert_true(club->table.count == 2 || !is_repeat(&club->table, pairs[i][0], pairs[i][1]));
    assert_true(made > 0 || count < 2 || (count == 2 && club->table.count > 2));
    for (int i = 0; i < made; i++)
        begin(club, pairs[i]);
    for (const int *a = ready; a < ready + count; a++)
        for (const int *b = a + 1; b < ready + count; b++)
            assert_true(club->playing[*a] || club->playing[*b] || is_repeat(&club->table, *a, *b));
}

TEST(a_timed_one_leaves_no_fresh_pair_idle_and_repeats_none_needlessly)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        struct club club = {.rng = rng_seeded(seed)};
        int size = 2 + seed % (MOST - 1);

        for (int turn = 0; turn < 100; turn++) {
            if (club.table.count < size && rng_below(&club.rng, 3) == 0)
                cross_table_add_entrant(&club.table);
            while (club.running_count && rng_below(&club.rng, 3))
                end_one(&club);
            play_timed_round(&club, false);
        }
        cross_table_clear(&club.table);
    }
}

TEST(in_a_timed_one_the_odd_one_out_and_the_first_seat_go_round)
{
    enum { ROUNDS = 30 };

    for (int seed = 0; seed < SEEDS; seed++) {
        struct club club = {.rng = rng_seeded(seed)};
        int size = 2 + seed % (MOST - 1), fair_share = ROUNDS * (size - size % 2) / size;

        while (club.table.count < size)
            cross_table_add_entrant(&club.table);
        for (int round = 0; round < ROUNDS; round++) {
            play_timed_round(&club, true);
            assert_int_equal(club.running_count, size / 2);
            while (club.running_count)
                end_one(&club);
        }
        for (int i = 0; i < size; i++) {
            assert_in_range(club.table.rows[i].total.pairings, fair_share, fair_share + 1);
            assert_in_range(seat_imbalance(club.table.rows[i].total), 0, 4);
        }
        cross_table_clear(&club.table);
    }
}

/* Each result is three characters: "0>1" for a win of entrant 0, and "0=1" for a draw. */
static struct cross_table table_of(int size, const char *results)
{
    struct cross_table table = {0};

    while (table.count < size)
        cross_table_add_entrant(&table);
    for (const char *at = results; at < results + strlen(results); at += at[3] ? 4 : 3) {
        const int seated[SEATS] = {at[0] - '0', at[2] - '0'};
        cross_table_add_pairing(&table, seated);
        cross_table_add_result(&table, seated, at[1] == '>' ? RESULT_SEAT_0 : RESULT_DRAW);
    }
    return table;
}

TEST(a_timed_one_pairs_neighbours_in_the_standings)
{
    struct cross_table table = table_of(5, "3>4 3>4 3>4 0>4 1>4 1>4 1>4 1>4");
    int pairs[2][SEATS];

    assert_int_equal(pairing_timed(&table, (int[]){0, 1, 2, 3}, 4, true, pairs), 2);
    assert_int_equal(pairs[0][0] * pairs[0][1], 1 * 3);
    assert_int_equal(pairs[1][0] + pairs[1][1], 0 + 2);
    cross_table_clear(&table);
}

/* Each place is its rank and its entrant. */
static void assert_order(int size, const char *results, const char *expected)
{
    struct cross_table table = table_of(size, results);
    struct placing placings[MOST];
    char order[64] = "";

    assert_int_equal(standings_rank(&table, NULL, placings), size);
    for (int i = 0; i < size; i++)
        snprintf(order + strlen(order), sizeof order - strlen(order), "%s%d:%d", i ? " " : "",
                 placings[i].rank, placings[i].entrant);
    assert_string_equal(order, expected);
    cross_table_clear(&table);
}

TEST(ties_are_broken_in_the_stated_order)
{
    assert_order(3, "2>0 2=1", "1:2 2:1 3:0");
    assert_order(4, "1>0 0>2 0>2 1>3 2>3 2=3",
                 "1:1 2:0 3:2 4:3"); /* head to head, though 0 has more SB */
    assert_order(4, "1>2 0>3 2=3 2=3 2>3 1>3 1>3 1>3 0>3 0>3 0>3", "1:1 2:0 3:2 4:3"); /* SB */
    assert_order(3, "0=2 0=2 1>2 2>1 2>1 2>1", "1:2 2:1 3:0");                         /* wins */
    assert_order(4, "0>1 1>2 2>0", "1:0 1:1 1:2 4:3");
}

RUN_TESTS(cmocka_unit_test(in_a_round_robin_all_meet_equally_often_in_balanced_seats),
          cmocka_unit_test(a_gauntlet_and_a_ladder_have_only_their_pairs),
          cmocka_unit_test(a_timed_one_leaves_no_fresh_pair_idle_and_repeats_none_needlessly),
          cmocka_unit_test(in_a_timed_one_the_odd_one_out_and_the_first_seat_go_round),
          cmocka_unit_test(a_timed_one_pairs_neighbours_in_the_standings),
          cmocka_unit_test(ties_are_broken_in_the_stated_order))
