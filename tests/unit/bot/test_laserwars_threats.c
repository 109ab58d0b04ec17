/* The "threats" query against brute force, on seeded random positions. */
#include "tests/unit/unit.h"

#include "common/games/laserwars/wire.h"
#include "tests/unit/bot/laserwars_brute.h"

/* Takes over the question. */
static json_t *ask(const struct lw_board *board, int turn, json_t *question)
{
    json_auto_t *view = lw_view(board), *asked = question,
                *settings = json_pack("{si si}", "start_energy", board->start_energy,
                                      "mirror_energy", board->mirror_energy);
    json_t *answer =
        laserwars_game.query(&(struct knowledge){settings, view, NULL, turn}, asked, NULL);

    assert_non_null(answer);
    return answer;
}

static json_t *threats(const struct lw_board *board, int seat)
{
    return ask(board, seat, json_pack("{ss si}", "ask", "threats", "seat", seat));
}

static json_t *every_win(const struct lw_board *board, int seat)
{
    struct lw_move moves[LW_MOVES_MAX];
    int count = lw_legal_moves(board, seat, moves);
    json_t *wins = json_array();

    for (int i = 0; i < count; i++) {
        struct lw_board after = *board;
        if ((int)lw_play(&after, seat, moves[i], NULL) == seat)
            json_array_append_new(wins, json_string(lw_move_text(moves[i]).text));
    }
    return wins;
}

TEST(every_winning_action_is_listed_and_the_first_is_shown)
{
    struct rng rng = rng_seeded(1);
    int threatened = 0, by_blast = 0;

    for (int i = 0; i < 3000; i++) {
        struct lw_position position = random_position(&rng, i % 50 ? 9 : GRID_SIZE_MAX);
        int seat = position.mover;
        json_auto_t *answer = threats(&position.board, seat),
                    *wins = every_win(&position.board, 1 - seat);
        const json_t *example = json_object_get(answer, "example");
        assert_true(json_equal(json_object_get(answer, "actions"), wins));
        assert_int_equal(example != NULL, json_array_size(wins) > 0);
        if (!example)
            continue;
        json_auto_t *preview =
            ask(&position.board, 1 - seat,
                json_pack("{ss sO}", "ask", "preview", "action", json_array_get(wins, 0)));
        assert_true(json_equal(example, preview));
        threatened++;
        by_blast +=
            json_is(json_array_get(json_object_get(example, "events"), 0), "event", "blast");
    }
    assert_true(threatened > 500 && by_blast > 50);
}

TEST(a_preview_has_the_threats_after_the_move_and_none_after_the_end)
{
    struct rng rng = rng_seeded(2);
    int ended = 0;

    for (int i = 0; i < 1000; i++) {
        struct lw_position position = random_position(&rng, 7);
        struct lw_move moves[LW_MOVES_MAX];
        int seat = position.mover, count = lw_forcing_moves(&position.board, seat, moves);
        struct lw_move move = moves[rng_below(&rng, count)];
        json_auto_t *preview = ask(&position.board, seat,
                                   json_pack("{ss ss sb}", "ask", "preview", "action",
                                             lw_move_text(move).text, "threats", true));
        bool over = lw_play(&position.board, seat, move, NULL) != RESULT_NONE;
        json_auto_t *after = threats(&position.board, seat);
        assert_true(json_equal(json_object_get(preview, "threats"), after));
        assert_false(over && json_array_size(json_object_get(after, "actions")));
        ended += over;
    }
    assert_true(ended > 20);
}

TEST(the_paths_follow_mirrors_to_the_edge_or_to_what_ends_a_beam)
{
    json_auto_t *settings = json_of("{'start_energy':1,'mirror_energy':0}"),
                *grid = json_of("{'size':5,'ships':[{'at':'B3','facing':'N'},"
                                "{'at':'D1','facing':'N'}],'blocks':['B4'],"
                                "'mirrors':[{'at':'D3','tilt':'slash'}]}");
    struct lw_board board;

    assert_true(lw_board_read(grid, settings, &board, NULL));
    json_auto_t *answer = threats(&board, 0);
    assert_json(answer, "{'actions':[],'paths':[['B2','B1'],['C3','D3','D2','D1'],['B4'],['A3']]}");
}

RUN_TESTS(cmocka_unit_test(every_winning_action_is_listed_and_the_first_is_shown),
          cmocka_unit_test(a_preview_has_the_threats_after_the_move_and_none_after_the_end),
          cmocka_unit_test(the_paths_follow_mirrors_to_the_edge_or_to_what_ends_a_beam))
