/* The Laserwars player through the strategy interface: tactics, levels and mistakes. */
#include "tests/unit/unit.h"

#include "client/bot/laserwars/threats.h"
#include "common/games/laserwars/wire.h"
#include "tests/unit/bot/bout.h"

enum { EFFORT = 300 };

#define GRID(red, green, rest)                                               \
    "{'grid':{'size':9,'ships':[{'at':'" red "','facing':'E'},{'at':'" green \
    "','facing':'W'}]" rest "}}"

static struct bot_options looking(int lookahead, int skill)
{
    return (struct bot_options){"best", BOT_UNSET, lookahead, skill};
}

static struct decision decide(const struct bout *bout, struct bot_options options, int seat,
                              uint64_t seed)
{
    const struct strategy *strategy = strategy_of(&laserwars_game);
    void *mind = strategy->mind_new(&options, seat, seed);
    struct budget budget = budget_of_effort(100 * EFFORT);
    struct decision decision;
    struct why why;

    assert_true(strategy->decide(mind, &bout->streams[seat], &budget, &decision, &why));
    strategy->mind_free(mind);
    return decision;
}

static void assert_all_play(const char *settings, const char *action)
{
    struct bout bout;

    bout_begin(&bout, &laserwars_game, settings, 1);
    for (int lookahead = BOT_UNSET; lookahead <= 3; lookahead++) {
        struct decision decision = decide(&bout, looking(lookahead, 0), 0, 1);
        assert_string_equal(decision.action.text, action);
        assert_true(decision.chance > 0.99);
    }
    struct decision waiting = decide(&bout, level("best"), 1, 1);
    assert_true(!*waiting.action.text && waiting.chance < 0.01);
    bout_end(&bout);
}

TEST(it_wins_with_a_mirror)
{
    assert_all_play(GRID("A5", "D2", ""), "mirror D5 slash");
}

TEST(it_wins_by_taking_its_own_mirror_away)
{
    assert_all_play(GRID("A5", "E5", ",'mirrors':[{'at':'C5','tilt':'slash','owner':0}]"),
                    "remove C5");
}

TEST(it_wins_by_turning_the_other_beam_onto_a_bomb)
{
    assert_all_play(GRID("A1", "I9", ",'bombs':['H8'],'blocks':['G9']"), "mirror H9 backslash");
}

/* Green threatens "mirror E3 slash". */
static int oversights(struct bot_options options, int tries)
{
    int count = 0;

    for (int seed = 0; seed < tries; seed++) {
        struct lw_board board;
        struct lw_move win;
        struct bout bout;
        struct why why;
        bout_begin(&bout, &laserwars_game, GRID("E7", "H3", ",'blocks':['F7','E8']"), 1);
        bout_move(&bout, decide(&bout, options, 0, seed).action.text);
        assert_int_equal(bout.referee->result, RESULT_NONE);
        assert_true(lw_board_read(json_object_get(bout.streams[0].newest, "view"),
                                  bout.streams[0].settings, &board, &why));
        struct lw_position position = lw_position_of(&board, 1);
        count += lw_find_win(&position, 1, &win);
        bout_end(&bout);
    }
    return count;
}

TEST(a_threat_is_missed_by_lookahead_0_and_more_often_the_higher_the_skill)
{
    assert_true(oversights(looking(0, 0), 20) > 0);
    assert_int_equal(oversights(looking(1, 0), 20), 0);
    assert_int_equal(oversights(level("best"), 2), 0);
    assert_int_equal(oversights(level("medium"), 20) + oversights(level("hard"), 5), 0);

    int few = oversights(looking(1, 2), 100);
    assert_true(few > 0 && oversights(looking(1, BOT_SKILL_MAX), 100) > 2 * few);
}

static int wins_of(struct bot_options first, struct bot_options second, const char *settings,
                   int matches)
{
    int wins = 0;

    for (int match = 0; match < matches; match++) {
        struct bot_options options[SEATS];
        struct bout bout;
        options[match % 2] = first;
        options[1 - match % 2] = second;
        bout_begin(&bout, &laserwars_game, settings, match / 2);
        wins += (int)bout_play_out(&bout, options, EFFORT) == match % 2;
        bout_end(&bout);
    }
    return wins;
}

