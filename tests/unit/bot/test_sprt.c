#include "tests/unit/unit.h"

#include "client/bot/arena/sprt.h"
#include "common/rng.h"

#include <math.h>
#include <stdlib.h>

/* `alike` is the share of rounds that the start decides, so that each wins one match. */
struct world {
    double draws, alike;
};

static int play_round(struct world world, int elo, struct rng *rng)
{
    double mean = 1 / (1 + pow(10, -elo / 400.0));
    double wins = (mean - world.alike / 2) / (1 - world.alike) - world.draws / 2;
    int half_points = 0;

    if (rng_fraction(rng) < world.alike)
        return 2;
    for (int match = 0; match < 2; match++) {
        double roll = rng_fraction(rng);
        half_points += roll < wins ? 2 : roll < wins + world.draws;
    }
    return half_points;
}

/* The share of wrong verdicts while one hypothesis is true. */
static double error_rate(struct sprt start, enum sprt_verdict truth, struct world world, int runs)
{
    struct rng rng = rng_seeded(1 + truth);
    int wrong = 0, rounds = 0;

    for (int run = 0; run < runs; run++) {
        struct sprt sprt = start;
        enum sprt_verdict verdict;
        for (; (verdict = sprt_verdict(&sprt)) == SPRT_UNDECIDED; rounds++)
            sprt.rounds[play_round(world, start.elo[truth], &rng)]++;
        wrong += verdict != truth;
    }
    print_message("draws %.1f, alike %.1f, %+d Elo: %.1f%% wrong, %d matches\n", world.draws,
                  world.alike, start.elo[truth], 100.0 * wrong / runs, 2 * rounds / runs);
    return (double)wrong / runs;
}

/* Within three standard errors. It may be a fifth under, since a run oversteps its bound. */
static void check_rate(double measured, double stated, int runs)
{
    double margin = 3 * sqrt(stated * (1 - stated) / runs);

    assert_true(measured < stated + margin);
    assert_true(measured > 0.8 * stated - margin);
}

/* SPRT_RUNS gives the longer measurement of docs/figures.md. */
TEST(both_error_rates_are_as_stated)
{
    static const struct {
        struct world world;
        struct sprt sprt;
    } cases[] = {
        {{0, 0}, {{-20, 20}, 0.05, 0.05}},
        {{0.6, 0}, {{-20, 20}, 0.05, 0.05}},
        {{0.2, 0.5}, {{-20, 20}, 0.05, 0.05}},
        {{0.3, 0.2}, {{0, 50}, 0.02, 0.2}},
    };
    const char *asked = getenv("SPRT_RUNS");
    int runs = asked ? (int)strtol(asked, NULL, 10) : 800;

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        check_rate(error_rate(cases[i].sprt, SPRT_H0, cases[i].world, runs), cases[i].sprt.alpha,
                   runs);
        check_rate(error_rate(cases[i].sprt, SPRT_H1, cases[i].world, runs), cases[i].sprt.beta,
                   runs);
    }
}

/* With only whole rounds won or lost it is Wald's test of a coin, where each win beyond the losses
 * adds the log of the odds. */
TEST(the_ratio_of_a_coin_is_as_worked_by_hand)
{
    struct sprt sprt = SPRT_USUAL;

    sprt.rounds[0] = 40;
    sprt.rounds[4] = 60;
    assert_float_equal(sprt_llr(&sprt), 20 * log(10) * 20 / 400, 1e-3);
}

RUN_TESTS(cmocka_unit_test(both_error_rates_are_as_stated),
          cmocka_unit_test(the_ratio_of_a_coin_is_as_worked_by_hand))
