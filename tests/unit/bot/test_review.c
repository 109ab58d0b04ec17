#include "tests/unit/unit.h"

#include "client/bot/review.h"
#include "tests/unit/bot/bout.h"

enum { EFFORT = 200, MOVES_MAX = 12 };

static const struct review_limit LIMIT = {.effort = EFFORT};

static bool keep(void *moves, const struct reviewed_move *move)
{
    ((struct reviewed_move *)moves)[move->ply] = *move;
    return true;
}

/* A hint is made from the seat's real stream, so the review cannot have known more if they agree.
 */
TEST(the_best_first_move_is_what_that_seat_alone_would_find)
{
    const struct bot_options options[SEATS] = {level("random"), level("random")};

    for (int seed = 0; seed < 4; seed++) {
        for (const struct game *const *game = games; *game; game++) {
            struct reviewed_move moves[MOVES_MAX + 1];
            struct decision hint;
            struct phrase reason;
            struct bout bout;
            struct why why;
            int turning_point;
            bout_begin(&bout, *game, "{'max_moves':4}", seed);
            assert_true(review_hint(&bout.streams[0], LIMIT, &hint, &reason, &why));
            assert_int_equal(bout_play_out(&bout, options, EFFORT), RESULT_DRAW);
            assert_true(
                review_log(&bout.streams[VIEW_LOG], LIMIT, keep, moves, &turning_point, &why));
            assert_string_equal(moves[1].best.text, hint.action.text);
            assert_string_equal(moves[1].remarks.reason.text,
                                text_equal(moves[1].action.text, hint.action.text) ? ""
                                                                                   : reason.text);
            assert_float_equal(moves[4].chance, 0.5, 0);
            assert_false(review_hint(&bout.streams[0], LIMIT, &hint, &reason, &why));
            bout_end(&bout);
        }
    }
}

TEST(the_turning_point_is_the_blunder)
{
    static const char *const actions[] = {
        "move B3", "move I8", NULL, "move H8", "move C4", "move G7", "mirror G4 backslash"};
    struct reviewed_move moves[MOVES_MAX + 1];
    struct bout bout;
    struct why why;
    int turning_point;

    bout_begin(&bout, game_find("laserwars", &why),
               "{'grid':{'size':11,'ships':[{'at':'A2','facing':'E'},{'at':'J9','facing':'S'}]}}",
               1);
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        bout_move(&bout, actions[i]);
    assert_true(review_log(&bout.streams[VIEW_LOG], LIMIT, keep, moves, &turning_point, &why));
    assert_int_equal(turning_point, 6);
    assert_int_equal(moves[6].seat, 1);
    assert_string_not_equal(moves[6].best.text, moves[6].action.text);
    assert_true(moves[6].chance > 0.99);
    assert_string_equal(moves[7].best.text, "mirror G4 backslash");
    assert_string_equal(moves[6].remarks.mistake.text, "this left your ship open");
    assert_string_equal(moves[7].remarks.reason.text, "");
    assert_string_equal(moves[3].action.text, "");
    bout_end(&bout);
}

RUN_TESTS(cmocka_unit_test(the_best_first_move_is_what_that_seat_alone_would_find),
          cmocka_unit_test(the_turning_point_is_the_blunder))
