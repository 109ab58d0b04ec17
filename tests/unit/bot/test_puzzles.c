/* Both games' puzzles, played through the referee and checked by brute force. */
#include "tests/unit/unit.h"

#include "client/bot/strategy.h"
#include "common/games/blindsearch/wire.h"
#include "common/games/laserwars/wire.h"
#include "common/referee.h"
#include "proto/exercise.h"
#include "tests/unit/bot/blindsearch_brute.h"
#include "tests/unit/bot/laserwars_brute.h"

/* Adds to `events`, which may be NULL. */
static void play(struct referee *referee, const char *action, json_t *events)
{
    struct ply ply;
    struct why why;

    if (!referee_replay(referee, action, NULL, &ply, &why))
        fail_msg("'%s' is refused: %s", action, why.text);
    json_array_extend(events, ply.events);
    ply_clear(&ply);
}

static struct referee *after(const struct referee *referee, const char *action)
{
    struct referee *copy = referee_copy(referee);

    play(copy, action, NULL);
    return copy;
}

/* The referee at the learner's first move. */
static struct referee *set_up(const json_t *exercise, json_t *events)
{
    const struct game *game = game_find(json_text(exercise, "game"), NULL);
    json_auto_t *settings = settings_complete(game, json_object_get(exercise, "settings"), NULL);
    const json_t *setup = json_object_get(settings, "grid"), *action;
    struct referee *referee =
        referee_new(game, settings, true, setup ? setup : json_object_get(exercise, "setup"), NULL);
    size_t i;

    assert_non_null(referee);
    json_array_foreach (json_object_get(exercise, "history"), i, action)
        play(referee, json_string_value(action), events);
    assert_int_equal(referee_turn(referee), 0);
    return referee;
}

/* Has red won, or can it force that within so many plies? */
static bool red_wins(const struct referee *referee, const json_t *settings, int plies)
{
    json_auto_t *view = referee->game->view(referee->state, VIEW_LOG);
    int turn = referee_turn(referee);
    struct lw_board board;

    if (turn == NO_SEAT || plies < 1)
        return referee->result == RESULT_SEAT_0;
    assert_true(lw_board_read(view, settings, &board, NULL));
    return turn == 0 ? brute_value(&board, 0, plies, 1) == 1 : brute_value(&board, 1, plies, 0) < 0;
}

/* No quicker win after each reply means that the reply holds out as long as any could. */
static void check_answers(const struct referee *referee, const json_t *settings, const json_t *step,
                          int moves)
{
    const json_t *answers = json_object_get(step, "answers");
    struct action actions[LEGAL_MAX];
    int count = referee->game->legal(referee->state, 0, actions), wins = 0;

    assert_false(red_wins(referee, settings, 2 * moves - 3));
    for (int i = 0; i < count; i++) {
        const json_t *answer = json_object_get(answers, actions[i].text);
        struct referee *next = after(referee, actions[i].text);
        assert_int_equal(answer != NULL, red_wins(next, settings, 2 * moves - 2));
        wins += answer != NULL;
        if (answer && moves > 1) {
            play(next, json_text(answer, "reply"), NULL);
            check_answers(next, settings, answer, moves - 1);
        } else if (answer) {
            assert_null(json_object_get(answer, "answers"));
        }
        free(next);
    }
    assert_true(wins > 0);
    assert_int_equal(wins, json_object_size(answers));
}

TEST(a_laserwars_puzzle_has_one_winning_move_and_a_whole_tree_of_answers)
{
    static const int counts[PUZZLE_MOVES_MAX + 1] = {0, 30, 20, 2};
    struct rng rng = rng_seeded(1);

    for (int moves = 1; moves <= PUZZLE_MOVES_MAX; moves++) {
        for (int i = 0; i < counts[moves]; i++) {
            json_auto_t *puzzle = strategy_of(&laserwars_game)->puzzle(moves, &rng);
            const json_t *exercise = json_object_get(puzzle, "exercise");
            const json_t *answers = json_object_get(exercise, "answers");
            json_t *settings = json_object_get(puzzle, "settings");
            json_object_set(settings, "grid", json_object_get(puzzle, "grid"));
            assert_true(json_equal(settings, json_object_get(exercise, "settings")));
            assert_int_equal(json_int(puzzle, "moves", 0), moves);
            assert_int_equal(json_object_size(answers), 1);
            assert_non_null(json_object_get(answers, json_text(puzzle, "solution")));

            struct referee *referee = set_up(exercise, NULL);
            check_answers(referee, settings, exercise, moves);
            free(referee);
        }
    }
}

