/* A real server and store in this process, with clients that need no sockets. The linker gives it
 * the rig's clock, random bytes and sqlite3_step(). So time moves only when a test says, a run
 * follows from its seed, and any step can fail. Its games are those of third_game.c. */
#pragma once

#include "tests/unit/unit.h"

#include "server/connection.h"

/* Loopback, to which the limits for an address do not apply, and two addresses to which they do. */
#define HOME "127.0.0.1"
#define PEST "192.0.2.1"
#define OTHER "192.0.2.2"

struct rig {
    struct event_base *base;
    struct server_config config; /* used at the next start */
    struct server *server;
    char *folder;
    LIST_HEAD(, client) clients;
};

/* The rig owns it, and it outlives its connection. */
struct client {
    struct rig *rig;
    struct connection *connection; /* NULL once the server has let go */
    struct evbuffer *received;
    bool deaf, reading;
    json_t *last; /* what client_next() gave last */
    LIST_ENTRY(client) in_rig;
};

/* The first is not yet started, and has a grace of 60 seconds. */
struct rig *rig_new(void);
struct rig *rig_started(int grace_seconds);
void rig_free(struct rig *rig);

/* For all that the server draws at random: codes, tokens and dice. rig_new() sets it to 1. */
void rig_seed(uint64_t seed);

/* Restarts it if it is running. Every connection ends. */
void rig_start(struct rig *rig);
void rig_stop(struct rig *rig);

/* Runs passes until there is nothing to do. */
void rig_settle(struct rig *rig);

/* Runs each of the server's timers at its time, and so its passes too. */
void rig_pass_time(struct rig *rig, int ms);

/* Time in which the server does nothing at all, as when its process is stopped. */
void rig_pause(int ms);

/* Runs libevent's own loop until it is idle, for a test with real sockets. */
void rig_run_loop(struct rig *rig);

/* A real socket to a port on HOME, which the caller closes. */
int rig_dial(int port);

/* Runs a statement beside the server. Gives its first number, if it has one. */
int rig_sql(const struct rig *rig, const char *text);

/* From now on, each step of a statement that contains `sql` takes that long. */
void rig_slow_store(const char *sql, int ms);

/* Lets `steps` more SQL steps succeed, and then fails `count` of them. */
void rig_fail_store(int steps, int count);
bool rig_store_fault_is_pending(void);

/* From an IPv4 address. rig_arrive() runs no pass, and rig_guest() says hello too. */
struct client *rig_arrive(struct rig *rig, const char *host);
struct client *rig_connect(struct rig *rig, const char *host);
struct client *rig_guest(struct rig *rig, const char *host);

/* A line with ' for ". client_queue() leaves the pass to a later call. Each returns the client. */
__attribute__((format(printf, 2, 3))) struct client *client_queue(struct client *client,
                                                                  const char *format, ...);
struct client *client_settle(struct client *client);
#define client_say(client, ...) client_settle(client_queue(client, __VA_ARGS__))

/* The next message, lent until the one after; NULL if none is waiting. */
json_t *client_next(struct client *client);

/* Its type, or an error's code, must be `kind`. Presence is passed over unless it is asked for. */
json_t *client_expect(struct client *client, const char *kind);
#define client_ask(client, kind, ...) client_expect(client_say(client, __VA_ARGS__), kind)

/* Passes over all that is waiting, and returns how many messages that was. */
int client_drain(struct client *client);

/* Passes over all else until a message of that type, which must be waiting. */
json_t *client_skip_to(struct client *client, const char *type);

void client_hang_up(struct client *client);

/* Two guests in a match, with everything up to ply 0 read. */
struct rig_match {
    struct client *seats[SEATS];
    struct secret tokens[SEATS];
    char code[MATCH_CODE_SIZE];
};

/* `create` has the request's fields from `game` on. */
struct rig_match rig_begin_match(struct client *first, struct client *second, const char *create);

/* Notes the code, seat and token of the `seated` that the client has just read. */
void rig_note_seat(struct rig_match *match, struct client *client);

/* A new guest in that seat, with only `seated` read. */
struct client *rig_resume(struct rig *rig, const struct rig_match *match, int seat);

/* A Laserwars grid on which both ships can rotate for ever. */
#define HARMLESS_GRID \
    "'grid':{'size':9,'ships':[{'at':'A1','facing':'N'},{'at':'I9','facing':'S'}]}"
