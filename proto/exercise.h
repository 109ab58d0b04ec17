/* Lessons and puzzles: a position, and a tree of right answers. docs/formats.md has the format.
 * Playing one keeps no state, so each call plays it again from the start. Nothing in it is trusted.
 */
#pragma once

#include "proto/transcript.h"

enum {
    EXERCISE_HISTORY_MAX = 100,
    EXERCISE_ACTIONS_MAX = 12,
    EXERCISE_SENTENCE_MAX = 300,
    EXERCISE_STREAM_MAX = 256 << 10, /* in bytes */
};

/* The JSON is lent. */
struct exercise_attempt {
    json_t *exercise;
    json_t *actions; /* the learner's own, so far; may be NULL */
    bool reveal;     /* asks for the solution too */
};

/* The `exercise` message, which the caller owns. If the rules refuse one of the learner's actions,
 * the reason is of the kind WHY_ILLEGAL_ACTION. */
json_t *exercise_play(struct exercise_attempt attempt, struct why *why);

/* Fills a zeroed transcript from such a message. The caller clears it whether or not this succeeds.
 */
bool exercise_transcript(const json_t *message, struct transcript *stream, struct why *why);
