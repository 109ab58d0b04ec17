/* The server's state, and the pass of its loop. One thread does everything.
 *
 * Sockets and timers only note that something is due. Each pass then
 *   1. serves the connections that are due, which stages changes but announces none,
 *   2. commits all those changes at once, and only then applies and announces them,
 *   3. writes out what is queued, and frees the connections that closed.
 * Transports (tcp.c, web/) and discovery belong to service.c. */
#pragma once

#include "server/peer.h"
#include "server/sanction.h"
#include "server/store/store.h"
#include "server/timekeeper.h"

#include <event2/event.h>

struct connection;
struct match;
struct change;

TAILQ_HEAD(connection_list, connection);
TAILQ_HEAD(match_list, match);

/* The strings are lent for the server's life. */
struct server_config {
    const char *data, *name;
    const char *password;                /* may be NULL */
    int grace_seconds, max_wait_seconds; /* 0 for no limit */
    int max_connections;
    int max_growth_mib; /* a day, for one address; 0 for no limit */
    struct retention retention;
    const char *public_url; /* may be NULL */
    bool limit_loopback, require_tls;
    bool is_temporary; /* its data goes when it stops */
    bool lacks_bot;    /* its program is not installed */
};

struct server {
    struct server_config config;
    struct event_base *base;
    struct timekeeper *timekeeper;
    struct store *store;
    char *host_key;
    struct tls *tls;         /* lent by service.c */
    int web_port;            /* 0 unless browsers may use plain HTTP */
    struct secret admission; /* given to whoever knows the password; empty if there is none */
    struct peers peers;
    struct sanctions sanctions;
    struct challenges *challenges;

    struct connection_list connections, unflushed;
    /* For scheduler.c. Between passes, `backlog` holds those that wait for their share, or rest. */
    struct connection_list due, backlog;
    int64_t servings;
    bool put_off_long_work; /* in the last pass */
    int connection_count;   /* those that count against max_connections */
    int last_connection;
    int bot_count;

    struct match_list open_matches, running_matches; /* oldest first */
    void *matches_by_code;
    int match_count;
    int64_t last_match_id;

    TAILQ_HEAD(, tournament) tournaments; /* newest first */

    int job_count;
    json_t *daily_puzzles; /* the newest `puzzle` of the day, by game */

    TAILQ_HEAD(, change) changes;
    bool storage_is_failing;
    int64_t next_probe_at; /* for health.c */
    struct pruner *pruner;

    /* Called once a match's result is stored and announced. It may stage changes. */
    void (*on_match_end)(struct server *server, const struct match_record *record);

    struct event *next_pass, *rest_over, *news;
    unsigned news_due; /* the bits of enum news that wait for that timer */
};

/* Opens the store and restores the matches that were open or running. */
struct server *server_open(struct event_base *base, const struct server_config *config,
                           struct why *why);

/* Commits what is staged. Call it before stopping the transports: it releases their connections. */
void server_close(struct server *server);

/* Schedules a pass, which runs after the event loop has next polled its sockets. */
void server_wake(struct server *server);

/* One pass; true if another is needed. Only tests need to call it. */
bool server_pass(struct server *server);
