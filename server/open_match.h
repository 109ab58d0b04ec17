/* The changes that open a match, fill its seats, and start or cancel it. Each is staged as
 * match_change.h describes. */
#pragma once

#include "server/connection.h"

enum creation {
    CREATION_STAGED,
    CREATION_NO_SETUP,     /* the settings allow none; see `why` */
    CREATION_STORE_FAILED, /* see store_error() */
};

/* `record` has the game, the seats and the asker's place as `creator`. This fills in the rest,
 * which the match then owns. `settings` are complete. With both seats taken it starts at once.
 * With no asker, the server is the creator and both seats must be taken: they are reserved for
 * whoever is given their tokens, and count as away until then. A `seed`, if not NULL, gives the
 * setup. Whoever knows the seed knows the setup, so such a match is not rated. It is not kept. */
enum creation open_match_create(struct server *server, struct connection *asker,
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
bool open_match_fork(struct connection *asker, struct match_record *record,
                     const struct fork_origin *origin);

/* Seats the asker, or the server's own bot if `sitter` is one. The match starts if that fills it,
 * unless it is a rematch whose other player is away. */
void open_match_seat(struct match *match, struct connection *asker, int seat,
                     const struct seat_record *sitter);

/* Frees a place in an open match. If it is the creator's, the match is cancelled. */
void open_match_vacate(struct match *match, struct connection *asker, int place);

/* Cancels an open rematch, which the player called `name` does not want. */
void open_match_decline(struct match *match, struct connection *asker, const char *name);

/* Cancels an open match, and tells its viewers why. `declined` is for a challenge. */
void open_match_cancel(struct match *match, const char *cause, bool declined);
