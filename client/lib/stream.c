/* One viewer's stream, and what can be worked out from it alone. */
#include "client/lib/internal.h"
#include "proto/log_replay.h"
#include "proto/message.h"

#include <stdlib.h>
#include <string.h>

highwave_stream *highwave_stream_new(highwave_error *error)
{
    GUARD(error, NULL);
    highwave_stream *stream = xcalloc(1, sizeof *stream);
    stream->states = allocated(json_array());
    return stream;
}

void highwave_stream_free(highwave_stream *stream)
{
    if (!stream)
        return;
    transcript_clear(&stream->transcript);
    json_decref(stream->states);
    free(stream);
}

static bool add_line(highwave_stream *stream, const char *line, size_t length, struct why *why)
{
    json_auto_t *message = json_read_object(line, length, why);

    if (stream->transcript.start && message_is(message, "start"))
        return refuse(why, "this stream has had its \"start\"; begin a new one");
    if (!message || !transcript_add(&stream->transcript, message, why))
        return false;
    if (message_is(message, "state")) {
        json_t *state = allocated(json_copy(message));
        json_object_del(state, "legal");
        if (json_array_size(stream->states) > 0)
            json_object_del(state, "view");
        json_array_append_new(stream->states, state);
    }
    return true;
}

static bool add_lines(highwave_stream *stream, const char *lines, highwave_error *error)
{
    struct why why;

    for (size_t length; *(lines += strspn(lines, " \t\r\n")); lines += length) {
        length = strcspn(lines, "\n");
        if (!add_line(stream, lines, length, &why))
            return reject(error, why.text);
    }
    return true;
}

bool highwave_stream_add(highwave_stream *stream, const char *lines, highwave_error *error)
{
    GUARD(error, false);
    return is_given(stream, error) && is_given(lines, error) && add_lines(stream, lines, error);
}

bool stream_has_begun(const highwave_stream *stream, highwave_error *error)
{
    return is_given(stream, error) &&
           (stream->transcript.newest || reject(error, "the stream has had no state yet"));
}

static char *answer(const struct transcript *told, const char *text, highwave_error *error)
{
    const struct knowledge known = {told->settings, json_object_get(told->newest, "view"),
                                    told->events, message_seat_of(told->newest, "turn")};
    struct why why;
    json_auto_t *question = read_object(text, "question", &why);
    json_t *reply = question ? told->game->query(&known, question, &why) : NULL;
    bool is_preview = json_is_string(json_object_get(question, "action"));

    if (reply)
        return as_text(reply);
    return report(error, is_preview ? HIGHWAVE_ILLEGAL_ACTION : HIGHWAVE_BAD_ARGUMENT, why.text);
}

char *highwave_stream_query(const highwave_stream *stream, const char *question,
                            highwave_error *error)
{
    GUARD(error, NULL);
    if (!stream_has_begun(stream, error) || !is_given(question, error))
        return NULL;
    return answer(&stream->transcript, question, error);
}

static bool replay_state(highwave_match *match, const struct transcript *told, json_t *state,
                         struct why *why)
{
    json_auto_t *whole = allocated(json_copy(state));
    struct ply ply;

    if (told->game->has_secrets && !json_object_get(state, "action")) {
        struct action action =
            fleet_action(match->referee->state, json_object_get(state, "events"));
        if (*action.text)
            json_object_set_new(whole, "action", json_string(action.text));
    }
    if (!log_replay_move(told, match->referee, whole, &ply, why))
        return false;
    match_record(match, ply);
    return true;
}

static highwave_match *imagine(const highwave_stream *stream, const highwave_fleet *enemy,
                               uint64_t seed, struct why *why)
{
    const struct transcript *told = &stream->transcript;
    json_t *first_view = json_object_get(json_array_get(stream->states, 0), "view");
    json_auto_t *setup = enemy ? fleet_setup(stream, enemy, why) : json_incref(first_view);
    json_auto_t *start = allocated(json_copy(told->start));

    json_object_set(start, "settings", told->settings);
    highwave_match *match = setup ? match_begin(told->game, start, setup, seed, why) : NULL;
    for (size_t i = 1; match && i < json_array_size(stream->states); i++) {
        if (!replay_state(match, told, json_array_get(stream->states, i), why)) {
            highwave_match_free(match);
            return NULL;
        }
    }
    return match;
}

highwave_match *highwave_stream_imagine(const highwave_stream *stream, const highwave_fleet *enemy,
                                        uint64_t seed, highwave_error *error)
{
    struct why why;

    GUARD(error, NULL);
    if (!stream_has_begun(stream, error))
        return NULL;
    highwave_match *match = imagine(stream, enemy, seed, &why);
    return match ? match : report(error, HIGHWAVE_BAD_ARGUMENT, why.text);
}
