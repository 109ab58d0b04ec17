/* The editor, the settings, the preferences, help and a review's graph. */
#include "tests/unit/client/rig.h"

#include "client/app/files/game_settings.h"
#include "client/app/files/grids.h"
#include "client/app/wording.h"
#include "client/tui/laserwars/grid.h"
#include "client/tui/replay/review.h"
#include "client/tui/screens.h"

static struct rig *in_editor(void)
{
    struct rig *rig = rig_open();
    struct why why;

    assert_true(editor_show(rig->ui, NULL, &why));
    rig_type(rig, "\r4\r");
    assert_shown(rig, "from 5 to 26");
    rig_type(rig, "7\r");
    return rig;
}

static void place(struct rig *rig, int tool, int column, int row)
{
    rig_press(rig, tool);
    rig_click_region(rig, TARGET_CELL, lw_cell((struct square){column, row}));
}

TEST(the_editor_says_why_a_grid_cannot_be_played_and_undoes)
{
    struct rig *rig = in_editor();

    place(rig, 'b', 3, 1);
    assert_shown(rig, "Cannot be played: red's beam");
    place(rig, 'k', 1, 1);
    assert_shown(rig, "The red ship is on B2");
    rig_press(rig, 'u');
    assert_shown(rig, "Playable");
    assert_hidden(rig, "not saved");
    rig_close(rig);
}

TEST(the_editor_saves_and_confirms_before_it_overwrites_or_discards)
{
    struct rig *rig = in_editor();
    struct why why;

    place(rig, 'k', 0, 6);
    place(rig, '2', 6, 3);
    rig_type(rig, ">c");
    place(rig, '\\', 2, 1);
    rig_type(rig, "smine\r");
    place(rig, 'x', 0, 6);
    rig_type(rig, "s\r");
    assert_shown(rig, "Replace it?");
    rig_type(rig, "nq");
    assert_shown(rig, "Discard them?");

    json_auto_t *grid = grid_load(&laserwars_game, "mine", &why);
    struct lw_board board;
    assert_true(lw_board_read(grid, NULL, &board, &why));
    json_auto_t *exact = lw_grid(&board);
    assert_json(exact, "{'size':7,'ships':[{'at':'B2','facing':'E','alive':true},"
                       "{'at':'G4','facing':'N','alive':true}],'bombs':[],'blocks':['A7'],"
                       "'mirrors':[{'at':'C2','tilt':'backslash','owner':0}]}");
    rig_close(rig);
}

TEST(settings_are_asked_for_again_saved_and_loaded)
{
    struct rig *rig = rig_open();
    struct game_settings saved;
    struct why why;

    settings_show(rig->ui, &laserwars_game);
    for (const struct setting *setting = laserwars_game.settings; setting->name; setting++)
        if (setting->kind != SETTING_START)
            assert_shown(rig, wording_label("setting", setting->name).text);
    rig_click(rig, "Beam energy");
    rig_type(rig, "101\r");
    assert_shown(rig, "from 1 to 100");
    rig_type(rig, "77\r");
    rig_click(rig, "Computer lookahead");
    rig_type(rig, "2\rsd");
    assert_hidden(rig, "77");
    rig_press(rig, 'l');
    assert_shown(rig, "77");

    assert_true(game_settings_load(&saved, &laserwars_game, &why));
    assert_int_equal(json_int(saved.values, "start_energy", 0), 77);
    assert_int_equal(saved.lookahead, 2);
    game_settings_clear(&saved);
    rig_close(rig);
}

TEST(settings_that_do_not_fit_together_are_not_saved)
{
    struct rig *rig = rig_open();

    settings_show(rig->ui, &laserwars_game);
    rig_click(rig, "Bombs");
    rig_type(rig, "300\rs");
    assert_shown(rig, "Not saved");
    rig_type(rig, "\r\x1b");
    assert_shown(rig, "Keep your changes?");
    rig_close(rig);
}

TEST(a_preference_is_saved_at_once)
{
    struct rig *rig = rig_open();
    struct preferences saved;
    struct why why;

    preferences_show(rig->ui);
    rig_click(rig, "Toolbar");
    assert_true(preferences_load(&saved, &why));
    assert_false(saved.on[SWITCH_TOOLBAR]);
    rig_close(rig);
}

TEST(help_has_a_page_for_each_game)
{
    struct rig *rig = rig_open();

    rig->height = 60;
    help_show(rig->ui, NULL);
    for (int game = 0; games[game]; game++) {
        rig_click(rig, games[game]->title);
        assert_shown(rig, board_type(games[game])->keys->keys);
    }
    rig_close(rig);
}

TEST(the_review_graph_has_a_bar_for_each_move_and_marks_the_turning_point)
{
    struct rig *rig = rig_open();
    struct review review = {.verdicts = calloc(4, sizeof *review.verdicts), .last_ply = 3};
    json_auto_t *lines =
        json_of("[{'type':'move','ply':1,'chance':0.5,'action':'a','best':'a'},"
                "{'type':'move','ply':2,'chance':7,'action':'a','best':'b'},"
                "{'type':'move','ply':4,'chance':1},{'type':'summary','turning_point':2}]");

    for (size_t i = 0; i < json_array_size(lines); i++)
        review_take(&review, json_array_get(lines, i));
    assert_string_equal(review.verdicts[1].best.text, "");
    assert_string_equal(review.verdicts[2].best.text, "b");
    canvas_begin(&rig->canvas, 4, 4, 1);
    review_draw_graph(&review, &rig->canvas, (struct rect){0, 0, 4, 3}, 0);
    review_draw_timeline(&review, &rig->canvas, (struct rect){0, 3, 4, 1}, 0, 3);
    assert_string_equal(canvas_as_text(&rig->canvas, &rig->text), "  █ \n┄▄┄┄\n ██ \n●▲──\n");
    assert_int_equal(canvas_pointer(&rig->canvas, K_CLICK, 2, 0).value, 2);
    review_clear(&review);
    rig_close(rig);
}

TEST(the_longest_form_for_a_new_match_has_all_its_rows)
{
    struct rig *rig = rig_open();

    new_match_show(rig->ui, &(struct server_target){SERVER_REMOTE}, &laserwars_game, NULL);
    for (int seat = 0; seat < SEATS; seat++) {
        rig_click(rig, seat ? "Second seat" : "First seat");
        rig_click(rig, "  The computer");
    }
    assert_non_null(strstr(strstr(rig_screen(rig), "Second seat"), "level"));
    assert_shown(rig, "Open to");
    assert_shown(rig, "standard");
    rig_close(rig);
}

RUN_TESTS(cmocka_unit_test(the_longest_form_for_a_new_match_has_all_its_rows),
          cmocka_unit_test(the_review_graph_has_a_bar_for_each_move_and_marks_the_turning_point),
          cmocka_unit_test(the_editor_says_why_a_grid_cannot_be_played_and_undoes),
          cmocka_unit_test(the_editor_saves_and_confirms_before_it_overwrites_or_discards),
          cmocka_unit_test(settings_are_asked_for_again_saved_and_loaded),
          cmocka_unit_test(settings_that_do_not_fit_together_are_not_saved),
          cmocka_unit_test(a_preference_is_saved_at_once),
          cmocka_unit_test(help_has_a_page_for_each_game))
