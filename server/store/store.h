/* The data folder: one SQLite file, which only this folder's code touches.
 *
 * Writes happen between store_begin() and store_commit(), and only the writers read in between, so
 * every other read sees committed data. No statement is left open between calls. */
#pragma once

#include "server/match_clock.h"
#include "server/name.h"
#include "server/rating.h"
#include "server/sanction.h"
#include "server/tournament/record.h"

struct store;

enum store_mode {
    STORE_SERVE, /* makes, locks and migrates the folder */
    /* These two work beside a running server, and never change the file. */
    STORE_READ,   /* reads an older version through a migrated temporary copy */
    STORE_BACKUP, /* leaves it in its own version, so it is good only for store_backup() */
};

enum lookup { LOOKUP_FOUND, LOOKUP_MISSING, LOOKUP_FAILED };

/* A damaged or newer database is refused and left as it is. */
struct store *store_open(const char *folder, enum store_mode mode, struct why *why);
void store_close(struct store *store);

/* The cause of the last failure, for the host's log. */
const char *store_error(const struct store *store);

/* True for a fault of the machine, such as a full disk; false for damage to what is stored. */
bool store_error_is_temporary(const struct store *store);

/* Records that data read from the store is invalid, as the last error. Returns false. */
bool store_note_damage(struct store *store, const char *what);

/* Random, and made with the database. */
const char *store_server_id(const struct store *store);

/* Replaces `key` with the server's private key. If there is none yet, `key` is stored as that. */
bool store_own_key(struct store *store, unsigned char *key, size_t size);

/* After any failure, store_rollback() undoes all since store_begin(). */
bool store_begin(struct store *store);
bool store_commit(struct store *store);
void store_rollback(struct store *store);

/* Until it is closed, every read sees the database as it was at the first of them. */
bool store_begin_reading(struct store *store);

/* A write that changes nothing of use, to see whether writing works. */
bool store_write_probe(struct store *store);

/* A consistent copy of the database. */
bool store_backup(struct store *store, const char *path, struct why *why);

/* Matches. The caller clears a record that was found. One that failed to load needs no clearing,
 * and has its code and status if those could be read. */

/* Adds or updates one. If it has finished, its players' careers change with it. */
bool store_save_match(struct store *store, const struct match_record *match);
bool store_add_ply(struct store *store, int64_t match, int number, const struct ply *ply,
                   int clock_ms);
bool store_add_aid(struct store *store, int64_t match, int seat);

/* Makes a match that was just saved a fork, with a copy of the first moves of its origin. */
bool store_add_fork(struct store *store, const struct match_record *fork, int64_t origin);

bool store_last_match_id(struct store *store, int64_t *id);
enum lookup store_find_code(struct store *store, const char *code, int64_t *id);
enum lookup store_load_match(struct store *store, int64_t id, struct match_record *match);

/* Gets each ply in order: `action` is NULL for a lost move, and `chance` JSON text or NULL. */
typedef bool ply_visitor(void *context, const char *action, const char *chance);

/* Visits at most `count` plies from number `first`. False if the store or the visitor failed. */
bool store_each_ply(struct store *store, int64_t match, int first, int count, ply_visitor *visit,
                    void *context);

/* Sets the match clock of each seat that has moved under one. */
bool store_load_clock(struct store *store, int64_t match, struct match_clock *clock);

struct match_filter {
    enum match_status status;
    bool unlisted_too;
    int64_t player; /* only this player's, if not 0 */
    int64_t before; /* only lower ids */
};

/* Writes at most `limit` ids, highest first, and returns their number, or -1. */
int store_list_matches(struct store *store, struct match_filter filter, int64_t *ids, int limit);

/* For how many days after its end a match is kept; 0 is for ever. */
struct retention {
    int guest_days; /* with no recorded player */
    int private_days;
};

/* Looks at a few matches with ids above *after, and moves that past them. Writes at most `limit`
 * that have been kept long enough, and returns their number, or -1. */
int store_find_expired(struct store *store, struct retention retention, int64_t *after,
                       int64_t *ids, int limit);

/* Deletes at most *plies of its moves, and takes their number off. If that leaves 0, the match is
 * only cancelled, which hides it, and needs another call. */
bool store_delete_match(struct store *store, int64_t id, int *plies);

/* The place that a request with a `once` was given. */
struct receipt {
    struct secret once_hash;
    int64_t match;
    struct secret token;
};

