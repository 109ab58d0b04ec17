#include "tests/unit/unit.h"

#include "client/bot/arena/standings.h"

#include <math.h>

static const struct entrant entrants[] = {{"a"}, {"b"}, {"c"}};

static void add(struct standings *standings, int first, int second, struct tally tally)
{
    for (int i = 0; i < tally_matches(tally); i++) {
        enum result result = i < tally.wins                 ? RESULT_SEAT_0
                             : i < tally.wins + tally.draws ? RESULT_DRAW
                                                            : RESULT_SEAT_1;
        standings_add(standings, (int[]){first, second}, &(struct outcome){result, NO_SEAT});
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
    struct standings standings;

    standings_start(&standings, entrants, 2);
    add(&standings, 0, 1, (struct tally){76, 0, 25});
    standings_rate(&standings);
    assert_float_equal(standings.of[0].elo.value, 95.4, 0.1);
    assert_float_equal(standings.of[1].elo.value, -95.4, 0.1);
    assert_float_equal(standings.of[0].elo.high, 95.4 + 38.9, 0.2);
    standings_clear(&standings);
}

TEST(all_wins_and_an_entrant_that_never_played_stay_finite)
{
    for (int played = 1; played <= 2; played++) {
        struct standings standings;
        standings_start(&standings, entrants, 3);
        for (int first = 0; first < played; first++)
            add(&standings, first, first + 1, (struct tally){.wins = 50000});
        standings_rate(&standings);
        for (int i = 0; i < 3; i++)
            assert_true(isfinite(standings.of[i].elo.low) && isfinite(standings.of[i].elo.high));
        assert_true(standings.of[0].elo.value > standings.of[1].elo.value + 1500);
        standings_clear(&standings);
    }
}

TEST(a_pair_has_the_median_length_of_its_own_matches)
{
    static const int moves[] = {30, 4, 9, 12};
    static const double medians[] = {30, 17, 9, 10.5};
    struct standings standings;

    standings_start(&standings, entrants, 3);
    standings_add(&standings, (int[]){0, 2}, &(struct outcome){.moves = 400});
    for (int i = 0; i < 4; i++) {
        standings_add(&standings, (int[]){i % 2, 1 - i % 2}, &(struct outcome){.moves = moves[i]});
        assert_float_equal(lengths_median(standings.of[0].lengths[1]), medians[i], 0);
    }
    standings_clear(&standings);
}

RUN_TESTS(cmocka_unit_test(a_pair_has_the_median_length_of_its_own_matches),
          cmocka_unit_test(a_score_has_wilsons_interval),
          cmocka_unit_test(two_ratings_are_as_worked_by_hand),
          cmocka_unit_test(all_wins_and_an_entrant_that_never_played_stay_finite))
