/* Text, lines, JSON, files and addresses as they really arrive. */
#include "tests/unit/unit.h"

#include "common/memory.h"
#include "common/os/address.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/os/secret.h"
#include "common/os/shell.h"
#include "common/text.h"
#include "proto/compare.h"
#include "proto/discovery.h"
#include "proto/frame.h"

#include <glob.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(cleaned_text_has_no_controls_and_no_half_characters)
{
    char out[8];

    assert_string_equal(text_clean(out, sizeof out, "a\x1b[1m\xc2\x9b"), "a?[1m?");
    assert_string_equal(text_clean(out, sizeof out, "\xff\xe2\x82x"), "???x");
    assert_string_equal(text_clean(out, sizeof out, "🌊🌊"), "🌊");
    assert_true(text_is_line("Zoë🌊", 4));
    assert_false(text_is_line("Zoë🌊", 3));
    assert_false(text_is_line("", 3));
    assert_false(text_is_line("\xc0\xaf", 3));
    assert_false(text_is_line("\xed\xa0\x80", 3));
}

TEST(any_split_of_the_input_gives_the_same_lines)
{
    static const char input[] = "\xef\xbb\xbf"
                                "one\r\n\r\n \t\ntwo\nthree\r\nunfinished";

    for (size_t piece = 1; piece < sizeof input; piece++) {
        struct framer framer = {.limit = 10};
        struct why seen = {""};
        struct line line;
        for (size_t at = 0, left = sizeof input - 1; at < left; at += piece) {
            framer_feed(&framer, input + at, left - at < piece ? left - at : piece);
            for (; framer_peek(&framer, &line) == FRAME_LINE; framer_skip(&framer))
                why_set(&seen, "%s%.*s ", seen.text, (int)line.length, line.bytes);
        }
        assert_string_equal(seen.text, "one two three ");
        framer_feed(&framer, "!", 1);
        assert_int_equal(framer_peek(&framer, &line), FRAME_TOO_LONG);
        framer_clear(&framer);
    }
}

static void assert_not_json(const char *text, const char *cause)
{
    struct why why;

    assert_null(json_read_object(text, strlen(text), &why));
    assert_contains(why.text, cause);
    assert_null(strstr(why.text, "sesame"));
}

TEST(bad_json_gets_a_cause_that_quotes_nothing)
{
    assert_not_json("{\"password\":sesame}", "not valid JSON");
    assert_not_json("{\n\"a\":1,\n\"a\":2}", "line 3");
    assert_not_json("[]", "object");
    assert_not_json("{\"a\":\"sesame", "ends too soon");
    assert_not_json("{\"a\":[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested");
}

static json_t *random_json(struct rng *rng, int depth)
{
    static const char *const texts[] = {"", "plain", "Zoë🌊", "a\"b", "a\\b", "/\x7f", "\n\x1b"};
    static const json_int_t numbers[] = {0, 9, 10, -1, 5000, INT64_MAX, INT64_MIN};
    int kind = rng_below(rng, depth ? 9 : 5), which = rng_below(rng, COUNT_OF(texts));

    if (kind < 5)
        return kind == 0   ? json_string(texts[which])
               : kind == 1 ? json_integer(numbers[which])
               : kind == 2 ? json_real(which / 4.0)
               : kind == 3 ? json_boolean(which % 2)
                           : json_null();
    json_t *container = kind % 2 ? json_object() : json_array();
    for (int i = 0; i < which; i++) {
        json_t *item = random_json(rng, depth - 1);
        if (kind % 2)
            json_object_set_new(container, texts[rng_below(rng, COUNT_OF(texts))], item);
        else
            json_array_append_new(container, item);
    }
    return container;
}

TEST(a_line_is_what_jansson_would_write)
{
    struct rng rng = rng_seeded(9);

    for (int round = 0; round < 2000; round++) {
        json_auto_t *value = random_json(&rng, 6);
        size_t length;
        char *line = message_line(value, &length);
        char *expected = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
        assert_int_equal(length, strlen(expected) + 1);
        assert_memory_equal(line, expected, length - 1);
        assert_string_equal(line + length - 1, "\n");
        free(line);
        free(expected);
    }
}