bool store_add_receipt(struct store *store, const struct receipt *receipt);

/* By its `once_hash`; fills in the rest. */
enum lookup store_find_receipt(struct store *store, struct receipt *receipt);

/* Tournaments. Each of the first three adds one, or updates what may change in it. The result of a
 * pairing's match is saved by store_save_match(). */
bool store_save_tournament(struct store *store, const struct tournament_record *tournament);
bool store_save_entrant(struct store *store, const char *tournament,
                        const struct entrant_record *entrant);
bool store_save_pairing(struct store *store, const char *tournament, const struct pairing *pairing);

/* Is it a tournament's code, or with `or_pairing` that of a match that one has had? */
enum lookup store_find_tournament_code(struct store *store, const char *code, bool or_pairing);

/* The caller frees the settings of one that was found. */
enum lookup store_load_tournament(struct store *store, const char *code,
                                  struct tournament_record *tournament);

/* In order. A visitor returns false for a row that does not fit, which counts as damage. */
typedef bool entrant_visitor(void *context, const struct entrant_record *entrant);
typedef bool pairing_visitor(void *context, const struct pairing *pairing);
bool store_each_entrant(struct store *store, const struct tournament_record *tournament,
                        entrant_visitor *visit, void *context);
bool store_each_pairing(struct store *store, const char *tournament, pairing_visitor *visit,
                        void *context);

/* These append to the array: codes, oldest first; and the entries of the message `tournaments`. */
bool store_list_unfinished_tournaments(struct store *store, json_t *codes);
bool store_list_tournaments(struct store *store, bool private_too, int limit, json_t *list);

/* Chat. A line is an object with the fields that `chat_history` gives it. */

/* Sets the line's `number`, and keeps only the match's newest lines. `once_hash` may be NULL. */
bool store_add_chat(struct store *store, int64_t match, json_t *line, const char *once_hash);

/* Appends the match's lines to the array, oldest first: all, or those with that `once_hash`. */
bool store_load_chat(struct store *store, int64_t match, const char *once_hash, json_t *lines);

/* The host's decisions. Times are in seconds since 1970, and a drop also takes whatever has run
 * out by `now`. */

typedef void sanction_visitor(void *context, const struct sanction *sanction);

bool store_add_sanction(struct store *store, const struct sanction *sanction);
bool store_drop_sanctions(struct store *store, int id, int64_t now);
bool store_each_sanction(struct store *store, sanction_visitor *visit, void *context);

bool store_add_host_key(struct store *store, const char *hash, int kind, int64_t expires);
bool store_drop_host_keys(struct store *store, const char *hash, int64_t now);
enum lookup store_find_host_key(struct store *store, const char *hash, int64_t now, int64_t *kind);

struct cleared_name {
    char name[NAME_SIZE], replacement[NAME_SIZE];
};

/* By either of its two names. */
enum lookup store_find_cleared_name(struct store *store, const char *name,
                                    struct cleared_name *cleared);

/* Is that name stored anywhere? These three read whole tables. */
enum lookup store_find_name(struct store *store, const char *name);
bool store_clear_name(struct store *store, const struct cleared_name *cleared);
bool store_restore_name(struct store *store, const struct cleared_name *cleared);

/* Players. */

struct player_record {
    int64_t id; /* 0 for one that is not saved yet; never used twice */
    char name[NAME_SIZE];
    struct secret key_hash;
    struct secret code_hash; /* of a one-time code for a new key; else empty */
    int64_t code_expires;    /* in seconds since 1970 */
};

struct ranked_player {
    char name[NAME_SIZE];
    struct career career;
};

enum lookup store_find_player(struct store *store, const char *name, struct player_record *player);
/* Copies the name of a player that a reader could take for this one. */
enum lookup store_find_look_alike(struct store *store, const struct name_shape *shape,
                                  char name[NAME_SIZE]);
bool store_count_players(struct store *store, int64_t *count);
bool store_save_player(struct store *store, const struct player_record *player);
bool store_delete_player(struct store *store, int64_t id);

/* The rating of whoever has that seat; UNRATED for a guest, or if it cannot be read. */
double store_rating(struct store *store, const struct match_record *match, int seat);

/* Writes at most `limit`, best first, and returns their number, or -1. */
int store_rank_players(struct store *store, const struct game *game, int offset,
                       struct ranked_player *players, int limit);
