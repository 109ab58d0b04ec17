/* How each level plays, with fixed seeds and counted effort. */
#include "tests/unit/unit.h"

#include "client/bot/blindsearch/greedy.h"
#include "common/games/blindsearch/wire.h"
#include "tests/unit/bot/blindsearch_sea.h"

enum { EFFORT = 2000, SEEDS = 4 };

/* Seat 0 is to move, and both fleets are known to both. */
static struct sea *in_the_open(const char *level, const char *own, const char *enemy, int seed)
{
    struct sea *sea = sea_new();

    sea_start(sea, level, "greedy", seed);
    sea_reveal(sea, 0, own);
    sea_reveal(sea, 1, enemy);
    return sea;
}

static void assert_plays(const char *level, const char *own, const char *enemy, const char *part)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        struct sea *sea = in_the_open(level, own, enemy, seed);
        struct action action = bs_move_text(sea_choose(sea, EFFORT).move);
        free(sea);
        assert_contains(action.text, part);
    }
}

static int percent_against(const char *level, const char *opponent, int matches)
{
    struct sea *sea = sea_new();
    int half_points = 0;

    for (int match = 0; match < matches; match++) {
        int seat = match % SEATS;
        sea_start(sea, seat ? opponent : level, seat ? level : opponent, match);
        while (!sea_is_over(sea))
            sea_play(sea, sea_choose(sea, 0).move);
        enum result result = bs_result(&sea->state);
        half_points += result == RESULT_NONE ? 1 : 2 * ((int)result == seat);
    }
    free(sea);
    return 50 * half_points / matches;
}

TEST(each_level_beats_random)
{
    for (const struct game_level *level = blindsearch_game.levels + 1; level->name; level++)
        assert_in_range(percent_against(level->name, "random", 6), 80, 100);
}

TEST(greedy_beats_easy_and_loses_to_best)
{
    assert_in_range(percent_against("greedy", "easy", 40), 65, 100);
    assert_in_range(percent_against("best", "greedy", 40), 80, 100);
}

TEST(greedy_fires_for_the_most_damage_at_full_power)
{
    assert_plays("greedy", "B26 D45 E14", "E56 A15 --", "fire battleship A1 3");
    assert_plays("greedy", "B26 D45 E14", "E56 A11 --", "fire cruiser E5 2");
    assert_plays("greedy", "B26 -- --", "-- -- C31", "fire battleship C3 3");
}

TEST(greedy_closes_in_when_nothing_can_be_in_reach)
{
    assert_plays("greedy", "A16 -- --", "E56 -- --", "move battleship B2");
}

TEST(easy_fires_again_where_it_hit_though_the_ship_has_sailed)
{
    struct sea *sea = in_the_open("easy", "B26 -- --", "C36 -- --", 1);

    sea_act(sea, "fire battleship C3 3");
    sea_act(sea, "move battleship D4");
    assert_string_equal(bs_move_text(sea_choose(sea, 0).move).text, "fire battleship C3 3");
    free(sea);
}

TEST(no_network_level_passes_up_a_certain_win)
{
    assert_plays("medium", "B26 D45 E14", "-- C12 --", "fire battleship C1");
    assert_plays("hard", "-- -- C31", "D41 -- --", "fire destroyer D4 1");
    assert_plays("best", "B26 D45 E14", "-- -- A13", "fire battleship A1 3");
}

TEST(best_first_sinks_the_ship_that_could_sink_it)
{
    assert_plays("best", "C33 -- --", "B23 -- D41", "fire battleship B2 3");
}

TEST(best_leaves_a_duel_that_it_would_lose)
{
    assert_plays("best", "E56 C33 --", "B26 -- --", "move cruiser");
}

TEST(best_does_not_sail_into_a_fatal_shot)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        struct sea *sea = in_the_open("best", "A33 -- --", "C33 -- --", seed);
        sea_play(sea, sea_choose(sea, EFFORT).move);
        assert_int_equal(bs_distance(sea->state.fleets[0].at[0], sea->state.fleets[1].at[0]), 2);
        free(sea);
    }
}

static struct bs_move run_away(const struct bs_state *state, struct rng *rng)
{
    struct bs_move moves[BS_MOVES_MAX];
    struct bs_choice choice = {.rng = rng};

    for (int i = bs_legal_moves(&state->fleets[1], moves) - 1; i >= 0; i--) {
        int nearest = BS_SIZE;
        for (bs_squares left = bs_occupied(&state->fleets[0]); left;) {
            int distance = bs_distance(moves[i].square, bs_take(&left));
            nearest = distance < nearest ? distance : nearest;
        }
        if (!moves[i].power)
            bs_choice_offer(&choice, moves[i], nearest);
    }
    return choice.move;
}

TEST(best_hunts_down_a_runner)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        struct sea *sea = in_the_open("best", "A16 A25 --", "-- -- E44", seed);
        struct rng rng = rng_seeded(seed);
        while (!sea_is_over(sea))
            sea_play(sea, sea->turn ? run_away(&sea->state, &rng) : sea_choose(sea, EFFORT).move);
        assert_int_equal(bs_result(&sea->state), RESULT_SEAT_0);
        assert_in_range(sea->known.moves_left, 140, 200);
        free(sea);
    }
}

TEST(best_opens_in_many_ways_with_the_same_fleet)
{
    struct sea *sea = sea_new();
    bs_squares squares = 0;

    for (int seed = 0; seed < 20; seed++) {
        sea_start(sea, "best", "best", seed);
        sea->state.fleets[0] = (struct bs_fleet){{6, 13, 21}, {6, 5, 4}};
        squares |= bs_bit(sea_choose(sea, EFFORT).move.square);
    }
    assert_in_range(__builtin_popcount(squares), 3, BS_SQUARES);
    free(sea);
}

RUN_TESTS(cmocka_unit_test(each_level_beats_random),
          cmocka_unit_test(greedy_beats_easy_and_loses_to_best),
          cmocka_unit_test(greedy_fires_for_the_most_damage_at_full_power),
          cmocka_unit_test(greedy_closes_in_when_nothing_can_be_in_reach),
          cmocka_unit_test(easy_fires_again_where_it_hit_though_the_ship_has_sailed),
          cmocka_unit_test(no_network_level_passes_up_a_certain_win),
          cmocka_unit_test(best_first_sinks_the_ship_that_could_sink_it),
          cmocka_unit_test(best_leaves_a_duel_that_it_would_lose),
          cmocka_unit_test(best_does_not_sail_into_a_fatal_shot),
          cmocka_unit_test(best_hunts_down_a_runner),
          cmocka_unit_test(best_opens_in_many_ways_with_the_same_fleet))
