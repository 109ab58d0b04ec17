/* The file of weights that both games share. */
#include "tests/unit/unit.h"

#include "client/bot/blindsearch/model.h"
#include "client/bot/weights.h"

#include <stdio.h>
#include <unistd.h>

static const struct weights_shape SHAPE = {"game", 3, 128, {1, 3}};
static const int16_t VALUES[] = {-2, 0x0a0a, 0x1234};
static const char BYTES[] = "highwave weights 1\nshape: game 1 3 / 128\norigin: a test\n\n"
                            "\xfe\xff\n\n\x34\x12";
static char path[32];

static int save_example(__attribute__((unused)) void **state)
{
    struct why why;

    snprintf(path, sizeof path, "/tmp/weights-XXXXXX");
    close(mkstemp(path));
    return !weights_save(&SHAPE, path, VALUES, "a test", &why);
}

static int remove_example(__attribute__((unused)) void **state)
{
    return unlink(path);
}

static void assert_refused(struct weights_shape shape, const char *cause)
{
    int16_t values[3] = {0};
    struct why why;

    assert_false(weights_load(&shape, path, values, &why));
    assert_contains(why.text, cause);
    assert_contains(why.text, path);
    assert_int_equal(values[0], 0);
}

TEST(the_file_is_a_header_and_little_endian_numbers)
{
    char bytes[100];
    int16_t values[3];
    struct why why;
    FILE *file = fopen(path, "rb");

    assert_int_equal(fread(bytes, 1, sizeof bytes, file), sizeof BYTES - 1);
    fclose(file);
    assert_memory_equal(bytes, BYTES, sizeof BYTES - 1);
    assert_true(weights_load(&SHAPE, path, values, &why));
    assert_memory_equal(values, VALUES, sizeof VALUES);
}

TEST(another_shape_or_length_is_refused)
{
    assert_refused((struct weights_shape){"game", 3, 128, {3, 1}},
                   "the shape 'game 1 3 / 128', but this program needs 'game 3 1 / 128'");
    assert_refused((struct weights_shape){"game", 3, 64, {1, 3}}, "needs 'game 1 3 / 64'");
    assert_refused((struct weights_shape){"other", 3, 128, {1, 3}}, "needs 'other 1 3 / 128'");
    for (long length = sizeof BYTES; length >= 0; length--) {
        assert_int_equal(truncate(path, length), 0);
        if (length != sizeof BYTES - 1)
            assert_refused(SHAPE, length < (long)(sizeof BYTES - 1 - sizeof VALUES)
                                      ? "not a file of weights"
                                      : "does not hold the 3 weights");
    }
}

TEST(a_blindsearch_model_survives_its_file)
{
    static union bs_model model, copy;
    struct why why;

    bs_model_load(&model, NULL, NULL);
    model.all[0] = 1000;
    assert_true(bs_model_save(&model, path, "a test", &why) && bs_model_load(&copy, path, &why));
    assert_float_equal(copy.all[0], INT16_MAX / 2048.0, 0);
    for (int i = 1; i < BS_MODEL_NUMBERS; i++)
        assert_float_equal(copy.all[i], model.all[i], 0);
}

#define WITH_FILE(test) cmocka_unit_test_setup_teardown(test, save_example, remove_example)

RUN_TESTS(WITH_FILE(the_file_is_a_header_and_little_endian_numbers),
          WITH_FILE(another_shape_or_length_is_refused),
          WITH_FILE(a_blindsearch_model_survives_its_file))