TEST(a_log_may_spell_squares_its_own_way_and_say_more)
{
    json_auto_t *rules = json_of("{'set':['A1','B2'],'path':['A1','B2'],'owner':null}");
    json_auto_t *same = json_of("{'set':['b-2','a1'],'path':['A-1','b2'],'later':1}");
    json_auto_t *reordered = json_of("{'set':['A1','B2'],'path':['B2','A1']}");
    json_auto_t *doubled = json_of("{'set':['A1','A1'],'path':['A1','B2']}");
    const char *const unordered[] = {"set", NULL};
    struct why why;

    assert_true(compare_logged(same, rules, unordered, &why));
    assert_false(compare_logged(reordered, rules, unordered, &why));
    assert_string_equal(why.text, "path[0] is \"B2\", but the rules give \"A1\"");
    assert_false(compare_logged(doubled, rules, unordered, &why));
}

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_password(const char *path, const char *bytes, size_t length,
                            const char *expected)
{
    struct why why;

    assert_true(file_write(path, bytes, length, FILE_PRIVATE, &why));
    char *password = secret_read_file(path, &why);
    assert_true(expected ? text_equal(password, expected) : !password);
    free(password);
}

TEST(a_cause_outlasts_a_long_path)
{
    char path[4000] = "";
    struct why why;

    for (size_t length = 0; length < 1900; length++) {
        stpcpy(path + 2 * length, "é");
        why_set(&why, "cannot read /%s: no such file", path);
        assert_contains(why.text, "cannot read /é");
        assert_contains(why.text, "é: no such file");
        assert_null(strchr(why.text, '?'));
    }
}

TEST(files_read_the_same_however_they_were_saved)
{
    struct why why;
    char *folder = folder_make_temporary(&why), *path = xformat("%s/file", folder);
    size_t length;

    assert_password(path, BYTES("zoë"), "zoë");
    assert_password(path, BYTES("\xef\xbb\xbfzoë\r\nmore"), "zoë");
    assert_password(path, BYTES("\xff\xfez\0o\0\xeb\0\r\0\n\0"), "zoë");
    assert_password(path, BYTES("\xfe\xff\0z\0o\0\xeb"), "zoë");
    assert_password(path, BYTES("\nsecond"), NULL);
    assert_null(file_read_text("/dev/zero", 4096, &length, &why));
    assert_contains(why.text, "the limit is 4 KiB");
    assert_null(file_read_json(folder, 1 << 20, &why));
    assert_contains(why.text, folder);

    char *alias = xformat("%s/alias", folder);
    assert_int_equal(symlink(path, alias), 0);
    assert_password(alias, BYTES("new"), "new");
    char *behind = secret_read_file(path, &why);
    assert_string_equal(behind, "new");
    free(behind);
    free(alias);
    folder_remove(folder);
    free(path);
    free(folder);
}

TEST(written_text_cannot_reorder_or_break_its_line)
{
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);

    text_write("Zo\xc3\xab \xe2\x80\xae"
               "a\xe2\x80\xac\xe2\x80\xa8"
               "b\xd8\x9c\n\x1b\xff\n",
               out);
    fclose(out);
    assert_string_equal(text, "Zo\xc3\xab \\u202ea\\u202c\\u2028b\\u061c\\u000a\\u001b?\n");
    assert_string_equal(text_format("a%s", "\xe2\x80\xae\xe2\x80\xac!").text, "a?\?!");
    free(text);
}

