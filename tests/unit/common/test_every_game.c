/* Seeded random play of each game in the table, through the referee, a log and its check. */
#include "tests/unit/unit.h"

#include "common/memory.h"
#include "proto/log_file.h"
#include "proto/message.h"

#include <ctype.h>

enum { MATCHES = 25, MOVES = 40 };

/* Each number somewhere in the low end of its range, where grids are small and crowded. */
static json_t *random_settings(const struct game *game, struct rng *rng)
{
    json_auto_t *given = json_object();
    struct why why;

    for (const struct setting *setting = game->settings; setting->name; setting++) {
        int span = setting->max == 100 ? 40 : 6;
        if (setting->kind == SETTING_NUMBER)
            json_object_set_new(given, setting->name,
                                json_integer(setting->min + rng_below(rng, span)));
    }
    json_object_set_new(given, "max_moves", json_integer(MOVES));
    json_object_set_new(given, "move_seconds", json_integer(5));
    return settings_complete(game, given, &why);
}

static void add(struct transcript *log, json_t *message)
{
    struct why why;

    assert_true(transcript_add(log, message, &why));
    json_decref(message);
}

static void assert_is_legal(const struct referee *referee, const char *action, struct rng *rng)
{
    struct referee *copy = referee_copy(referee);
    struct why why;
    struct ply ply;

    for (const char *letter = action; *letter; letter++)
        assert_true(isalnum((unsigned char)*letter) || *letter == ' ');
    assert_true(referee_play(copy, action, rng, &ply, &why));
    assert_string_equal(ply.action.text, action);
    ply_clear(&ply);
    free(copy);
}

static void play_one_move(struct referee *referee, struct transcript *log, struct rng *rng)
{
    const struct game *game = referee->game;
    struct action legal[LEGAL_MAX];
    int count = game->legal(referee->state, referee_turn(referee), legal);
    struct referee *twin = referee_copy(referee);
    struct ply ply, again;
    struct why why;

    assert_true(count > 0);
    for (int i = 0; i < count && referee->ply % 10 == 3; i++)
        assert_is_legal(referee, legal[i].text, rng);
    assert_false(referee_play(referee, "dance", rng, &ply, &why));
    assert_memory_equal(referee->state, twin->state, game->state_size);

    const char *action = rng_below(rng, 10) ? legal[rng_below(rng, count)].text : NULL;
    assert_true(referee_play(referee, action, rng, &ply, &why));
    assert_true(referee_replay(twin, action, ply.chance, &again, &why));
    assert_memory_equal(referee->state, twin->state, game->state_size);
    assert_true(json_equal(ply.events, again.events));
    add(log, message_state(referee, &ply, VIEW_LOG));
    ply_clear(&ply);
    ply_clear(&again);
    free(twin);
}

/* False if these settings allow no start. */
static bool play_match(const struct game *game, struct rng *rng, struct transcript *log)
{
    struct why why;
    json_auto_t *settings = random_settings(game, rng);
    json_auto_t *setup = settings ? game->roll_setup(settings, rng, &why) : NULL;

    if (!setup)
        return false;
    struct referee *referee = referee_new(game, settings, false, setup, &why);
    add(log, message_start("ABCDEF", game, "2027-01-01T00:00:00Z", settings,
                           json_of("[{'name':'a','bot':false},{'name':'b','bot':false}]")));
    add(log, message_state(referee, &(struct ply){0}, VIEW_LOG));
    assert_true(json_equal(setup, json_object_get(log->newest, "view")));
    while (referee_turn(referee) != NO_SEAT)
        play_one_move(referee, log, rng);
    assert_true(referee->ply <= MOVES);
    add(log, message_over(referee->result, referee->reason));
    free(referee);
    return true;
}

static bool verifies(const char *text, size_t length, struct why *why)
{
    struct transcript log = {0};
    bool ok = log_parse(text, length, &log, why) && log_verify(&log, why);

    transcript_clear(&log);
    return ok;
}

static void assert_checks_catch_tampering(struct transcript *log)
{
    size_t length;
    struct why why;
    char *text = log_text(log, &length), *last_line = xformat("line %d:", log->state_count + 2);

    if (!verifies(text, length, &why))
        fail_msg("%s", why.text);
    assert_false(verifies(text, (size_t)(strstr(text, "{\"type\":\"over\"") - text), &why));
    assert_contains(why.text, "incomplete");
    free(text);

    json_object_set_new(log->over, "winner", json_integer(json_int(log->over, "winner", 1) == 0));
    text = log_text(log, &length);
    assert_false(verifies(text, length, &why));
    assert_contains(why.text, last_line);
    free(text);
    free(last_line);
}

TEST(random_matches_keep_the_interfaces_promises)
{
    for (const struct game *const *game = games; *game; game++) {
        struct rng rng = rng_seeded(11);
        int played = 0;
        for (int tries = 0; tries < 20 * MATCHES && played < MATCHES; tries++) {
            struct transcript log = {0};
            if (!play_match(*game, &rng, &log))
                continue;
            played++;
            assert_checks_catch_tampering(&log);
            transcript_clear(&log);
        }
        assert_int_equal(played, MATCHES);
    }
}

RUN_TESTS(cmocka_unit_test(random_matches_keep_the_interfaces_promises))
