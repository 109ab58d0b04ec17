/* From a line to its handler. request.c has the table of requests; the other files here have their
 * handlers, by subject. */
#pragma once

#include "proto/request.h"
#include "proto/transcript.h"
#include "server/connection.h"

enum {
    REQUEST_DEFERRED = -1,
    PLIES_PER_UNIT = 50,   /* to play again, for one more unit of work */
    BYTES_PER_UNIT = 1024, /* of JSON to parse, for one more unit of work */
};

/* Answers the line, or stages a change that will. Returns the units of work done, or
 * REQUEST_DEFERRED if it must be tried again after the commit. */
int request_handle(struct connection *connection, const char *line, size_t length);

struct request {
    struct server *server;
    struct connection *from;
    const json_t *body;
    int work;
    int search_work; /* more work, which can make the address wait but gets no request refused */
    bool deferred;

    /* Set by a handler that returns false. The code starts as ERROR_BAD_REQUEST. */
    enum error_code code;
    struct why why;
    bool closes, out_of_place, names_tournament;
};

#define deny(request, error_code, ...) \
    ((request)->code = (error_code), refuse(&(request)->why, __VA_ARGS__))

/* These three return false, like deny(), so that a handler can end with one. */
bool request_defer(struct request *request);
bool request_store_failed(struct request *request);
bool request_wrong_guess(struct request *request, enum error_code code, const char *text);

/* For a request that would store something new; see growth.h. */
bool request_may_grow(struct request *request);

#define TOO_MANY_GUESSES "too many wrong guesses; wait a few seconds"

/* False after too many wrong guesses. Call it before checking a password or a code, or a
 * throttled client could still tell a right guess from a wrong one. */
bool request_may_guess(struct request *request);

/* Finding what a request names (lookup.c). */
bool request_player(struct request *request, const char *name, struct player_record *player);

/* The match with that code: a live one that is not busy, or else a finished one, in a
 * zeroed record that the caller clears. After too many wrong guesses, it is found only if the
 * request's `token` is one of its own. */
bool request_match(struct request *request, const char *given, struct match **live,
                   struct match_record *finished);

/* The same for a handler that needs only one kind. The first gives NULL for a finished match, and
 * the second refuses a live one. */
bool request_live_match(struct request *request, const char *given, struct match **live);
bool request_finished_match(struct request *request, const char *given,
                            struct match_record *finished);

/* The place that the token belongs to. */
bool request_place(struct request *request, const struct match_record *record, const char *token,
                   int *place);

/* Lets the asker into a place, or NO_PLACE, of what request_match() found (viewing.c). */
void request_enter(struct request *request, struct match *live, const struct match_record *finished,
                   int place);

/* For chat, and for offers, which also reach the other player (chat.c). */
bool request_spend_chat(struct request *request);

/* A match as the lobby lists it, which the caller owns (lobby.c). */
json_t *describe_match(struct server *server, const struct match_record *record);

/* The learner's stream of the request's exercise, in a zeroed transcript that the caller clears. */
bool request_exercise_stream(struct request *request, struct transcript *stream);

typedef bool request_handler(struct request *request);

#define AS_HANDLER(symbol, name) request_handler handle_##name;
EACH_REQUEST(AS_HANDLER)
#undef AS_HANDLER
