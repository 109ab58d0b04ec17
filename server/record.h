/* What is stored of a match, apart from its moves. */
#pragma once

#include "common/bot_options.h"
#include "common/os/clock.h"
#include "common/os/secret.h"
#include "proto/message.h"

/* A place in a match is a seat, or that of the organizer: a creator who does not play. */
enum { PLACE_ORGANIZER = SEATS, PLACES, NO_PLACE = NO_SEAT };

struct seat_record {
    struct secret token; /* empty while the seat is free */
    struct player player;
    int64_t player_id;      /* of a recorded player; else 0 */
    struct bot_options bot; /* only if seat_has_own_bot() */
    bool aided;             /* see aid.h */
};

/* Stored. It is unknown until a match starts, unless its setup came from a seed; and for one that
 * release 0.1 finished. */
enum rated { RATED_UNKNOWN, RATED_NO, RATED_YES };

struct match_record {
    int64_t id, rematch_of;
    char code[MATCH_CODE_SIZE], rematch_of_code[MATCH_CODE_SIZE];
    char tournament[MATCH_CODE_SIZE]; /* empty unless it belongs to one */
    const struct game *game;
    int rules_version;
    enum match_status status;
    bool private;
    enum rated rated;
    int creator; /* a place, or NO_PLACE if the server made the match itself */
    struct secret organizer_token;
    struct timestamp created, started;
    struct seat_record seats[SEATS];
    bool is_challenge;
    bool is_fork;
    int fork_ply;        /* how many of its moves were copied from another match */
    int draw_offered_by; /* or NO_SEAT */
    int unseen_by;       /* a bit for each seat that is not known to have been sent the start */

    /* Once it has finished. */
    enum result result;
    char reason[32];
    char cause[CAUSE_SIZE]; /* of a forfeit; else empty */
    int plies;
    bool annulled; /* the host ended it, and said that it does not count */

    /* JSON, kept as text to save memory. Copies of a record share these strings, so call
     * record_clear() on only one of the copies. */
    char *settings, *setup;
};

/* Frees the two strings, and leaves the rest. */
void record_clear(struct match_record *record);

/* May the lobby show it? */
bool record_is_listed(const struct match_record *record);

/* False if it has finished with a loser, or in a draw with a seat, who never saw it running. */
bool record_was_seen(const struct match_record *record);

bool record_is_open_rematch(const struct match_record *record);
bool record_is_full(const struct match_record *record);
bool seat_is_taken(const struct seat_record *seat);
bool seat_has_own_bot(const struct seat_record *seat);

/* How many seats have the server's own bot. */
int record_own_bots(const struct match_record *record);

/* The first free seat, or NO_SEAT. */
int record_free_seat(const struct match_record *record);

/* Empty if nobody has that place. */
const char *record_token(const struct match_record *record, int place);

/* The place whose token this is, or NO_PLACE. */
int record_find_token(const struct match_record *record, const char *token);

/* The settings with `true` for a saved position, which is not parsed. The caller owns them. */
json_t *record_short_settings(const struct match_record *record);

bool record_has_standard_rules(const struct match_record *record);

/* The caller owns what these return. An empty seat is null. */
json_t *record_settings(const struct match_record *record);
json_t *record_players(const struct match_record *record);
json_t *record_start(const struct match_record *record);
json_t *record_over(const struct match_record *record);

/* Adds `tournament` to the message, if the match belongs to one. Returns the message. */
json_t *record_with_tournament(const struct match_record *record, json_t *message);

/* `seated` for a seat, and `watching` for any other place. */
json_t *record_place_message(const struct match_record *record, int place);

/* Did either seat's player say that it is a bot? */
bool record_any_bot(const struct match_record *record);

/* At ply 0. NULL means that what is stored is damaged. */
struct referee *record_referee(const struct match_record *record, struct why *why);
