/* The user's files. Run it from the top of the repository, where it finds tests/fixtures. */
#include "tests/unit/client/rig.h"

#include "client/app/files/game_settings.h"
#include "client/app/files/grids.h"
#include "client/app/files/keys.h"
#include "client/app/files/seats.h"
#include "common/games/laserwars/wire.h"
#include "common/memory.h"
#include "common/os/file.h"
#include "common/os/folder.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHIPS \
    "\"ships\": [{\"at\": \"A1\", \"facing\": \"N\"}, {\"at\": \"E5\", \"facing\": \"S\"}]"

static int open_user(void **state)
{
    *state = rig_open();
    return 0;
}

static int close_user(void **state)
{
    rig_close(*state);
    return 0;
}

#define AS_NEW_USER(test) cmocka_unit_test_setup_teardown(test, open_user, close_user)

/* The rig has one folder for all three kinds of file. */
static void put(const char *name, const char *text)
{
    char *path = user_path(USER_DATA, name);
    struct why why;

    assert_true(file_write(path, text, strlen(text), FILE_SHARED, &why));
    free(path);
}

static char *text_of(const char *path)
{
    struct why why;
    size_t length;
    char *text = file_read_text(path, 1 << 20, &length, &why);

    assert_non_null(text);
    return text;
}

static void assert_holds(const char *name, const char *part)
{
    char *path = user_path(USER_DATA, name), *text = text_of(path);

    assert_contains(text, part);
    free(text);
    free(path);
}

static void put_fixture(const char *name)
{
    char *path = xformat("tests/fixtures/v1/%s", name), *text = text_of(path);

    put(name, text);
    free(text);
    free(path);
}

TEST(first_versions_preferences_and_settings_are_read)
{
    struct preferences preferences;
    struct setup setup;
    struct why why;

    put_fixture("preferences.json");
    put_fixture("settings.json");
    assert_true(preferences_load(&preferences, &why));
    assert_true(preferences.on[SWITCH_SONAR] && !preferences.on[SWITCH_SOUND]);
    assert_string_equal(preferences.server, "attic.local");
    assert_true(setup_init(&setup, &laserwars_game, &preferences, &why));
    assert_string_equal(setup.seats[0].name, "mo");
    assert_string_equal(setup.seats[0].look, "rocket");
    assert_string_equal(setup.seats[1].bot.level, "medium");
    assert_true(setup.seats[1].bot.lookahead == 2 && setup.seats[1].bot.skill == 0 &&
                setup.seats[1].bot.think_ms == BOT_UNSET);
    assert_int_equal(json_int(setup.settings, "size", 0), 15);
    assert_true(json_flag(setup.settings, "spawn_with_bots"));
    assert_string_equal(preferences_count_match(&preferences, &laserwars_game, "medium"), "hard");
    setup_clear(&setup);
}

TEST(first_versions_keys_and_seats_are_read)
{
    const struct server_target attic = {.server_id = "5ddcbd3fa3c7b4c04483850b52c9c756"};
    struct why why;

    put_fixture("keys.json");
    put_fixture("seats.json");
    json_auto_t *keys = keys_of(&attic, "MO", &why);
    assert_json(keys, "['a3bb289a41887d484167262cd1c0f860']");
    json_auto_t *solo_names = keys_names(&(struct server_target){.kind = SERVER_SOLO}, false);
    assert_json(solo_names, "['mo']");

    json_auto_t *newest = seats_find(NULL, &why), *shared = seats_find("pkcxqt", &why);
    const struct phrase line = seats_describe(newest);
    assert_contains(line.text, "Laserwars, admiral (computer) vs mo, on attic, 2026-12-2");
    assert_int_equal(json_array_size(json_object_get(shared, "seats")), 2);

    struct client_match *match = client_match_continue(&((struct rig *)*state)->app, newest, &why);
    assert_non_null(match);
    assert_string_equal(address_text(&match->server.address).text, "127.0.0.1:42435");
    assert_string_equal(match->server.password, "sesame");
    client_match_close(match);
}

TEST(a_bad_settings_file_is_named_by_line_and_never_replaced)
{
    static const char *const cases[][2] = {
        {"{\n\"laserwars\": {\n,}}", "settings.json: line 3"},
        {"{\"blindsearch\": {\"settings\": {\"max_moves\": 9}},\n\"laserwars\": {\"settings\": {\n"
         "\"max_moves\": 1}}}",
         "line 3: \"laserwars\": \"max_moves\" must be"},
        {"{\"laserwars\": {\"settings\":\n{\"sise\": 9}}}", "line 2: \"laserwars\": \"sise\""},
        {"{\"laserwars\":\n{\"size\":15}}", "line 2: \"laserwars\": \"size\" belongs inside"},
        {"{\"laserwars\": {\"setings\": {}}}", "\"setings\" is not a key here"},
        {"{\"laserwars\": {\"computer\": {\"level\": \"easy\"}}}", "\"level\" is not a key here"},
        {"{\n\"laserwar\": {}}", "line 2: \"laserwar\" is not a key here"},
        {"{\"version\": \"1\"}", "without quotes"},
        {"{\"version\": 2}", "a newer highwave"},
        {"", "is empty"},
    };
    struct game_settings settings;
    struct why why;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put("settings.json", cases[i][0]);
        assert_false(game_settings_load(&settings, &laserwars_game, &why));
        assert_contains(why.text, cases[i][1]);
        assert_int_equal(json_int(settings.values, "size", 0), 11);
        assert_false(game_settings_save(&settings, &laserwars_game, &why));
        assert_contains(why.text, cases[i][1]);
        game_settings_clear(&settings);
    }
}

