/* Each shortcut of the Laserwars player against brute force, on seeded random positions. */
#include "tests/unit/unit.h"

#include "client/bot/laserwars/fixed_depth.h"
#include "client/bot/laserwars/search.h"
#include "client/bot/laserwars/threats.h"
#include "tests/unit/bot/laserwars_brute.h"

#include <stdlib.h>

TEST(a_win_in_one_is_found_exactly_when_there_is_one)
{
    struct rng rng = rng_seeded(1);
    int wins = 0, total = 20000;

    for (int i = 0; i < total; i++) {
        struct lw_position position = random_position(&rng, i % 50 ? 9 : GRID_SIZE_MAX);
        struct lw_board board = position.board;
        struct lw_move win;
        bool found = lw_find_win(&position, position.mover, &win);
        assert_memory_equal(position.board.cells, board.cells, sizeof board.cells);
        assert_int_equal(found, brute_value(&board, position.mover, 1, 1) == 1);
        if (found) {
            assert_true(lw_check_move(&board, position.mover, win, NULL));
            assert_int_equal(lw_play(&board, position.mover, win, NULL), position.mover);
        }
        wins += found;
    }
    assert_in_range(wins, total / 10, total * 9 / 10);
}

static bool is_listed(const struct lw_moves *moves, struct lw_move move)
{
    for (int i = 0; i < moves->count; i++)
        if (lw_same_move(moves->list[i], move))
            return true;
    return false;
}

TEST(every_move_that_answers_a_threat_is_listed)
{
    struct rng rng = rng_seeded(2);
    struct lw_move legal[LW_MOVES_MAX], threat;
    struct lw_moves answers;

    for (int threats = 0; threats < 1000;) {
        struct lw_position position = random_position(&rng, 9), after;
        if (lw_find_win(&position, position.mover, &threat) ||
            !lw_find_win(&position, 1 - position.mover, &threat))
            continue;
        threats++;
        lw_list_answers(&position, threat, &answers);
        for (int i = 0; i < answers.count; i++)
            assert_true(lw_check_move(&position.board, position.mover, answers.list[i], NULL));
        for (int i = lw_legal_moves(&position.board, position.mover, legal); i-- > 0;) {
            if (is_listed(&answers, legal[i]))
                continue;
            int result = lw_advance(&position, legal[i], &after);
            assert_true(result == after.mover ||
                        (result == RESULT_NONE && lw_find_win(&after, after.mover, &threat)));
        }
    }
}

TEST(a_key_kept_up_move_by_move_is_the_key_made_afresh)
{
    struct rng rng = rng_seeded(3);
    struct lw_move moves[LW_MOVES_MAX];

    for (int i = 0; i < 300; i++) {
        struct lw_position position = random_position(&rng, 9), after;
        for (int m = lw_forcing_moves(&position.board, position.mover, moves); m-- > 0;) {
            lw_advance(&position, moves[m], &after);
            struct lw_position afresh = lw_position_of(&after.board, 1 - position.mover);
            assert_true(after.key == afresh.key && after.key != position.key);
            assert_true(after.has_bombs || !afresh.has_bombs);
        }
    }
}

static int value_of_move(const struct lw_position *position, struct lw_move move, int plies)
{
    struct lw_position after;
    int result = lw_advance(position, move, &after);

    assert_true(lw_check_move(&position->board, position->mover, move, NULL));
    return result == RESULT_NONE ? -brute_value(&after.board, after.mover, plies - 1, 1)
                                 : (result == position->mover) - (result == after.mover);
}

TEST(the_fixed_depth_player_does_as_well_as_a_full_search_of_its_depth)
{
    struct rng rng = rng_seeded(4);
    int seen[3] = {0};

    for (int i = 0; i < 1000; i++) {
        int plies = i % 20 ? 1 + i % 3 : 4;
        struct lw_position position = random_position(&rng, plies < 4 ? 6 : LW_SIZE_MIN);
        struct budget budget = budget_of_effort(INT64_MAX);
        int value = brute_value(&position.board, position.mover, plies, 1);
        assert_int_equal(lw_wins_within(&position, plies, &budget), value == 1);
        assert_int_equal(lw_loses_within(&position, plies, &budget), value == -1);
        assert_int_equal(
            value_of_move(&position, lw_fixed_depth_move(&position, plies, &budget, &rng), plies),
            value);
        seen[value + 1]++;
    }
    assert_true(seen[0] > 0 && seen[1] > 0 && seen[2] > 0);
}

TEST(with_no_budget_the_search_still_takes_a_win_and_allows_none)
{
    struct rng rng = rng_seeded(5);

    for (int i = 0; i < 500; i++) {
        struct lw_position position = random_position(&rng, 7);
        struct lw_search *search = lw_search_new(lw_built_in_network(), i);
        struct budget budget = budget_of_effort(0);
        struct lw_scored_move verdict = lw_search_run(search, &position, 100, &budget);
        assert_int_equal(value_of_move(&position, verdict.move, 2),
                         brute_value(&position.board, position.mover, 2, 1));
        free(search);
    }
}

TEST(a_forced_win_that_the_search_claims_is_real)
{
    struct rng rng = rng_seeded(6);
    int claims = 0;

    for (int i = 0; i < 1000; i++) {
        struct lw_position position = random_position(&rng, 6);
        struct lw_search *search = lw_search_new(lw_built_in_network(), i);
        struct budget budget = budget_of_effort(300);
        struct lw_scored_move verdict = lw_search_run(search, &position, 100, &budget);
        if (verdict.score == LW_WIN - 2) {
            assert_int_equal(value_of_move(&position, verdict.move, 3), 1);
            claims++;
        }
        free(search);
    }
    assert_true(claims >= 5);
}

RUN_TESTS(cmocka_unit_test(a_win_in_one_is_found_exactly_when_there_is_one),
          cmocka_unit_test(every_move_that_answers_a_threat_is_listed),
          cmocka_unit_test(a_key_kept_up_move_by_move_is_the_key_made_afresh),
          cmocka_unit_test(the_fixed_depth_player_does_as_well_as_a_full_search_of_its_depth),
          cmocka_unit_test(with_no_budget_the_search_still_takes_a_win_and_allows_none),
          cmocka_unit_test(a_forced_win_that_the_search_claims_is_real))
