/* The input is a stream for libhighwave, which is then asked all that can be asked of one. */
#include "tests/fuzz/fuzz.h"

#include "client/lib/highwave.h"

static highwave_error error;

static void take(char *text)
{
    if (!text)
        require_printable(error.message);
    highwave_free(text);
}

static void imagine(const highwave_stream *stream, const highwave_fleet *enemy)
{
    highwave_match *match = highwave_stream_imagine(stream, enemy, 1, &error);
    highwave_spaces spaces;

    if (highwave_match_spaces(match, &spaces, NULL)) {
        size_t count = (size_t)spaces.rows * spaces.columns * spaces.planes;
        float *values = calloc(count, sizeof *values);
        int8_t *mask = malloc(spaces.actions);
        require(highwave_match_observe(match, 0, values, count, mask, spaces.actions, &error));
        take(highwave_match_stream(match, HIGHWAVE_LOG, 0, &error));
        free(values);
        free(mask);
    }
    highwave_match_free(match);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    highwave_stream *stream = highwave_stream_new(&error);
    highwave_fleet fleet;

    if (!highwave_stream_add(stream, text, &error))
        require_printable(error.message);
    take(highwave_stream_query(stream, "{\"ask\":\"threats\",\"seat\":0}", &error));
    imagine(stream, NULL);
    for (int seat = 0; seat < 2; seat++)
        if (highwave_stream_fleets(stream, seat, &fleet, 1, &error) > 0)
            imagine(stream, &fleet);
    highwave_stream_free(stream);
    free(text);
    return 0;
}
