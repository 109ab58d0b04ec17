/* The canvas, the palette and the widgets. */
#include "tests/unit/client/rig.h"

#include "client/tui/kit/dialog.h"
#include "client/tui/kit/field.h"
#include "client/tui/kit/list.h"
#include "common/memory.h"

#include <locale.h>

static void assert_canvas(struct canvas *canvas, const char *expected)
{
    char *text = NULL;

    assert_string_equal(canvas_as_text(canvas, &text), expected);
    free(text);
    canvas_release(canvas);
}

static struct canvas blank(int width, int height)
{
    struct canvas canvas = {0};

    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    canvas_begin(&canvas, width, height, 1);
    return canvas;
}

TEST(text_cannot_carry_escape_codes)
{
    struct canvas canvas = blank(12, 1);

    canvas_text(&canvas, 0, 0, INK_PLAIN, "\x1b[2J\a\xc2\x9b\xff\xe2\x80\xa8\n");
    assert_canvas(&canvas, "?[2J?????   \n");
}

TEST(text_cannot_change_the_direction_of_its_row)
{
    struct canvas canvas = blank(6, 1);

    canvas_text(&canvas, 0, 0, INK_PLAIN, "a\xd8\x9c\xe2\x80\x8e\xe2\x80\x8fz");
    assert_canvas(&canvas, "a???z \n");
}

TEST(wide_characters_and_accents_line_up)
{
    struct canvas canvas = blank(6, 3);

    assert_int_equal(canvas_text(&canvas, 0, 0, INK_PLAIN, "太e\xcc\x81"), 3);
    assert_int_equal(canvas_fit(&canvas, 0, 1, 4, INK_PLAIN, "太郎さん"), 3);
    canvas_text(&canvas, 1, 2, INK_PLAIN, "太郎さ");
    canvas_text(&canvas, 2, 2, INK_PLAIN, "x");
    assert_canvas(&canvas, "太e\xcc\x81   \n太…   \n  x郎 \n");
}

TEST(wrapping_breaks_at_spaces_and_inside_long_words)
{
    struct canvas canvas = blank(6, 5);

    assert_int_equal(canvas_wrap(&canvas, (struct rect){0, 0, 6, 5}, 0, "a high wave\nabcdefgh"),
                     4);
    assert_canvas(&canvas, "a high\nwave  \nabcdef\ngh    \n      \n");
}

TEST(every_ink_can_be_seen_on_every_paper)
{
    for (unsigned paper = 1; paper < PAPERS; paper++)
        for (unsigned ink = 0; ink < INKS; ink++) {
            unsigned style = paper * PAPER_STEP | ink;
            struct paint basic = style_paint(style, 8), none = style_paint(style, 0);
            assert_true(basic.foreground != basic.background);
            assert_in_range(basic.foreground, 0, 7);
            assert_true(none.foreground == COLOUR_DEFAULT && none.background == COLOUR_DEFAULT);
        }
    assert_true(style_paint(PAPER_SELECTED, 0).emphasis & REVERSE);
}

TEST(a_field_edits_whole_characters_up_to_its_limit)
{
    struct text_field field = {.max_points = 3};
    const int keys[] = {'a', 0x592a, 0xe9, 'z', K_LEFT, K_BACKSPACE, 'b', K_HOME, K_DELETE};

    text_field_set(&field, "old");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        assert_true(text_field_input(&field, (struct input){keys[i]}));
    assert_false(text_field_input(&field, (struct input){0x9b}));
    assert_string_equal(field.text, "bé");
}

static void draw_number(void *context, struct canvas *canvas, struct rect row, int index)
{
    (void)context;
    canvas_format(canvas, row.x, row.y, row.width, INK_PLAIN, "%d", index);
}

TEST(a_list_keeps_its_selection_in_sight)
{
    struct canvas canvas = blank(8, 2);
    struct list list = {.selected = 41};

    list_draw(&list, &canvas, (struct rect){0, 0, 8, 2}, 50, draw_number, NULL);
    assert_int_equal(list_input(&list, canvas_pointer(&canvas, K_CLICK, 3, 0)), LIST_CHOSEN);
    assert_int_equal(list.selected, 40);
    assert_canvas(&canvas, "  40   █\n› 41   │\n");
}

TEST(a_selection_follows_its_row_and_stays_put_once_that_has_gone)
{
    json_auto_t *rows = json_of("[{'id':7},{'id':8},{}]"), *kept = json_of("{'id':8,'old':true}");
    json_auto_t *gone = json_of("{'id':9}");
    struct list list = {0};

    list_follow(&list, rows, "id", kept);
    assert_int_equal(list.selected, 1);
    list_follow(&list, rows, "id", gone);
    list_follow(&list, rows, "id", NULL);
    assert_int_equal(list.selected, 1);
}

TEST(a_log_follows_its_end_unless_scrolled_back)
{
    struct pager pager = {.follows = true};
    const char *const expected[] = {"a   \n", "b  █\n", "a  █\n", "d  █\n"};

    for (int i = 0; i < 4; i++) {
        struct canvas canvas = blank(4, 1);
        pager_scroll(&pager, i == 2 ? -1 : i == 3 ? 5 : 0);
        pager_add(&pager, INK_PLAIN, NULL, (char[]){'a' + i, '\0'});
        pager_draw(&pager, &canvas, (struct rect){0, 0, 4, 1});
        assert_canvas(&canvas, expected[i]);
    }
    pager_clear(&pager);
}

