/* Runs an entrant for one seat, and stands in for its server: it answers `hello` and `join` itself,
 * and tells the program a stream that its owner keeps. So the program needs no password, key, token
 * or TLS, never loses its connection, and can be started at any point of a match. */
#pragma once

#include "client/bot/entrant/program.h"
#include "proto/transcript.h"

/* All of it is lent for the stand-in's life. */
struct stand_in_options {
    const struct entrant *entrant;
    const struct transcript *stream; /* it has ply 0, and only grows */
    int seat;
    int move_ms;
    enum program_output output;

    /* The answer to the newest state's `legal`. */
    void (*move)(void *context, const char *action);
    /* Any other request that a seat may make at the table, lent. */
    void (*request)(void *context, json_t *request);
    /* The last call, and the only one that may free the stand-in. `fault` is such as "exited with
     * status 1", or NULL if the match is over. `last_words` ended its standard error. */
    void (*stopped)(void *context, const char *fault, const char *last_words);
    void *context;
};

struct stand_in *stand_in_start(struct event_base *base, const struct stand_in_options *options,
                                struct why *why);
void stand_in_free(struct stand_in *stand_in); /* NULL is allowed */

/* Call it when the stream has grown. */
void stand_in_update(struct stand_in *stand_in);

/* Passes on the server's refusal of the last move. */
void stand_in_refuse_move(struct stand_in *stand_in, json_t *error);

/* Passes on a message that is no part of the stream. */
void stand_in_tell(struct stand_in *stand_in, const json_t *message);
