/* The parts behind the network levels: charts, features, the network and the reading of habits. */
#include "tests/unit/unit.h"

#include "tests/unit/bot/blindsearch_sea.h"

#include <math.h>

static bool is_whole_in_a_sample(const struct bs_belief *belief)
{
    return bs_belief_sonar(belief).fleets < BS_SAMPLE_MAX;
}

static void assert_chart_is_sonar(const struct bs_chart *chart, const struct bs_belief *belief)
{
    struct bs_sonar sonar = bs_belief_sonar(belief);

    for (int ship = 0; ship < BS_SHIPS; ship++)
        for (int square = 0; square < BS_SQUARES; square++)
            assert_float_equal(chart->sums.at[ship][square],
                               (float)sonar.ship[ship][square] / sonar.fleets, 1e-4);
    assert_float_equal(chart->sums.entropy, logf(sonar.fleets), 1e-3);
}

TEST(what_a_move_is_foreseen_to_tell_is_what_the_deduction_learns)
{
    struct sea *sea = sea_new();
    struct rng rng = rng_seeded(1);
    int compared = 0;

    for (int seed = 0; seed < 4; seed++) {
        for (sea_start(sea, "random", "random", seed); !sea_is_over(sea);) {
            struct bs_position position = sea_position(sea, sea->turn);
            const struct bs_belief *belief = &sea->known.beliefs[sea->turn];
            struct bs_move move = sea_choose(sea, 0).move;
            bool whole = is_whole_in_a_sample(belief);
            struct bs_sample sample;
            struct bs_chart foreseen;
            bs_sample_own(&sample, &position, &rng);
            bs_chart_after(&foreseen, &sample, &position.own, move);
            sea_play(sea, move);
            if (whole)
                assert_chart_is_sonar(&foreseen, belief);
            compared += whole;
        }
    }
    assert_in_range(compared, 100, 800);
    free(sea);
}

static union bs_inputs features_of(const char *own, const char *enemy)
{
    struct sea *sea = sea_new();
    union bs_inputs inputs;

    sea_start(sea, "hard", "hard", 1);
    sea_reveal(sea, 0, own);
    sea_reveal(sea, 1, enemy);
    struct bs_position position = sea_position(sea, 0);
    bs_describe_position(&inputs, &position, &sea->players[0].rng);
    free(sea);
    return inputs;
}

TEST(turning_or_mirroring_the_sea_changes_no_feature)
{
    union bs_inputs plain = features_of("A26 C35 E51", "B14 D22 D54");
    union bs_inputs mirrored = features_of("E26 C35 A51", "D14 B22 B54");
    union bs_inputs turned = features_of("D16 C35 A51", "E24 D42 A44");

    assert_float_equal(plain.named.own[BS_BATTLESHIP].threat, 1, 1e-6);
    for (int i = 0; i < BS_INPUTS; i++) {
        assert_float_equal(plain.all[i], mirrored.all[i], 1e-6);
        assert_float_equal(plain.all[i], turned.all[i], 1e-6);
    }
}

TEST(a_judgement_does_not_depend_on_the_one_before)
{
    union bs_inputs ahead = features_of("A16 B15 C14", "-- -- E52");
    union bs_inputs behind = features_of("-- -- E52", "A16 B15 C14");
    struct sea *sea = sea_new();
    struct bs_activations activations;

    bs_activations_start(&activations, &sea->model.parts.network);
    float worth = bs_evaluate(&activations, &ahead);
    assert_true(worth > 0.7);
    assert_true(bs_evaluate(&activations, &behind) < -0.5);
    assert_float_equal(bs_evaluate(&activations, &ahead), worth, 1e-4);
    free(sea);
}

TEST(an_enemy_that_lets_a_sure_hit_go_by_is_probably_out_of_reach)
{
    struct sea *sea = sea_new();
    struct bs_sample sample;
    struct bs_chart by_deduction, by_habits;
    struct rng rng = rng_seeded(1);
    const int corner = 0;

    sea_start(sea, "best", "greedy", 1);
    sea_reveal(sea, 0, "A16 -- --");
    sea->state.fleets[1] = (struct bs_fleet){{24, 22, 14}, {6, 5, 4}};
    for (int i = 0; i < 3; i++) {
        sea->turn = 1;
        sea_act(sea, "fire destroyer E4 1");
    }
    bs_sample_draw(&sample, &sea->known, 1, NULL, &rng);
    bs_chart_draw(&by_deduction, &sample);
    bs_sample_draw(&sample, &sea->known, 1, &sea->players[0].suspicion, &rng);
    bs_chart_draw(&by_habits, &sample);
    assert_true(by_habits.threat[corner] < by_deduction.threat[corner] / 2);
    free(sea);
}

static float suspicion_of_greed(const char *opponent)
{
    enum { MATCHES = 6 };
    struct sea *sea = sea_new();
    float sum = 0;

    for (int seed = 0; seed < MATCHES; seed++) {
        sea_start(sea, "best", opponent, seed);
        for (int move = 0; move < 14 && !sea_is_over(sea); move++)
            sea_play(sea, sea_choose(sea, 0).move);
        sum += sea->players[0].suspicion.style[BS_GREEDY];
    }
    free(sea);
    return sum / MATCHES;
}

TEST(a_greedy_opponent_is_told_from_others)
{
    assert_true(suspicion_of_greed("greedy") > 0.6);
    assert_true(suspicion_of_greed("hard") < 0.3);
    assert_true(suspicion_of_greed("random") < 0.3);
}

RUN_TESTS(cmocka_unit_test(what_a_move_is_foreseen_to_tell_is_what_the_deduction_learns),
          cmocka_unit_test(turning_or_mirroring_the_sea_changes_no_feature),
          cmocka_unit_test(a_judgement_does_not_depend_on_the_one_before),
          cmocka_unit_test(an_enemy_that_lets_a_sure_hit_go_by_is_probably_out_of_reach),
          cmocka_unit_test(a_greedy_opponent_is_told_from_others))
