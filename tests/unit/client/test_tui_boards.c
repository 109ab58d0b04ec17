/* Both boards: what clicks and keys do, and what is drawn. */
#include "tests/unit/client/rig.h"

#include "client/tui/blindsearch/sea.h"
#include "client/tui/laserwars/grid.h"
#include "client/tui/screens.h"
#include "common/memory.h"

#define SHIP(name, at, life) "{'ship':'" name "','afloat':true,'at':'" at "','life':" #life "}"
#define FLEET(a, b, c) \
    "[" SHIP("battleship", a, 6) "," SHIP("cruiser", b, 5) "," SHIP("destroyer", c, 4) "]"

static struct rig *at_sea(void)
{
    struct rig *rig = rig_open();

    rig_play(rig, "blindsearch", "{}",
             "{'size':5,'fleets':[" FLEET("C3", "B3", "E5") "," FLEET("A1", "C3", "D2") "]}");
    return rig;
}

static struct square square_of(const char *name)
{
    struct square at = {0};
    struct why why;

    assert_true(square_parse(name, GRID_SIZE_MAX, &at, &why));
    return at;
}

static void click_sea(struct rig *rig, const char *name)
{
    rig_click_region(rig, TARGET_SQUARE, bs_index(square_of(name)));
}

static int marked(const struct rig *rig)
{
    return __builtin_popcount(sea_targets(rig->view.board));
}

TEST(clicks_on_a_ship_go_from_moving_to_firing_to_the_power)
{
    struct rig *rig = at_sea();

    click_sea(rig, "C3");
    assert_int_equal(marked(rig), 7);
    click_sea(rig, "C3");
    assert_int_equal(marked(rig), 9);
    click_sea(rig, "C3");
    rig_click(rig, "Power 2");
    click_sea(rig, "D2");
    assert_string_equal(rig->played.text, "fire battleship D2 2");
    rig_close(rig);
}

TEST(a_ship_can_fire_at_its_own_square_and_a_blank_click_cancels)
{
    struct rig *rig = at_sea();

    click_sea(rig, "E5");
    assert_int_equal(marked(rig), 3);
    click_sea(rig, "A1");
    assert_int_equal(marked(rig), 0);
    for (int i = 0; i < 3; i++)
        click_sea(rig, "C3");
    rig_click(rig, "its own square");
    assert_string_equal(rig->played.text, "fire battleship C3 3");
    rig_close(rig);
}

TEST(keys_change_ship_select_and_step_back)
{
    struct rig *rig = at_sea();

    rig_press(rig, K_RIGHT);
    rig_type(rig, "\r\r");
    assert_shown(rig, "Fire the cruiser, power 2");
    rig_press(rig, K_ESCAPE);
    rig_press(rig, K_UP);
    rig_press(rig, K_LEFT);
    assert_shown(rig, "Move the cruiser to A2");
    rig_press(rig, K_ENTER);
    assert_string_equal(rig->played.text, "move cruiser A2");
    rig_close(rig);
}

TEST(the_sonar_shows_both_sides_chances_and_no_enemy_ship)
{
    struct rig *rig = at_sea();

    assert_shown(rig, "12%");
    assert_hidden(rig, " bat ");
    rig_act(rig, "fire battleship D2 3");
    rig_act(rig, "fire battleship A1 1");
    assert_shown(rig, "Sonar on 太郎: any ship");
    assert_shown(rig, "100%");
    rig_type(rig, "ea");
    assert_shown(rig, "Sonar on ada: battleship");
    assert_shown(rig, "11%"); /* only it has power 3, so it is on one of nine squares */
    rig_press(rig, 's');
    assert_hidden(rig, "%");
    rig_close(rig);
}

TEST(notes_belong_to_the_seat_that_made_them)
{
    struct rig *rig = at_sea();

    rig_press(rig, 'x');
    click_sea(rig, "A5");
    rig_press(rig, 'x');
    assert_shown(rig, "×");
    rig_act(rig, "move cruiser A3");
    assert_hidden(rig, "×");
    rig_act(rig, "move battleship A2");
    assert_shown(rig, "×");
    rig_close(rig);
}

static struct rig *on_grid(int size, const char *more)
{
    struct rig *rig = rig_open();
    char *grid = xformat(
        "{'size':%d,'ships':[{'at':'B2','facing':'E'},{'at':'D4','facing':'S'}]%s}", size, more);

    rig_play(rig, "laserwars", "{}", grid);
    free(grid);
    return rig;
}

static void click_grid(struct rig *rig, const char *name)
{
    rig_click_region(rig, TARGET_CELL, lw_cell(square_of(name)));
}

TEST(a_first_click_previews_and_a_second_plays)
{
    struct rig *rig = on_grid(11, "");

    assert_shown(rig, "R▶ ]──────────────   ·");
    assert_shown(rig, "║");
    rig_click(rig, "\\ Mirror");
    click_grid(rig, "D2");
    assert_shown(rig, "┆");
    assert_shown(rig, "That destroys the enemy");
    assert_string_equal(rig->played.text, "");
    click_grid(rig, "D2");
    assert_string_equal(rig->played.text, "mirror D2 backslash");
    rig_close(rig);
}

TEST(a_move_that_destroys_your_own_ship_is_confirmed)
{
    struct rig *rig = on_grid(11, ",'bombs':['B4']");

    rig_press(rig, '>');
    assert_shown(rig, "WARNING: that destroys both ships");
    rig_type(rig, "\rn");
    assert_string_equal(rig->played.text, "");
    rig_type(rig, "\ry");
    assert_string_equal(rig->played.text, "rotate right");
    assert_shown(rig, "✶");
    rig_close(rig);
}

