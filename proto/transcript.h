/* One viewer's stream of one match, as it arrives or as a log holds it. Its source is not trusted:
 * only the order of the messages and their outer shape are checked here. */
#pragma once

#include "common/game.h"

/* Zero it to begin, and release it with transcript_clear(). The JSON in it is its own. */
struct transcript {
    const struct game *game;
    json_t *start;    /* NULL until the match starts */
    json_t *settings; /* those of `start`, checked and complete */
    json_t *newest;   /* the last state, with `legal` if it had that; NULL before ply 0 */
    json_t *over;
    json_t *events; /* of all the states, in order */

    /* States are kept as text, which takes a tenth of the room. */
    int state_count;
    struct transcript_entry {
        char *line;
        size_t events_end; /* how many of `events` had happened by this state */
        size_t line_number;
    } * states;
    size_t start_line_number, over_line_number; /* in a log's file */
};

/* Takes a `start`, `state` or `over`, and passes over every other type. A `start` begins afresh, as
 * it does after a resume. */
bool transcript_add(struct transcript *transcript, json_t *message, struct why *why);

void transcript_clear(struct transcript *transcript);

/* Keeps only the first `count` states, of a match that is not over. */
void transcript_truncate(struct transcript *transcript, int count);

/* The state of one ply, without `legal`, the clocks and `id`. The caller owns it. */
json_t *transcript_state(const struct transcript *transcript, int ply);

/* A seat's entry in `start`, lent. */
const json_t *transcript_player(const struct transcript *transcript, int seat);

bool transcript_any_bot(const struct transcript *transcript);

/* Asks the game a question, such as the sonar, as of one ply. The caller owns the answer. */
json_t *transcript_query(const struct transcript *transcript, int ply, const json_t *question,
                         struct why *why);