TEST(saving_preferences_keeps_what_a_later_version_added)
{
    struct preferences preferences;
    struct why why;

    put("preferences.json", "\xef\xbb\xbf{\r\n\"theme\": \"dusk\", \"games\": {\"go\": {}}}\r\n");
    assert_true(preferences_load(&preferences, &why));
    preferences_choose_level(&preferences, games[0], "hard");
    assert_holds("preferences.json", "\"theme\": \"dusk\"");
    assert_holds("preferences.json", "\"go\": {}");
    assert_true(preferences_load(&preferences, &why));
    assert_string_equal(preferences.games[0].level, "hard");
}

TEST(clients_at_once_keep_each_others_preferences)
{
    struct preferences clients[2], later;

    assert_true(preferences_load(&clients[0], NULL) && preferences_load(&clients[1], NULL));
    text_clean(clients[1].name, NAME_SIZE, "just for now");
    assert_true(preferences_set_name(&clients[0], "mo", NULL));
    assert_true(preferences_flip(&clients[0], SWITCH_SOUND, NULL));
    for (int i = 0; i < 12; i++)
        preferences_count_match(&clients[i % 2], games[0], "easy");
    assert_true(preferences_set_server(&clients[1], "attic", NULL));

    assert_true(preferences_load(&later, NULL));
    assert_int_equal(later.games[0].finished, 12);
    assert_int_equal(later.games[0].wins, 12);
    assert_string_equal(later.name, "mo");
    assert_string_equal(later.server, "attic");
    assert_false(later.on[SWITCH_SOUND]);
}

TEST(only_the_next_rung_of_the_ladder_is_suggested)
{
    static const char *const cases[][2] = {{"easy", "medium"}, {"greedy", NULL}, {"best", NULL}};
    struct preferences *preferences = &((struct rig *)*state)->app.preferences;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        preferences_choose_level(preferences, games[0], cases[i][0]);
        assert_null(preferences_count_match(preferences, games[0], cases[i][0]));
        assert_null(preferences_count_match(preferences, games[0], "random"));
        assert_null(preferences_count_match(preferences, games[0], cases[i][0]));
        const char *next = preferences_count_match(preferences, games[0], cases[i][0]);
        assert_string_equal(next ? next : "", cases[i][1] ? cases[i][1] : "");
    }
}

static bool keep_seats(int client, int count)
{
    struct why why;
    bool ok = true;

    for (int i = 0; ok && i < count; i++) {
        json_auto_t *saved = json_pack("{ss ss ss ss s[{ss so}]}", "match", "SAMEAA", "game", "any",
                                       "where", "remote", "server_id", "id", "seats", "name", "mo",
                                       "token", json_sprintf("%d-%d", client, i));
        ok = seats_keep(saved, &why) && (i % 2 || seats_forget(saved, &why));
    }
    return ok;
}

TEST(clients_at_once_lose_none_of_each_others_seats)
{
    enum { CLIENTS = 4, EACH = 10 };
    char *path = user_path(USER_STATE, "seats.json");
    struct stat file;
    struct why why;
    int status;

    for (int client = 0; client < CLIENTS; client++)
        if (fork() == 0)
            _exit(!keep_seats(client, EACH));
    while (wait(&status) > 0)
        assert_int_equal(status, 0);
    json_auto_t *list = seats_list(&why);
    assert_int_equal(json_array_size(list), CLIENTS * EACH / 2);
    assert_true(stat(path, &file) == 0 && (file.st_mode & 0777) == FILE_PRIVATE);
    free(path);
}

static void assert_keys(const struct server_target *server, const char *name, const char *expected)
{
    json_auto_t *keys = keys_of(server, name, NULL);

    assert_json(keys, expected);
}

TEST(an_imported_key_does_not_destroy_the_one_that_it_replaces)
{
    const struct server_target attic = {.server_id = "attic"}, cellar = {.server_id = "cellar"};
    char *path = user_path(USER_DATA, "mo.keys");
    struct why why;

    assert_true(keys_mark(&attic, "mo", "old", KEY_CONFIRMED, &why) &&
                keys_mark(&cellar, "jo", "other", KEY_CONFIRMED, &why));
    assert_int_equal(keys_export("Mo", path, &why), 1);
    assert_int_equal(keys_export("jo", path, &why), 0);
    assert_contains(why.text, "exists already");
    assert_true(keys_mark(&attic, "mo", "new", KEY_CONFIRMED, &why));
    assert_int_equal(keys_import(path, &why), 1);
    assert_keys(&attic, "mo", "['old','new']");
    assert_keys(&cellar, "mo", "[]");
    free(path);
}