TEST(a_yes_that_comes_after_the_turn_has_passed_makes_no_move)
{
    struct rig *rig = on_grid(11, ",'bombs':['B4']");

    rig_type(rig, ">\r");
    rig_act(rig, "mirror K1 slash");
    rig_press(rig, 'y');
    assert_string_equal(rig->played.text, "mirror K1 slash");
    rig_close(rig);
}

TEST(a_rotation_says_where_to_click)
{
    struct rig *rig = on_grid(11, "");

    rig_click(rig, "Left");
    assert_shown(rig, "a click on your ship");
    click_grid(rig, "B2");
    assert_string_equal(rig->played.text, "rotate left");
    rig_close(rig);
}

TEST(picking_your_ship_or_your_mirror_picks_the_tool)
{
    struct rig *rig = on_grid(11, ",'mirrors':[{'at':'H8','tilt':'slash','owner':1}]");

    click_grid(rig, "B2");
    click_grid(rig, "A1");
    click_grid(rig, "A1");
    assert_string_equal(rig->played.text, "move A1");
    for (int i = 0; i < 3; i++)
        click_grid(rig, "H8");
    assert_string_equal(rig->played.text, "remove H8");
    rig_close(rig);
}

TEST(a_large_grid_scrolls_to_the_cursor)
{
    struct rig *rig = on_grid(26, "");

    assert_shown(rig, "more below");
    for (int i = 0; i < 30; i++) {
        rig_press(rig, K_RIGHT);
        rig_press(rig, K_DOWN);
    }
    assert_shown(rig, "more above");
    click_grid(rig, "Z26");
    assert_string_equal(rig->played.text, "mirror Z26 slash");
    rig_close(rig);
}

TEST(a_replay_shows_a_seat_only_what_it_knew)
{
    struct rig *rig = at_sea();

    rig_act(rig, "fire battleship D2 3");
    rig_act(rig, "fire cruiser B3 1");
    replay_show(rig->ui, &rig->log, NULL);
    rig_press(rig, K_END);
    assert_shown(rig, " des ");
    assert_shown(rig, "1/4");
    assert_shown(rig, "太郎's cruiser fires");
    rig_press(rig, 'v');
    assert_hidden(rig, " des ");
    assert_hidden(rig, "1/4");
    assert_hidden(rig, "destroyer");
    assert_shown(rig, "太郎 fires");
    rig_type(rig, "j7\r");
    assert_shown(rig, "from 0 to 2");
    rig_type(rig, "1\r");
    assert_shown(rig, "move 1/200");
    assert_hidden(rig, "太郎 fires");
    rig_close(rig);
}

static void assert_all_has_an_ascii_look(const struct canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        int32_t point = canvas->cells[i].points[0];
        if (point != '?' && point != U'太' && point != U'郎' && style_ascii(point) == '?')
            fail_msg("U+%04X has no stand-in", (unsigned)point);
    }
}

/* The rig fails the test if a board ever plays an action that the rules refuse. */
TEST(random_input_at_any_size_makes_only_legal_moves)
{
    static const int keys[] = {K_UP,     K_DOWN, K_LEFT,       K_RIGHT, K_ENTER, K_ENTER, K_ENTER,
                               K_ESCAPE, K_TAB,  K_WHEEL_DOWN, 'm',     'f',     '1',     '3',
                               'x',      'a',    'e',          '/',     '<',     'y'};
    struct rng rng = rng_seeded(5);

    for (int game = 0; games[game]; game++) {
        struct rig *rig = rig_open();
        rig->app.preferences.on[SWITCH_ANIMATION] = true;
        rig_play(rig, games[game]->name, "{}", NULL);
        for (int step = 0; step < 1000; step++) {
            if (step % 50 == 49) {
                rig->width = CANVAS_WIDTH_MIN + rng_below(&rng, 90);
                rig->height = CANVAS_HEIGHT_MIN + rng_below(&rng, 40);
            }
            if (rng_below(&rng, 3))
                rig_press(rig, keys[rng_below(&rng, COUNT_OF(keys))]);
            else
                rig_click_at(rig, rng_below(&rng, rig->width), rng_below(&rng, rig->height));
            assert_all_has_an_ascii_look(&rig->canvas);
        }
        assert_true(rig->referee->ply > 5);
        rig_close(rig);
    }
}

RUN_TESTS(cmocka_unit_test(clicks_on_a_ship_go_from_moving_to_firing_to_the_power),
          cmocka_unit_test(a_ship_can_fire_at_its_own_square_and_a_blank_click_cancels),
          cmocka_unit_test(keys_change_ship_select_and_step_back),
          cmocka_unit_test(the_sonar_shows_both_sides_chances_and_no_enemy_ship),
          cmocka_unit_test(notes_belong_to_the_seat_that_made_them),
          cmocka_unit_test(a_first_click_previews_and_a_second_plays),
          cmocka_unit_test(a_move_that_destroys_your_own_ship_is_confirmed),
          cmocka_unit_test(a_yes_that_comes_after_the_turn_has_passed_makes_no_move),
          cmocka_unit_test(a_rotation_says_where_to_click),
          cmocka_unit_test(picking_your_ship_or_your_mirror_picks_the_tool),
          cmocka_unit_test(a_large_grid_scrolls_to_the_cursor),
          cmocka_unit_test(a_replay_shows_a_seat_only_what_it_knew),
          cmocka_unit_test(random_input_at_any_size_makes_only_legal_moves))
