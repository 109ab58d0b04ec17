/* The protocol's constants, and the messages of a match's stream, which the server writes and a
 * check of a log writes again. docs/protocol.md describes every message. Returned JSON is the
 * caller's. */
#pragma once

#include "common/end_reason.h"
#include "common/referee.h"
#include "proto/line.h"

enum {
    PROTOCOL_VERSION = 1,
    PROTOCOL_REVISION = 2, /* counts the releases that have added to it */
    NAME_POINTS_MAX = 32,
    NAME_SIZE = 4 * NAME_POINTS_MAX + 1,
    CHAT_POINTS_MAX = 300,
    CAUSE_SIZE = 121,       /* of a forfeit */
    CLAIM_AFTER_MS = 60000, /* of absence, the player who waits may claim the win */
    LOOK_SIZE = 17,
    MATCH_CODE_SIZE = 17,
    REQUEST_ID_MAX = 64,
    KEY_LENGTH_MIN = 32,
    KEY_LENGTH_MAX = 128,
};

#define EACH_ERROR(X)                             \
    X(BAD_JSON, bad_json)                         \
    X(BAD_REQUEST, bad_request)                   \
    X(TOO_LARGE, too_large)                       \
    X(UNSUPPORTED_PROTOCOL, unsupported_protocol) \
    X(UNAUTHORIZED, unauthorized)                 \
    X(NOT_FOUND, not_found)                       \
    X(MATCH_FULL, match_full)                     \
    X(STALE_PLY, stale_ply)                       \
    X(NOT_YOUR_TURN, not_your_turn)               \
    X(ILLEGAL_ACTION, illegal_action)             \
    X(RATE_LIMITED, rate_limited)                 \
    X(STORAGE_FAILED, storage_failed)             \
    X(SERVER_FULL, server_full)                   \
    X(REPLACED, replaced)                         \
    X(REMOVED, removed)                           \
    X(LIMIT_REACHED, limit_reached)               \
    X(NAME_TAKEN, name_taken)                     \
    X(DAMAGED, damaged)

#define AS_ENUMERATOR(symbol, name) ERROR_##symbol,
enum error_code { EACH_ERROR(AS_ENUMERATOR) };
#undef AS_ENUMERATOR

/* The numbers are stored. A cancelled match is kept so that its code is never used again. */
enum match_status { MATCH_OPEN = 0, MATCH_RUNNING = 1, MATCH_FINISHED = 2, MATCH_CANCELLED = 3 };
extern const char *const match_status_names[MATCH_CANCELLED];

/* Who sits in a seat, as everybody is told. */
struct player {
    char name[NAME_SIZE];
    char look[LOOK_SIZE]; /* may be empty */
    char level[16];       /* of a bot that the server started; else empty */
    bool bot, recorded;
    bool namesake; /* a recorded player has this name; it matters only for a guest */
};

json_t *message_new(const char *type);
bool message_is(const json_t *message, const char *type);

json_t *message_error(enum error_code code, const char *text);
bool message_is_error(const json_t *message, enum error_code code);

/* An error that also puts its reader out of the match. */
json_t *message_match_gone(enum error_code code, const char *text);

/* For a request that does not fit where its sender is, as when it crossed the end of a match. */
json_t *message_out_of_place(const char *text);

/* Is it an error after which the same request is worth sending again? */
bool message_says_retry(const json_t *message);

/* What an error tells a person, lent. Never empty, even if the server left that out. */
const char *message_cause(const json_t *error);

json_t *message_player(const struct player *player);

/* Takes over `players`. */
json_t *message_start(const char *code, const struct game *game, const char *started,
                      json_t *settings, json_t *players);

/* The newest ply as one viewer may see it, without `legal` and the clocks. Every state that leaves
 * the server is made here. */
json_t *message_state(const struct referee *referee, const struct ply *ply, enum viewer viewer);

/* The list `legal`, for the seat to move. */
json_t *message_legal(const struct referee *referee);

/* The end of a state's line for the seat to move, to send in place of its closing brace and
 * newline: the field `legal`, and then those two. Returns the length. */
enum { LEGAL_TEXT_MAX = LEGAL_MAX * (ACTION_MAX + 2) + 16 };
size_t message_legal_text(const struct referee *referee, char out[LEGAL_TEXT_MAX]);

json_t *message_over(enum result result, const char *reason);

/* The seat, or null for anything else. */
json_t *message_seat(int seat);

/* The seat in a field, or NO_SEAT for anything else. */
int message_seat_of(const json_t *message, const char *key);

/* A message whose one field is `seat`. */
json_t *message_about_seat(const char *type, int seat);

/* Letters and digits in any case, copied as capitals. */
bool match_code_parse(const char *text, char code[MATCH_CODE_SIZE]);
