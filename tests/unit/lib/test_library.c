/* libhighwave through its header. What it plays is tested through Python, in tests/e2e. */
#include "tests/unit/unit.h"

#include "client/lib/highwave.h"

#include <pthread.h>

static highwave_error error;

/* Clears the error for the next call. */
static void assert_fails(bool succeeded, int code, const char *part)
{
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
    assert_false(succeeded);
    error = (highwave_error){0};
}

#define assert_bad(call, part) assert_fails(call, HIGHWAVE_BAD_ARGUMENT, part)

/* The linker sends allocations here, so that they can be made to fail. */
static size_t allocation_max = SIZE_MAX;
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);

void *__wrap_calloc(size_t count, size_t size)
{
    return count * size > allocation_max ? NULL : __real_calloc(count, size);
}

static highwave_stream *stream_of(const highwave_match *match, int viewer)
{
    highwave_stream *stream = highwave_stream_new(NULL);
    char *lines = highwave_match_stream(match, viewer, 0, NULL);

    highwave_stream_add(stream, lines, NULL);
    highwave_free(lines);
    return stream;
}

TEST(null_is_reported)
{
    highwave_status status;
    highwave_spaces spaces;

    assert_bad(highwave_match_new(NULL, NULL, 1, &error), "`game` is NULL");
    assert_bad(highwave_match_copy(NULL, &error), "`match` is NULL");
    assert_bad(highwave_match_status(NULL, &status, &error), "NULL");
    assert_bad(highwave_match_settings(NULL, &error), "NULL");
    assert_bad(highwave_match_legal(NULL, &error), "NULL");
    assert_bad(highwave_match_act(NULL, "rotate left", &error), "NULL");
    assert_bad(highwave_match_events(NULL, &error), "NULL");
    assert_bad(highwave_match_view(NULL, 0, &error), "NULL");
    assert_bad(highwave_match_stream(NULL, 0, 0, &error), "NULL");
    assert_bad(highwave_match_spaces(NULL, &spaces, &error), "NULL");
    assert_bad(highwave_match_action_name(NULL, 0, &error), "NULL");
    assert_bad(highwave_match_act_number(NULL, 0, &error), "NULL");
    assert_bad(highwave_match_observe(NULL, 0, NULL, 0, NULL, 0, &error), "NULL");
    highwave_match_free(NULL);
    highwave_free(NULL);
    assert_null(highwave_match_new(NULL, NULL, 1, NULL));
}

TEST(null_is_reported_by_streams_and_bots)
{
    assert_bad(highwave_stream_add(NULL, "", &error), "NULL");
    assert_bad(highwave_stream_query(NULL, "{}", &error), "NULL");
    assert_bad(highwave_stream_fleets(NULL, 0, NULL, 0, &error) >= 0, "NULL");
    assert_bad(highwave_stream_imagine(NULL, NULL, 1, &error), "NULL");
    assert_bad(highwave_bot_new(NULL, 0, NULL, 1, &error), "NULL");
    assert_bad(highwave_bot_choose(NULL, NULL, &error), "NULL");
    highwave_stream_free(NULL);
    highwave_bot_free(NULL);
}

TEST(bad_settings_and_options_are_reported)
{
    assert_bad(highwave_match_new("chess", NULL, 1, &error), "blindsearch, laserwars");
    assert_bad(highwave_match_new("\xff\x1b", NULL, 1, &error), "no game '?");
    assert_bad(highwave_match_new("laserwars", "{", 1, &error), "settings: ");
    assert_bad(highwave_match_new("laserwars", "[]", 1, &error), "a JSON object");
    assert_bad(highwave_match_new("laserwars", "{\"\xff\":1}", 1, &error), "not UTF-8");
    assert_bad(highwave_match_new("laserwars", "{\"size\":99}", 1, &error), "from 5 to 26");
    assert_bad(highwave_bot_new("laserwars", 2, NULL, 1, &error), "0 or 1");
    assert_bad(highwave_bot_new("laserwars", 0, "{\"level\":\"greedy\"}", 1, &error), "no level");
    assert_bad(highwave_bot_new("laserwars", 0, "{\"levle\":1}", 1, &error), "not a key");
}

TEST(a_match_refuses_and_goes_on)
{
    highwave_match *match = highwave_match_new("laserwars", "{\"max_moves\":2}", 1, NULL);
    float value;
    int8_t allowed;

    assert_bad(highwave_match_act(match, NULL, &error), "`action` is NULL");
    assert_bad(highwave_match_status(match, NULL, &error), "`status` is NULL");
    assert_bad(highwave_match_view(match, -1, &error), "a viewer is");
    assert_bad(highwave_match_stream(match, 4, 0, &error), "a viewer is");
    assert_bad(highwave_match_stream(match, 0, -1, &error), "negative");
    assert_bad(highwave_match_observe(match, 2, &value, 1, &allowed, 1, &error), "0 or 1");
    assert_bad(highwave_match_observe(match, 0, &value, 1, &allowed, 1, &error), "486 actions");
    assert_fails(highwave_match_act(match, "move \xc3", &error), HIGHWAVE_ILLEGAL_ACTION, "'?'");
    assert_fails(highwave_match_act_number(match, 486, &error), HIGHWAVE_ILLEGAL_ACTION, "to 485");
    assert_true(highwave_match_act(match, "rotate left", &error));
    assert_true(highwave_match_act_number(match, 485, &error));
    assert_fails(highwave_match_act(match, "rotate left", &error), HIGHWAVE_MATCH_OVER, "over");
    highwave_match_free(match);
}