TEST(killed_writers_leave_no_drafts_to_pile_up)
{
    char *folder = folder_make_temporary(NULL), *path = xformat("%s/keys.json", folder);
    struct file_draft first, second;
    glob_t found;

    for (int i = 0; i < 3; i++) {
        if (fork() == 0)
            _exit(!file_begin(&first, path, FILE_PRIVATE, NULL) || fputs("half", first.out) < 0 ||
                  fflush(first.out));
        wait(NULL);
    }
    assert_true(file_begin(&first, path, FILE_PRIVATE, NULL));
    assert_true(file_begin(&second, path, FILE_PRIVATE, NULL));
    fputs("1", first.out);
    fputs("22", second.out);
    assert_true(file_commit(&second, NULL) && file_commit(&first, NULL));

    char *text = file_read_first_line(path, 100, NULL);
    assert_string_equal(text, "1");
    assert_int_equal(glob(text_format("%s/.[!.]*", folder).text, 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
    folder_remove(folder);
    free(text);
    free(path);
    free(folder);
}

TEST(addresses_parse_in_every_form)
{
    static const char *const cases[][2] = {
        {"attic", "attic:7455"},
        {"attic:9", "attic:9"},
        {"[::1]:9", "[::1]:9"},
        {"[::1]", "[::1]:7455"},
        {"::1", "[::1]:7455"},
        {"attic:", NULL},
        {":9", NULL},
        {"attic:65536", NULL},
        {"[::1", NULL},
    };
    struct address address;
    struct why why;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(address_parse(cases[i][0], GAME_PORT, &address, &why), !!cases[i][1]);
        if (cases[i][1])
            assert_true(text_equal(address_text(&address).text, cases[i][1]));
    }
}

TEST(a_printed_word_survives_the_shell)
{
    char *plain = shell_quote("build/bin/x"), *odd = shell_quote("it's $HOME");

    assert_string_equal(plain, "build/bin/x");
    assert_string_equal(odd, "'it'\\''s $HOME'");
    free(plain);
    free(odd);
}

TEST(the_largest_discovery_reply_fits_in_a_query)
{
    struct server_notice sent = {.port = 65535, .open_matches = 1000000, .needs_password = true},
                         got;
    char packet[DISCOVERY_PACKET_SIZE];

    memset(sent.id, 'f', sizeof sent.id - 1);
    for (int i = 0; i < NAME_POINTS_MAX; i++)
        stpcpy(sent.name + 4 * i, "🌊");
    discovery_write_query(packet);
    assert_true(discovery_read_query(packet, sizeof packet));
    assert_false(discovery_read_query(packet, sizeof packet - 1));
    assert_true(discovery_read_reply(packet, discovery_write_reply(&sent, packet), &got));
    assert_string_equal(got.name, sent.name);
    assert_true(got.port == 65535 && got.open_matches == 1000000 && got.needs_password);
}

TEST(a_whole_number_may_have_a_fraction_of_zero)
{
    static const char text[] =
        "{\"a\":11.0,\"b\":[1e2,-0.0,{\"c\":2.50E1}],\"d\":0.5,\"e\":1e30,\"f\":\"1.0\"}";
    json_auto_t *read = json_read_object(text, strlen(text), NULL);
    long number;

    assert_json(read, "{'a':11,'b':[100,0,{'c':25}],'d':0.5,'e':1e30,'f':'1.0'}");
    assert_true(text_to_typed_long(" 11.00\xc2\xa0", 0, 99, &number) && number == 11);
    for (const char *const *bad = (const char *[]){"11.5", "11.", ".0", "1 1", " ", NULL}; *bad;
         bad++)
        assert_false(text_to_typed_long(*bad, 0, 99, &number));
}

TEST(one_of_a_thing_is_singular)
{
    assert_string_equal(text_count(1, "move").text, "1 move");
    assert_string_equal(text_count(0, "move").text, "0 moves");
}

TEST(only_spaces_around_a_password_do_not_count)
{
    assert_true(secret_equal_trimmed("open sesame ", " open sesame"));
    assert_false(secret_equal_trimmed("opensesame", "open sesame"));
    assert_true(secret_equal_trimmed("  ", "  "));
    assert_false(secret_equal_trimmed("", "  "));
}

RUN_TESTS(cmocka_unit_test(a_whole_number_may_have_a_fraction_of_zero),
          cmocka_unit_test(one_of_a_thing_is_singular),
          cmocka_unit_test(only_spaces_around_a_password_do_not_count),
          cmocka_unit_test(written_text_cannot_reorder_or_break_its_line),
          cmocka_unit_test(killed_writers_leave_no_drafts_to_pile_up),
          cmocka_unit_test(cleaned_text_has_no_controls_and_no_half_characters),
          cmocka_unit_test(any_split_of_the_input_gives_the_same_lines),
          cmocka_unit_test(bad_json_gets_a_cause_that_quotes_nothing),
          cmocka_unit_test(a_line_is_what_jansson_would_write),
          cmocka_unit_test(a_log_may_spell_squares_its_own_way_and_say_more),
          cmocka_unit_test(a_cause_outlasts_a_long_path),
          cmocka_unit_test(files_read_the_same_however_they_were_saved),
          cmocka_unit_test(addresses_parse_in_every_form),
          cmocka_unit_test(a_printed_word_survives_the_shell),
          cmocka_unit_test(the_largest_discovery_reply_fits_in_a_query))