static void check_sure_hit(const json_t *puzzle)
{
    static struct possible enemy;
    const json_t *exercise = json_object_get(puzzle, "exercise");
    const json_t *answers = json_object_get(exercise, "answers");
    json_auto_t *events = json_array();
    struct referee *referee = set_up(exercise, events);
    struct action actions[LEGAL_MAX];
    int count = referee->game->legal(referee->state, 0, actions), hits = 0;
    bs_squares sure = 0;

    possible_fleets(&enemy, 1, events);
    for (int square = 0; square < BS_SQUARES; square++)
        sure |= fleets_on(&enemy, bs_bit(square)) == enemy.count ? bs_bit(square) : 0;
    assert_int_equal(__builtin_popcount(sure), 1);
    for (int i = 0; i < count; i++) {
        struct bs_move move;
        assert_true(bs_move_parse(actions[i].text, &move, NULL));
        bool is_sure = move.power && bs_bit(move.square) == sure;
        assert_int_equal(json_object_get(answers, actions[i].text) != NULL, is_sure);
        hits += is_sure;
    }
    assert_int_equal(hits, json_object_size(answers));
    assert_non_null(json_object_get(answers, json_text(puzzle, "solution")));
    play(referee, json_text(puzzle, "solution"), events);
    assert_true(strategy_of(&blindsearch_game)
                    ->is_damage(json_array_get(events, json_array_size(events) - 1)));
    free(referee);
}

TEST(a_blindsearch_puzzle_has_one_sure_square_and_every_shot_at_it)
{
    struct rng rng = rng_seeded(1);

    for (int i = 0; i < 30; i++) {
        int moves = 1 + i % PUZZLE_MOVES_MAX;
        json_auto_t *puzzle = strategy_of(&blindsearch_game)->puzzle(moves, &rng);
        assert_int_equal(json_int(puzzle, "moves", 0), moves);
        check_sure_hit(puzzle);
    }
}

TEST(the_same_seed_gives_the_same_puzzles_and_the_next_one_differs)
{
    for (const struct game *const *game = games; *game; game++) {
        struct rng rng = rng_seeded(7), twin = rng;
        json_auto_t *first = strategy_of(*game)->puzzle(2, &rng),
                    *second = strategy_of(*game)->puzzle(2, &rng),
                    *again = strategy_of(*game)->puzzle(2, &twin);
        assert_true(json_equal(first, again));
        assert_false(json_equal(first, second));
    }
}

TEST(a_puzzle_is_an_exercise_that_its_solution_solves)
{
    struct rng rng = rng_seeded(1);

    for (const struct game *const *game = games; *game; game++) {
        for (int moves = 1; moves <= PUZZLE_MOVES_MAX; moves++) {
            json_auto_t *puzzle = strategy_of(*game)->puzzle(moves, &rng);
            json_t *exercise = json_object_get(puzzle, "exercise");
            json_auto_t *open =
                exercise_play((struct exercise_attempt){exercise, NULL, true}, NULL);
            json_t *line = json_object_get(open, "solution");
            json_auto_t *done = exercise_play((struct exercise_attempt){exercise, line}, NULL);
            assert_true(json_equal(json_array_get(line, 0), json_object_get(puzzle, "solution")));
            assert_string_equal(json_text(done, "verdict"), "solved");
        }
    }
}

RUN_TESTS(cmocka_unit_test(a_puzzle_is_an_exercise_that_its_solution_solves),
          cmocka_unit_test(a_laserwars_puzzle_has_one_winning_move_and_a_whole_tree_of_answers),
          cmocka_unit_test(a_blindsearch_puzzle_has_one_sure_square_and_every_shot_at_it),
          cmocka_unit_test(the_same_seed_gives_the_same_puzzles_and_the_next_one_differs))
