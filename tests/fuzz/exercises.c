/* A `play_exercise` request. One that is accepted must give a stream that a client can follow. */
#include "tests/fuzz/fuzz.h"

#include "proto/request_learning.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct exercise_attempt attempt;
    struct transcript stream = {0};
    struct why why;
    json_auto_t *body = json_read_object((const char *)data, size, &why);
    json_auto_t *played = body && play_exercise_request_read(body, &attempt, &why)
                              ? exercise_play(attempt, &why)
                              : NULL;

    require_printable(played ? json_text(played, "say") : why.text);
    if (!played)
        return 0;
    require(exercise_transcript(played, &stream, &why));

    bool goes_on = json_is(played, "verdict", "open") || json_is(played, "verdict", "right");
    require(goes_on == (json_object_get(stream.newest, "legal") != NULL));
    require(!goes_on || message_seat_of(stream.newest, "turn") == message_seat_of(played, "seat"));
    transcript_clear(&stream);
    return 0;
}