static void count(void *times)
{
    ++*(int *)times;
}

TEST(only_y_confirms)
{
    struct rig *rig = rig_open();
    int times = 0;

    dialog_confirm(rig->ui, "Title", "Sure?", count, &times);
    rig_type(rig, "\r n");
    assert_hidden(rig, "Sure?");
    assert_int_equal(times, 0);
    dialog_confirm(rig->ui, "Title", "Sure?", count, &times);
    rig_click(rig, "Yes");
    assert_int_equal(times, 1);
    rig_close(rig);
}

static void draw_with_sidebar(void *ui, struct canvas *canvas)
{
    struct rect side = {50, 2, 30, 12};

    canvas_text(canvas, 0, 1, INK_PLAIN, "toolbar");
    ui_place_banner(ui, canvas, &side);
    canvas_text(canvas, side.x, side.y + side.height - 1, INK_PLAIN, "newest line");
    canvas_text(canvas, 0, canvas->height - 3, INK_PLAIN, "last row");
    canvas_text(canvas, 0, canvas->height - 2, INK_PLAIN, "footer");
}

TEST(a_banner_takes_the_room_that_it_is_given_and_never_covers_a_bar)
{
    static const struct screen_type type = {draw_with_sidebar};
    struct rig *rig = rig_open();
    char *long_text = xformat("%0300d end", 0);

    ui_push(rig->ui, &type, rig->ui);
    ui_show_banner(rig->ui, "Pizza is here");
    assert_shown(rig, "Pizza is here");
    assert_shown(rig, "newest line");
    assert_shown(rig, "last row");
    ui_show_banner(rig->ui, long_text);
    assert_shown(rig, "0 end");
    assert_shown(rig, "toolbar");
    assert_shown(rig, "footer");
    free(long_text);
    rig_close(rig);
}

TEST(a_small_window_says_so_and_takes_no_input)
{
    struct rig *rig = rig_open();
    int times = 0;

    dialog_confirm(rig->ui, "Title", "Sure?", count, &times);
    rig->width = 79;
    assert_shown(rig, "too small: 79x24");
    rig_press(rig, 'y');
    assert_int_equal(times, 0);
    rig->width = rig->height = 1;
    assert_shown(rig, "T");
    rig_close(rig);
}

TEST(each_sound_is_a_whole_wav_file_of_its_own)
{
    size_t lengths[SOUNDS];

    for (int sound = SOUND_MOVE; sound < SOUNDS; sound++) {
        unsigned char *wav = (unsigned char *)sound_wav(sound, &lengths[sound]);
        assert_memory_equal(wav + 8, "WAVEfmt ", 8);
        assert_int_equal(wav[40] | wav[41] << 8 | wav[42] << 16, lengths[sound] - 44);
        for (int other = SOUND_MOVE; other < sound; other++)
            assert_int_not_equal(lengths[sound], lengths[other]);
        free(wav);
    }
}

static char *write_two_rows(void *written, int number)
{
    ++*(int *)written;
    return xformat("%d a\n%d b", number, number);
}

TEST(a_pager_writes_only_what_comes_into_sight_and_skips_no_row)
{
    int written = 0;
    struct pager pager = {.follows = true, .write = write_two_rows, .context = &written};
    struct canvas canvas = {0};
    char *text = NULL;

    for (int number = 1; number <= 500; number++)
        pager_add_lazy(&pager, INK_PLAIN, NULL, number);
    for (int row = 998; row >= 0; row -= 3) {
        char *line = xformat("%d %c", row / 2 + 1, "ab"[row % 2]);
        canvas_begin(&canvas, 12, 4, 1);
        pager_draw(&pager, &canvas, (struct rect){0, 0, 12, 4});
        assert_contains(canvas_as_text(&canvas, &text), line);
        assert_true(written <= 502 - row / 2);
        pager_input(&pager, (struct input){K_PAGE_UP});
        free(line);
    }
    free(text);
    canvas_release(&canvas);
    pager_clear(&pager);
}

RUN_TESTS(cmocka_unit_test(a_pager_writes_only_what_comes_into_sight_and_skips_no_row),
          cmocka_unit_test(text_cannot_carry_escape_codes),
          cmocka_unit_test(text_cannot_change_the_direction_of_its_row),
          cmocka_unit_test(wide_characters_and_accents_line_up),
          cmocka_unit_test(wrapping_breaks_at_spaces_and_inside_long_words),
          cmocka_unit_test(every_ink_can_be_seen_on_every_paper),
          cmocka_unit_test(a_field_edits_whole_characters_up_to_its_limit),
          cmocka_unit_test(a_list_keeps_its_selection_in_sight),
          cmocka_unit_test(a_selection_follows_its_row_and_stays_put_once_that_has_gone),
          cmocka_unit_test(a_log_follows_its_end_unless_scrolled_back),
          cmocka_unit_test(only_y_confirms),
          cmocka_unit_test(a_banner_takes_the_room_that_it_is_given_and_never_covers_a_bar),
          cmocka_unit_test(a_small_window_says_so_and_takes_no_input),
          cmocka_unit_test(each_sound_is_a_whole_wav_file_of_its_own))