TEST(each_level_beats_random)
{
    for (const struct game_level *each = laserwars_game.levels + 1; each->name; each++)
        assert_in_range(wins_of(level(each->name), level("random"), "{}", 10), 9, 10);
}

TEST(medium_and_hard_each_beat_the_level_below)
{
    assert_in_range(wins_of(level("medium"), level("easy"), "{}", 10), 9, 10);
    assert_in_range(wins_of(level("hard"), level("medium"), "{}", 10), 8, 10);
}

/* Green steps into red's reach, and then stays there. */
TEST(easy_takes_a_win_only_after_a_move_of_warning)
{
    struct bout bout;

    bout_begin(&bout, &laserwars_game, GRID("A5", "F1", ""), 1);
    bout_move(&bout, NULL);
    bout_move(&bout, "move E2");
    assert_string_equal(decide(&bout, level("medium"), 0, 1).action.text, "mirror E5 slash");
    for (int seed = 0; seed < 20; seed++)
        assert_string_not_equal(decide(&bout, level("easy"), 0, seed).action.text,
                                "mirror E5 slash");

    struct bot_options overridden = {"easy", BOT_UNSET, 1, 0};
    assert_string_equal(decide(&bout, overridden, 0, 1).action.text, "mirror E5 slash");
    bout_move(&bout, NULL);
    bout_move(&bout, "rotate left");
    for (int seed = 0; seed < 20; seed++)
        assert_string_equal(decide(&bout, level("easy"), 0, seed).action.text, "mirror E5 slash");
    bout_end(&bout);
}

TEST(a_player_who_sees_no_threats_mostly_lasts_14_moves_against_easy)
{
    const struct bot_options options[SEATS + 1] = {level("easy"), looking(0, 0), level("easy")};
    int lasted = 0, matches = 200;

    for (int match = 0; match < matches; match++) {
        struct bout bout;
        bout_begin(&bout, &laserwars_game, "{'max_moves':14}", match);
        bout_play_out(&bout, options + match % 2, EFFORT);
        lasted += bout.referee->ply == 14;
        bout_end(&bout);
    }
    assert_true(lasted > matches / 2);
}

TEST(best_beats_the_yardstick)
{
    assert_in_range(wins_of(level("best"), looking(2, 0), "{}", 10), 8, 10);
}

TEST(best_hunts_the_enemy_down_on_any_grid)
{
    static const char *const settings[] = {
        "{'size':5,'mirrors':2,'start_energy':1,'mirror_energy':1}",
        "{'size':26,'mirrors':40,'bombs':12,'blocks':30}",
        "{'size':15,'blocks':40,'start_energy':100,'mirror_energy':100}",
        "{'spawn_with_bots':true,'mirror_percent':50,'bomb_percent':20,'block_percent':20}",
    };

    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        assert_int_equal(wins_of(level("best"), level("random"), settings[i], 2), 2);
}

TEST(the_same_seed_gives_the_same_match)
{
    const struct bot_options options[SEATS] = {level("hard"), level("medium")};
    struct bout bouts[2];

    for (int i = 0; i < 2; i++) {
        bout_begin(&bouts[i], &laserwars_game, "{'max_moves':20}", 7);
        bout_play_out(&bouts[i], options, EFFORT);
    }
    assert_true(json_equal(bouts[0].streams[0].newest, bouts[1].streams[0].newest));
    bout_end(&bouts[0]);
    bout_end(&bouts[1]);
}

RUN_TESTS(cmocka_unit_test(it_wins_with_a_mirror),
          cmocka_unit_test(it_wins_by_taking_its_own_mirror_away),
          cmocka_unit_test(it_wins_by_turning_the_other_beam_onto_a_bomb),
          cmocka_unit_test(a_threat_is_missed_by_lookahead_0_and_more_often_the_higher_the_skill),
          cmocka_unit_test(each_level_beats_random),
          cmocka_unit_test(medium_and_hard_each_beat_the_level_below),
          cmocka_unit_test(easy_takes_a_win_only_after_a_move_of_warning),
          cmocka_unit_test(a_player_who_sees_no_threats_mostly_lasts_14_moves_against_easy),
          cmocka_unit_test(best_beats_the_yardstick),
          cmocka_unit_test(best_hunts_the_enemy_down_on_any_grid),
          cmocka_unit_test(the_same_seed_gives_the_same_match))
