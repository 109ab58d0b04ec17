/* A tournament in memory, which is always what the store has, and who is here for it, which is not
 * stored. registry.h gives it to the server, change.h alters what is stored, and director.h decides
 * when. */
#pragma once

#include "common/tournament/pairing.h"
#include "server/caps.h"
#include "server/connection.h"

enum { NO_PAIRING = -1 };

struct entrant {
    struct entrant_record record;
    struct tournament *tournament;
    struct connection *connection;  /* the last that entered for it, while that lasts */
    char address[INET6_ADDRSTRLEN]; /* that it came from; empty after a restart */
    bool ready;                     /* only ever with a connection that is in no match */
    int pairing;                    /* that it is playing, or NO_PAIRING */
    struct match *match;            /* of that pairing; NULL if it was set aside */
    int64_t free_since;             /* its last result, or the restart */

    /* How long it has kept others waiting since its last match. */
    int64_t waited_ms, awaited_since; /* the second is 0 while nobody waits */
};

struct tournament {
    struct tournament_record record;
    struct entrant *entrants[ENTRANTS_MAX]; /* as many as the table has rows */
    struct cross_table table;
    struct pairing *pairings;
    int pairing_count, pairing_room, running_count;

    /* The rest is zero in one that was only loaded. Times are server_now(), or 0 for none. */
    struct server *server;
    struct peer *peer; /* of its organizer, until it is finished */
    bool busy;         /* a change is staged, so another must wait */
    bool is_new;       /* that change creates it */
    int64_t ends_at;   /* of a timed one that has started */
    int64_t stored_at, paired_at, finished_at;
    int64_t idle_since; /* nobody who has a match to play has been here */
    int64_t due_at;     /* of the alarm */
    struct alarm *alarm;
    struct event *news;
    TAILQ_ENTRY(tournament) in_server;
};

/* Takes over the record's settings. */
struct tournament *tournament_new(const struct tournament_record *record);
enum lookup tournament_load(struct store *store, const char *code, struct tournament **tournament);
void tournament_free(struct tournament *tournament);

/* These follow the store. Each adds the one with the next number, or updates an earlier one. */
struct entrant *tournament_put_entrant(struct tournament *tournament,
                                       const struct entrant_record *record);
void tournament_put_pairing(struct tournament *tournament, const struct pairing *pairing);

/* A message whose one field is `tournament`. The caller owns it. */
json_t *tournament_message(const struct tournament *tournament, const char *type);

struct round_robin tournament_plan(const struct tournament *tournament);

/* Of a timed one. */
int tournament_ms_left(const struct tournament *tournament);
