/* From a terminal's bytes to keys. */
#include "tests/unit/unit.h"

#include "client/tui/kit/decode.h"
#include "common/memory.h"

#include <locale.h>

static const struct {
    const char *bytes;
    int key, x, y;
} cases[] = {
    {"r", 'r'},
    {"é", 0xe9},
    {"太", 0x592a},
    {"\xff", K_NONE},
    {"\x7f", K_BACKSPACE},
    {"\033[A", K_UP},
    {"\033OB", K_DOWN},
    {"\033[1;5C", K_RIGHT},
    {"\033[1~", K_HOME},
    {"\033[8~", K_END},
    {"\033[3~", K_DELETE},
    {"\033[6;2~", K_PAGE_DOWN},
    {"\033[Z", K_BACKTAB},
    {"\033OP", K_F1},
    {"\033[11~", K_F1},
    {"\033[[A", K_F1},
    {"\033Or", '2'},
    {"\033Oo", '/'},
    {"\033OM", K_ENTER},
    {"\033[15~", K_NONE},
    {"\033[~", K_NONE},
    {"\033[[B", K_NONE},
    {"\033[3$", K_NONE},
    {"\033[?1;2;3;4;99999999999999c", K_NONE},
    {"\033r", K_NONE},
    {"\033é", K_NONE},
    {"\033\x7f", K_NONE},
    {"\033[<0;300;7M", K_CLICK, 299, 6},
    {"\033[<0;3;7m", K_NONE},
    {"\033[<65;1;1M", K_WHEEL_DOWN},
    {"\033[M \xf0!", K_CLICK, 207, 0},
    {"\033[M`!!", K_WHEEL_UP},
    {"\033[M#!!", K_NONE},
};

TEST(a_sequence_is_one_event_whatever_follows_it_and_wherever_it_is_cut)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t length = strlen(cases[i].bytes);
        for (size_t cut = 0; cut < length; cut++)
            assert_int_equal(decode_input(cases[i].bytes, cut).length, 0);
        for (size_t next = 0; next < COUNT_OF(cases); next++) {
            char *both = xformat("%s%s", cases[i].bytes, cases[next].bytes);
            struct decoded event = decode_input(both, strlen(both));
            free(both);
            assert_int_equal(event.length, length);
            assert_int_equal(event.key, cases[i].key);
            assert_true(event.x == cases[i].x && event.y == cases[i].y);
        }
    }
}

TEST(a_control_key_is_not_swallowed_by_what_comes_before_it)
{
    struct decoded escape = decode_input("\033\033[A", 4),
                   cut_short = decode_input("\033[1\003", 4);

    assert_true(escape.length == 1 && escape.key == K_ESCAPE);
    assert_true(cut_short.length == 3 && cut_short.key == K_NONE);
}

RUN_TESTS(cmocka_unit_test(a_sequence_is_one_event_whatever_follows_it_and_wherever_it_is_cut),
          cmocka_unit_test(a_control_key_is_not_swallowed_by_what_comes_before_it))