TEST(only_a_key_that_no_server_accepted_is_thrown_away)
{
    const struct server_target attic = {.server_id = "attic"};

    assert_true(keys_mark(&attic, "mo", "first", KEY_SPARE, NULL) &&
                keys_mark(&attic, "mo", "second", KEY_SPARE, NULL));
    assert_false(keys_are_confirmed(&attic, "mo"));
    assert_true(keys_mark(&attic, "mo", "first", KEY_CONFIRMED, NULL) &&
                keys_mark(&attic, "mo", "second", KEY_NEVER_ACCEPTED, NULL));
    assert_keys(&attic, "mo", "['first']");

    assert_true(keys_mark(&attic, "mo", "unanswered", KEY_SPARE, NULL));
    assert_keys(&attic, "mo", "['first','unanswered']");
    assert_true(keys_mark(&attic, "mo", "first", KEY_SPARE, NULL));
    assert_false(keys_are_confirmed(&attic, "mo"));
    assert_keys(&attic, "mo", "['first','unanswered']");
}

TEST(a_wrong_grid_is_refused_with_its_line_or_square)
{
    static const char *const cases[][2] = {
        {"{\"size\": 5, " SHIPS ",\n\"bomb\": []}", "line 2: \"bomb\" is not a key"},
        {"{\"size\": 5, " SHIPS
         ", \"mirrors\": [\n{\"at\": \"C3\", \"tilt\": \"/\",\n\"ownr\": 0}]}",
         "line 3: \"mirrors\": \"ownr\" is not a key"},
        {"{" SHIPS ",\n\"size\": 50}", "line 2: \"size\" must be"},
        {"{\"size\": 5, " SHIPS ", \"blocks\": [\"e-5\"]}", "E5 already holds a ship"},
        {"{\"size\": 5,\n" SHIPS ",\n}", "line 3"},
    };
    struct why why;
    json_auto_t *good = grid_load(&laserwars_game, "duel", &why);

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put("grids/mine.json", cases[i][0]);
        assert_null(grid_load(&laserwars_game, "mine", &why));
        assert_contains(why.text, "grids/mine.json: ");
        assert_contains(why.text, cases[i][1]);
        assert_false(grid_save(&laserwars_game, "mine", good, &why));
        assert_holds("grids/mine.json", cases[i][0]);
    }
}

TEST(a_saved_grid_hides_a_sample_and_keeps_its_description)
{
    struct why why;
    json_auto_t *samples = grids_list(), *other = grid_load(&laserwars_game, "minefield", &why);

    put("grids/duel.json", "{\"description\": \"mine\", \"size\": 5, " SHIPS "}");
    assert_true(grid_save(&laserwars_game, "duel", other, &why));
    json_auto_t *list = grids_list(), *saved = grid_load(&laserwars_game, "duel", &why);
    assert_int_equal(json_array_size(list), json_array_size(samples));
    assert_json(json_array_get(list, 1), "{'name':'duel','sample':false}");
    json_object_update_new(other, json_of("{'version':1,'description':'mine'}"));
    assert_true(json_equal(saved, other));
    assert_false(grid_save(&laserwars_game, "..", other, &why));
}

TEST(the_manuals_grid_can_be_played)
{
    char *manual = text_of("docs/formats.md"),
         *grid = strstr(manual, "```json") + strlen("```json");
    struct setup setup;
    struct why why;

    *strstr(grid, "```") = '\0';
    put("grids/manual.json", grid);
    setup_init(&setup, &laserwars_game, &((struct rig *)*state)->app.preferences, &why);
    assert_true(setup_use_grid(&setup, "manual", &why));
    assert_true(setup_set(&setup, "start_energy", "9", &why) && setup_check(&setup, &why));
    setup_clear(&setup);
    free(manual);
}

RUN_TESTS(AS_NEW_USER(first_versions_preferences_and_settings_are_read),
          AS_NEW_USER(first_versions_keys_and_seats_are_read),
          AS_NEW_USER(a_bad_settings_file_is_named_by_line_and_never_replaced),
          AS_NEW_USER(saving_preferences_keeps_what_a_later_version_added),
          AS_NEW_USER(clients_at_once_keep_each_others_preferences),
          AS_NEW_USER(only_the_next_rung_of_the_ladder_is_suggested),
          AS_NEW_USER(clients_at_once_lose_none_of_each_others_seats),
          AS_NEW_USER(only_a_key_that_no_server_accepted_is_thrown_away),
          AS_NEW_USER(an_imported_key_does_not_destroy_the_one_that_it_replaces),
          AS_NEW_USER(a_wrong_grid_is_refused_with_its_line_or_square),
          AS_NEW_USER(a_saved_grid_hides_a_sample_and_keeps_its_description),
          AS_NEW_USER(the_manuals_grid_can_be_played))
