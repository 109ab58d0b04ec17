/* libhighwave: the rules, views, deduction and computer players of BlindSearch and Laserwars.
 *
 * Text is UTF-8, and JSON has the shapes of the protocol (docs/protocol.md). A `char *` that a
 * function returns is yours, to release with highwave_free().
 *
 * A function that takes a `highwave_error *` fails by returning NULL, false or -1, and then fills
 * it in, unless it is NULL. Any bad call fails so, except one with a pointer that is already freed.
 * Nothing here does I/O, reads a clock for a result or ends the program. With one build, a seed
 * always gives the same match and the same moves.
 *
 * An object may be used by one thread at a time. Separate objects, copies included, may be used by
 * separate threads at once. A call needs up to 1 MiB of stack.
 *
 * It leaves jansson's allocator and hash seed alone; if you set them, do so before the first call.
 * If jansson runs out of memory, an answer may be incomplete.
 *
 * Only these functions are exported. The soname changes only if an older program would break. */
#ifndef HIGHWAVE_H
#define HIGHWAVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

enum {
    HIGHWAVE_BAD_ARGUMENT = 1,
    HIGHWAVE_ILLEGAL_ACTION = 2,
    HIGHWAVE_MATCH_OVER = 3,
    /* Out of memory. What the call had allocated is lost, and its objects can only be freed. */
    HIGHWAVE_FATAL = 4
};

typedef struct highwave_error {
    int code;
    char message[512]; /* one line, for a person */
} highwave_error;

/* A seat is 0 or 1. A viewer is a seat, or one of the last two. */
enum {
    HIGHWAVE_NO_SEAT = -1,
    HIGHWAVE_WATCHER = 2, /* sees what both seats know */
    HIGHWAVE_LOG = 3      /* sees everything */
};

const char *highwave_version(void);
void highwave_free(char *text);

/* A JSON object that gives each game's name its `levels`, weakest first, and default `settings`. */
char *highwave_games(highwave_error *error);

/* ---- A match: the whole truth, as a server holds it. No clock runs. ---- */

typedef struct highwave_match highwave_match;

typedef struct highwave_status {
    int ply;            /* moves made */
    int turn, winner;   /* each a seat, or HIGHWAVE_NO_SEAT; nobody is to move once it is over */
    const char *reason; /* why it ended, or NULL; it lasts as long as the program */
} highwave_status;

/* `settings` is a JSON object, or NULL for the defaults. The seed decides all chance. */
highwave_match *highwave_match_new(const char *game, const char *settings, uint64_t seed,
                                   highwave_error *error);

/* The same actions then have the same effects in both. */
highwave_match *highwave_match_copy(const highwave_match *match, highwave_error *error);
void highwave_match_free(highwave_match *match);

bool highwave_match_status(const highwave_match *match, highwave_status *status,
                           highwave_error *error);

/* All of them, as a JSON object. */
char *highwave_match_settings(const highwave_match *match, highwave_error *error);

/* The actions of the seat to move, each followed by a newline. Empty once the match is over. */
char *highwave_match_legal(const highwave_match *match, highwave_error *error);

/* Plays for the seat to move. A refusal changes nothing. */
bool highwave_match_act(highwave_match *match, const char *action, highwave_error *error);

/* The newest move's, as a JSON list. */
char *highwave_match_events(const highwave_match *match, highwave_error *error);

char *highwave_match_view(const highwave_match *match, int viewer, highwave_error *error);

/* What a server would have sent that viewer, one message a line: `start` if `from_ply` is 0, the
 * states from that ply on, and `over` if it is. It is empty if there is no such ply yet. */
char *highwave_match_stream(const highwave_match *match, int viewer, int from_ply,
                            highwave_error *error);

/* ---- The same match in numbers, for machine learning, laid out as in highwave.pettingzoo. ---- */

typedef struct highwave_spaces {
    int actions;               /* they are numbered from 0, whether legal or not */
    int rows, columns, planes; /* of an observation */
} highwave_spaces;

bool highwave_match_spaces(const highwave_match *match, highwave_spaces *spaces,
                           highwave_error *error);

char *highwave_match_action_name(const highwave_match *match, int number, highwave_error *error);
bool highwave_match_act_number(highwave_match *match, int number, highwave_error *error);

/* Writes what the seat knows, as rows * columns * planes values from 0 to 1, and for each action
 * whether the seat may play it now. The counts must be exactly those of the spaces. */
bool highwave_match_observe(highwave_match *match, int seat, float *values, size_t value_count,
                            int8_t *mask, size_t action_count, highwave_error *error);

/* ---- A stream: what one viewer has been told of one match, by a server or by the above. ---- */

typedef struct highwave_stream highwave_stream;

highwave_stream *highwave_stream_new(highwave_error *error);
void highwave_stream_free(highwave_stream *stream);

/* Takes messages, one a line, and passes over all but `start`, `state` and `over`. It stops at the
 * first that it refuses. A catch-up begins with a second `start`, and needs a new stream. */
bool highwave_stream_add(highwave_stream *stream, const char *lines, highwave_error *error);

/* The answer to a question of the protocol's `query`, such as {"ask":"threats","seat":0}. */
char *highwave_stream_query(const highwave_stream *stream, const char *question,
                            highwave_error *error);

enum { HIGHWAVE_SHIPS = 3, HIGHWAVE_FLEETS_MAX = 13800 };

/* BlindSearch's battleship, cruiser and destroyer. One that is sunk has no square, and life 0. */
typedef struct highwave_fleet {
    struct highwave_ship {
        char at[3];
        int8_t life;
    } ships[HIGHWAVE_SHIPS];
} highwave_fleet;

/* Counts the fleets that the events still allow that seat, and writes as many as there is room for.
 * All are equally likely, unless you know something of how the seat plays. */
int highwave_stream_fleets(const highwave_stream *stream, int seat, highwave_fleet *fleets,
                           size_t room, highwave_error *error);

/* A match in which the viewer would have been told just this. For a seat of BlindSearch, `enemy` is
 * one of the other seat's possible fleets; otherwise it is NULL. The seed is for chance to come. */
highwave_match *highwave_stream_imagine(const highwave_stream *stream, const highwave_fleet *enemy,
                                        uint64_t seed, highwave_error *error);

/* ---- A bot: a built-in player, for one seat of one match. ---- */

typedef struct highwave_bot highwave_bot;

/* `options` is a JSON object with any of `level`, `think_ms`, `lookahead` and `skill`, or NULL for
 * the best. Thinking is counted in work, not in time, so a seed always gives the same moves. */
highwave_bot *highwave_bot_new(const char *game, int seat, const char *options, uint64_t seed,
                               highwave_error *error);
void highwave_bot_free(highwave_bot *bot);

/* Its action. Pass the same stream each time: its seat's, with that seat to move. */
char *highwave_bot_choose(highwave_bot *bot, const highwave_stream *stream, highwave_error *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
