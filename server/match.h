/* A match that is open or running. Finished ones are in the store only. The server owns them. */
#pragma once

#include "server/challenge.h"
#include "server/match_clock.h"
#include "server/server.h"

/* The part of a place that lives only in memory. Times are server_now(), or 0 for none. */
struct match_place {
    struct connection *connection;
    int64_t away_since;
    int64_t start_bot_at;
    int bot_failures;
    int claim_passes; /* for which a claim against it has been held back */
};

/* How long it waits for a player, in seconds: as the server is set, or as its tournament is. */
struct match_waits {
    int grace;      /* 0 for no limit */
    int move;       /* where no clock runs; 0 for no limit */
    int first_move; /* of each seat, even under a clock; 0 if that is a move like any other */
};

struct match {
    struct match_record record; /* as it is on the disk */
    struct server *server;
    struct peer *peer;             /* of its creator */
    struct referee *referee;       /* once it runs */
    struct referee *fork_position; /* where an open fork will start */
    struct match_clock clock;
    struct match_waits waits;
    int leaders; /* in a tournament, 1 more than its players' half points when it began; else 0 */
    bool saved_start; /* it starts from a position that its creator supplied */

    /* A change to this match is staged. Requests and timers must wait for its commit, because a
     * second change would start from the old state. */
    bool busy;
    bool is_new;        /* that change creates it, so it is not on the disk yet */
    bool bot_is_staged; /* that change seats a bot */
    bool waits_for_bot; /* there is no room to start it yet, so its time to move does not run */

    struct challenge challenge; /* if its record says that it is one */
    int ratings;                /* of both seats together, for featured.c; 0 until it asks */

    struct match_place places[PLACES];
    struct connection_list viewers; /* players, organizer and watchers */
    int watcher_count;
    int seen_by;        /* a bit for each seat that was sent the start; the next change stores it */
    int64_t turn_began; /* 0 after a restart, until a seat comes back */
    int mover_returns;  /* during this move */
    int64_t warned_of;  /* the deadline in the standing `stall_warning`, or 0 */
    struct alarm *alarm;
    TAILQ_ENTRY(match) in_server;
};

/* Takes over the record's texts. */
struct match *match_new(struct server *server, const struct match_record *record,
                        struct peer *peer);

/* Detaches its viewers without sending them anything. */
void match_free(struct match *match);
void matches_free(struct server *server);

struct match *match_find(struct server *server, const char *code);

/* Walks the open matches and then the running ones, from NULL to NULL. */
struct match *match_next(const struct server *server, const struct match *match);

/* Replaces its record with a changed copy. */
void match_set_record(struct match *match, const struct match_record *record);

/* These only link and unlink. presence.h also tells the viewers and sets the deadlines. */
void match_attach(struct match *match, struct connection *connection, int place);
void match_detach(struct connection *connection);

/* The seat to move, or NO_SEAT while it is open. */
int match_turn(const struct match *match);

/* How long that seat has had for this move, in milliseconds. */
int64_t match_time_used(const struct match *match);

/* Is it a person's seat, in a match against the server's own bot? A tournament's is not: there
 * the person gets no favours. */
bool match_faces_own_bot(const struct match *match, int place);

/* A list of the seats that are away, which the caller owns. */
json_t *match_away_seats(const struct match *match);

bool place_is_seat(int place);

/* The view of a live match that goes with a place. NO_PLACE gets the watcher's. */
enum viewer place_viewer(int place);
