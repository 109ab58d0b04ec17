/* Every stored change to a match. Each stages a changed copy, and makes the match busy; the copy
 * replaces the match, and is announced, after the commit. `asker` is NULL if no request caused it.
 */
#pragma once

#include "server/connection.h"

/* A code that no match or tournament has had. On false, store_error() says why. */
bool match_choose_code(struct server *server, char code[MATCH_CODE_SIZE]);

enum creation {
    CREATION_STAGED,
    CREATION_NO_SETUP,     /* the settings allow none; see `why` */
    CREATION_STORE_FAILED, /* see store_error() */
};

/* `record` has the game, the seats and the asker's place as `creator`. This fills in the rest,
 * which the match then owns. `settings` are complete. With both seats taken it starts at once.
 * With no asker, the server is the creator and both seats must be taken: they are reserved for
 * whoever is given their tokens, and count as away until then. */
enum creation match_change_create(struct server *server, struct connection *asker,
                                  struct match_record *record, const json_t *settings,
                                  struct why *why);

/* The same with the setup that a seed gives, unless that is NULL. Whoever knows the seed knows the
 * setup, so such a match is not rated. The seed is not kept. */
enum creation match_change_create_seeded(struct server *server, struct connection *asker,
                                         struct match_record *record, const json_t *settings,
                                         const char *seed, struct why *why);

struct fork_origin {
    const struct match_record *record;
    struct referee *position; /* after the last move to copy */
    struct match *live;       /* NULL if the match has finished */
    int resigner;             /* the seat that gives up a live one */
};

/* The same for a match that begins with the moves of another. It resigns a live origin in the same
 * transaction. On false nothing is staged, and store_error() says why. */
bool match_change_fork(struct connection *asker, struct match_record *record,
                       const struct fork_origin *origin);

/* Seats the asker, or the server's own bot if `sitter` is one. The match starts if that fills it,
 * unless it is a rematch whose other player is away. */
void match_change_seat(struct match *match, struct connection *asker, int seat,
                       const struct seat_record *sitter);

/* Frees a place in an open match. If it is the creator's, the match is cancelled. */
void match_change_vacate(struct match *match, struct connection *asker, int place);

/* Cancels an open rematch, which the player called `name` does not want. */
void match_change_decline(struct match *match, struct connection *asker, const char *name);

/* Cancels an open match, and tells its viewers why. `declined` is for a challenge. */
void match_change_cancel(struct match *match, const char *cause, bool declined);

/* Changes nothing, but keeps all other changes from the match until the commit. */
void match_change_hold(struct match *match);

/* Sets or clears the offer, and tells a message of the type `news` about the asker's seat. */
void match_change_draw_offer(struct match *match, struct connection *asker, int offered_by,
                             const char *news);

/* A NULL action loses the move. False if the rules refuse it. */
bool match_change_move(struct match *match, struct connection *asker, const char *action,
                       struct why *why);

void match_change_end(struct match *match, struct connection *asker, enum result result,
                      enum end_reason reason);

/* Ends it by the host's decision. `forfeit` is what the loser did, or NULL for a plain ruling. */
void match_change_rule(struct match *match, enum result result, bool counts, const char *forfeit);
