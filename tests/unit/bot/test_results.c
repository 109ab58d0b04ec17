#include "tests/unit/unit.h"

#include "client/bot/arena/results.h"

#include <math.h>

static const struct entrant entrants[] = {{"a"}, {"b"}, {"c"}};

static void add(struct results *results, int first, int second, struct tally tally)
{
    for (int i = 0; i < tally_matches(tally); i++) {
        enum result result = i < tally.wins                 ? RESULT_SEAT_0
                             : i < tally.wins + tally.draws ? RESULT_DRAW
                                                            : RESULT_SEAT_1;
        results_add(results, (int[]){first, second}, &(struct outcome){result, NO_SEAT});
    }
}

TEST(a_score_has_wilsons_interval)
{
    struct estimate score = tally_score((struct tally){70, 20, 10});

    assert_float_equal(score.value, 0.8, 1e-6);
    assert_float_equal(score.low, 0.7112, 1e-4);
    assert_float_equal(score.high, 0.8666, 1e-4);
}

/* With the one added draw the odds are 3 to 1, or 190.8 Elo. Its standard error is
 * 173.7 / sqrt(102 * 3/16) = 39.7, and each rating takes half of both. */
TEST(two_ratings_are_as_worked_by_hand)
{
    struct results results;

    results_start(&results, entrants, 2);
    add(&results, 0, 1, (struct tally){76, 0, 25});
    results_rate(&results);
    assert_float_equal(results.of[0].elo.value, 95.4, 0.1);
    assert_float_equal(results.of[1].elo.value, -95.4, 0.1);
    assert_float_equal(results.of[0].elo.high, 95.4 + 38.9, 0.2);
    results_clear(&results);
}

TEST(all_wins_and_an_entrant_that_never_played_stay_finite)
{
    for (int played = 1; played <= 2; played++) {
        struct results results;
        results_start(&results, entrants, 3);
        for (int first = 0; first < played; first++)
            add(&results, first, first + 1, (struct tally){.wins = 50000});
        results_rate(&results);
        for (int i = 0; i < 3; i++)
            assert_true(isfinite(results.of[i].elo.low) && isfinite(results.of[i].elo.high));
        assert_true(results.of[0].elo.value > results.of[1].elo.value + 1500);
        results_clear(&results);
    }
}

TEST(a_pair_has_the_median_length_of_its_own_matches)
{
    static const int moves[] = {30, 4, 9, 12};
    static const double medians[] = {30, 17, 9, 10.5};
    struct results results;

    results_start(&results, entrants, 3);
    results_add(&results, (int[]){0, 2}, &(struct outcome){.moves = 400});
    for (int i = 0; i < 4; i++) {
        results_add(&results, (int[]){i % 2, 1 - i % 2}, &(struct outcome){.moves = moves[i]});
        assert_float_equal(lengths_median(results.of[0].lengths[1]), medians[i], 0);
    }
    results_clear(&results);
}

RUN_TESTS(cmocka_unit_test(a_pair_has_the_median_length_of_its_own_matches),
          cmocka_unit_test(a_score_has_wilsons_interval),
          cmocka_unit_test(two_ratings_are_as_worked_by_hand),
          cmocka_unit_test(all_wins_and_an_entrant_that_never_played_stay_finite))
