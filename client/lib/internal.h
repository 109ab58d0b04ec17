/* What the files of libhighwave share. */
#pragma once

#include "client/lib/highwave.h"
#include "common/memory.h"
#include "common/referee.h"
#include "proto/transcript.h"

#include <setjmp.h>

struct highwave_match {
    struct referee *referee;
    json_t *start, *setup; /* the message, and the log's view of ply 0; copies share them */
    struct ply *plies;     /* by ply, from 0 */
    int last, room;        /* the newest ply, and how many would fit */
    uint64_t seed;
    void *notes; /* the encoding's, made by the first observation */
};

struct highwave_stream {
    struct transcript transcript;
    json_t *states; /* all of them, ready to replay: with no view but the first */
};

/* A game in numbers. Each game's file here defines name_encoding. */
struct encoding {
    highwave_spaces (*spaces)(const void *state);
    struct action (*action)(const void *state, int number);

    /* These two are given zeros to write on. */
    void (*mask)(const void *state, int seat, int8_t *mask);
    void (*observe)(highwave_match *match, int seat, float *values);
};

/* For an observation: 1 at the start, and 0 at the move limit. */
static inline float share_of_moves_left(const struct referee *referee)
{
    return 1 - (float)referee->ply / (float)referee->max_moves;
}

/* A match at ply 0, or NULL. `start` has complete settings. */
highwave_match *match_begin(const struct game *game, json_t *start, json_t *setup, uint64_t seed,
                            struct why *why);

/* Takes over the ply that the referee has just played. */
void match_record(highwave_match *match, struct ply ply);

/* highwave_match_act(), for a caller that has checked the pointers and set the guard. */
bool match_act(highwave_match *match, const char *action, highwave_error *error);

/* Is there a stream, and has it had a state? */
bool stream_has_begun(const highwave_stream *stream, highwave_error *error);

/* BlindSearch's part in imagining a match: the log's view of ply 0 if the hidden fleet is now this
 * one, and an action that would give a hidden move's events (or an empty one, if none would). */
json_t *fleet_setup(const highwave_stream *stream, const highwave_fleet *enemy, struct why *why);
struct action fleet_action(const void *state, const json_t *events);

/* Every exported function that allocates begins with this. fatal() comes back to it, and the
 * function returns `failure`. Such a function must not call another. */
extern _Thread_local struct guard {
    jmp_buf jump;
    highwave_error *error;
} guard;

#define GUARD(error_to_fill, failure) \
    guard.error = (error_to_fill);    \
    if (setjmp(guard.jump))           \
    return (failure)

/* Fills in the error, and gives NULL. */
void *report(highwave_error *error, int code, const char *message);

/* For `return` from a function that gives a bool. */
#define reject(error, message) (report(error, HIGHWAVE_BAD_ARGUMENT, message), false)
#define is_given(pointer, error) ((pointer) || reject(error, "`" #pointer "` is NULL"))

bool is_seat(int seat, highwave_error *error);

/* A JSON object that the caller owns, and an empty one for NULL. */
json_t *read_object(const char *text, const char *name, struct why *why);

/* Takes over the value. */
char *as_text(json_t *value);
