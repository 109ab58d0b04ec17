/* A match that is open or running. Finished ones are in the store only. The server owns them. */
#pragma once

#include "server/server.h"

/* What is not stored of a place. Times are clock_ms(), or 0 for none. */
struct place {
    struct connection *connection;
    int64_t away_since;
    int64_t start_bot_at;
    int bot_failures;
};

struct match {
    struct match_record record; /* as it is on the disk */
    struct server *server;
    struct peer *peer;       /* of its creator */
    struct referee *referee; /* once it runs */
    int move_ms;
    bool saved_start;

    /* A change to it is staged. No other may be until the commit, since it would see the old state.
     */
    bool busy;
    bool bot_is_staged; /* that change seats a bot */

    struct place places[PLACES];
    struct connection_list viewers; /* those with a place too */
    int watcher_count;
    int draw_offered_by;
    int64_t turn_began;   /* 0 after a restart, until a seat comes back */
    bool mover_came_back; /* during this move */
    struct event *timer;
    TAILQ_ENTRY(match) in_server;
};

/* Takes over the record's texts. */
struct match *match_new(struct server *server, const struct match_record *record,
                        struct peer *peer);

/* Its viewers become free, and are told nothing. */
void match_free(struct match *match);
void matches_free(struct server *server);

struct match *match_find(struct server *server, const char *code);

/* Replaces its record with a changed copy. */
void match_set_record(struct match *match, const struct match_record *record);

/* Only the bookkeeping; presence.h has what follows from coming and going. */
void match_attach(struct match *match, struct connection *connection, int place);
void match_detach(struct connection *connection);

/* The seat to move, or NO_SEAT while it is open. */
int match_turn(const struct match *match);

/* The first free seat, or NO_SEAT. */
int match_free_seat(const struct match *match);

bool place_is_seat(int place);

/* What someone in that place, or in none, may see of a live match. */
enum viewer place_viewer(int place);
