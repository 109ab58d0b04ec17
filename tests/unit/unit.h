/* What every unit test includes first. cmocka.h needs the four headers above it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* A test file's main(). cmocka's count of failures would wrap to success at 256. */
#define RUN_TESTS(...)                                         \
    int main(void)                                             \
    {                                                          \
        const struct CMUnitTest tests[] = {__VA_ARGS__};       \
        return cmocka_run_group_tests(tests, NULL, NULL) != 0; \
    }

#define assert_contains(text, part)                      \
    do {                                                 \
        if (!strstr(text, part))                         \
            fail_msg("'%s' is not in '%s'", part, text); \
    } while (0)

/* JSON written with ' for ", to spare the backslashes. The caller owns it. */
static inline json_t *json_of(const char *text)
{
    char *copy = strdup(text);

    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(copy, JSON_DECODE_ANY, NULL);
    free(copy);
    assert_non_null(value);
    return value;
}

static inline void assert_json(const json_t *value, const char *expected_text)
{
    json_auto_t *expected = json_of(expected_text);
    char actual[4096] = "";

    if (json_equal(value, expected))
        return;
    json_dumpb(value, actual, sizeof actual - 1, JSON_COMPACT | JSON_ENCODE_ANY);
    fail_msg("got %s, not %s", actual, expected_text);
}