TEST(a_stream_and_a_bot_refuse_what_does_not_fit)
{
    highwave_match *match = highwave_match_new("blindsearch", NULL, 1, NULL);
    highwave_stream *empty = highwave_stream_new(NULL), *stream = stream_of(match, 0);
    highwave_bot *second = highwave_bot_new("blindsearch", 1, NULL, 1, NULL);
    highwave_bot *other = highwave_bot_new("laserwars", 0, NULL, 1, NULL);
    highwave_fleet piled = {{{"A1", 6}, {"A1", 5}, {"A1", 4}}}, endless;

    memset(&endless, 'A', sizeof endless);
    assert_bad(highwave_stream_add(empty, "{\"type\":\"state\"}", &error), "before \"start\"");
    assert_bad(highwave_stream_add(empty, "nonsense", &error), "not valid JSON");
    assert_bad(highwave_stream_add(stream, "{\"type\":\"start\"}", &error), "a new one");
    assert_bad(highwave_stream_query(empty, "{}", &error), "no state yet");
    assert_bad(highwave_stream_query(stream, "{}", &error), "sonar");
    assert_bad(highwave_stream_fleets(stream, 2, NULL, 0, &error) >= 0, "0 or 1");
    assert_bad(highwave_stream_fleets(stream, 1, NULL, 1, &error) >= 0, "NULL");
    assert_int_equal(highwave_stream_fleets(stream, 1, NULL, 0, &error), HIGHWAVE_FLEETS_MAX);
    assert_bad(highwave_stream_imagine(stream, NULL, 1, &error), "hides seat 1");
    assert_bad(highwave_stream_imagine(stream, &piled, 1, &error), "rule that fleet out");
    assert_bad(highwave_stream_imagine(stream, &endless, 1, &error), "not a square");
    assert_bad(highwave_bot_choose(second, stream, &error), "other seat");
    assert_bad(highwave_bot_choose(other, stream, &error), "another game");
    highwave_bot_free(other);
    highwave_bot_free(second);
    highwave_stream_free(stream);
    highwave_stream_free(empty);
    highwave_match_free(match);
}

TEST(running_out_of_memory_is_reported)
{
    allocation_max = 0;
    assert_fails(highwave_stream_new(&error), HIGHWAVE_FATAL, "out of memory");
    allocation_max = SIZE_MAX;
}

struct bout {
    const char *game;
    highwave_match *match;
    char *log;
};

/* It runs on other threads too, where cmocka cannot assert. */
static void *play_out(void *argument)
{
    struct bout *bout = argument;
    highwave_bot *bots[2];
    highwave_status status;

    for (int seat = 0; seat < 2; seat++)
        bots[seat] = highwave_bot_new(bout->game, seat, "{\"think_ms\":2}", seat, NULL);
    for (bool ok = true; ok && highwave_match_status(bout->match, &status, NULL);) {
        highwave_stream *stream = stream_of(bout->match, status.turn);
        char *action = highwave_bot_choose(bots[status.ply % 2], stream, NULL);
        ok = highwave_match_act(bout->match, action, NULL);
        highwave_free(action);
        highwave_stream_free(stream);
    }
    bout->log = highwave_match_stream(bout->match, HIGHWAVE_LOG, 0, NULL);
    highwave_bot_free(bots[0]);
    highwave_bot_free(bots[1]);
    highwave_match_free(bout->match);
    return NULL;
}

TEST(copies_play_alike_on_separate_threads)
{
    enum { THREADS = 4 };
    static const char *const names[] = {"laserwars", "blindsearch"};
    pthread_attr_t small_stack;

    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, 1 << 20);
    for (int game = 0; game < 2; game++) {
        struct bout alone = {names[game],
                             highwave_match_new(names[game], "{\"max_moves\":24}", 5, NULL)};
        struct bout bouts[THREADS];
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++) {
            bouts[i] = (struct bout){names[game], highwave_match_copy(alone.match, NULL)};
            assert_int_equal(pthread_create(&threads[i], &small_stack, play_out, &bouts[i]), 0);
        }
        play_out(&alone);
        assert_contains(alone.log, "\"type\":\"over\"");
        for (int i = 0; i < THREADS; i++) {
            pthread_join(threads[i], NULL);
            assert_string_equal(bouts[i].log, alone.log);
            highwave_free(bouts[i].log);
        }
        highwave_free(alone.log);
    }
}

/* Blocks that free() would not accept. */
enum { OFFSET = 32 };
static int host_blocks;

static void *host_malloc(size_t size)
{
    char *block = malloc(size + OFFSET);

    host_blocks++;
    return block + OFFSET;
}

static void host_free(void *block)
{
    host_blocks--;
    free((char *)block - OFFSET);
}

TEST(the_host_programs_allocator_for_jansson_stays)
{
    json_malloc_t still_malloc;
    json_free_t still_free;

    json_set_alloc_funcs(host_malloc, host_free);
    struct bout bout = {"laserwars", highwave_match_new("laserwars", "{\"max_moves\":4}", 1, NULL)};
    assert_true(host_blocks > 0);
    play_out(&bout);
    highwave_free(bout.log);
    assert_int_equal(host_blocks, 0);
    json_get_alloc_funcs(&still_malloc, &still_free);
    assert_true(still_malloc == host_malloc && still_free == host_free);
    json_set_alloc_funcs(malloc, free);
}

RUN_TESTS(cmocka_unit_test(null_is_reported),
          cmocka_unit_test(null_is_reported_by_streams_and_bots),
          cmocka_unit_test(bad_settings_and_options_are_reported),
          cmocka_unit_test(a_match_refuses_and_goes_on),
          cmocka_unit_test(a_stream_and_a_bot_refuse_what_does_not_fit),
          cmocka_unit_test(running_out_of_memory_is_reported),
          cmocka_unit_test(copies_play_alike_on_separate_threads),
          cmocka_unit_test(the_host_programs_allocator_for_jansson_stays))
