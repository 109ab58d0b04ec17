/* One client, over any transport: its input, its output, and the limits on both. The server owns
 * it, and frees it only at the end of a pass, so a pointer to it stays valid until then. */
#pragma once

#include "proto/frame.h"
#include "server/match.h"
#include "server/scheduler.h"

#include <event2/buffer.h>

/* What carries the bytes. `context` is the transport's own object for one connection. */
struct transport {
    /* Takes what it can from `output`. If it leaves some, it calls connection_writable() later. */
    void (*flush)(void *context, struct evbuffer *output);
    /* While reading is off, the transport must not call connection_receive(). */
    void (*set_reading)(void *context, bool on);
    /* The connection is gone. If `politely`, what flush() took should still reach the peer. */
    void (*release)(void *context, bool politely);
    /* Only after connection_continue_handshake(): one step of it. Returns the units of work. */
    int (*shake_hands)(void *context);
};

/* A connection only moves down this list, and may skip states. */
enum connection_state {
    CONNECTION_NEW,      /* before hello */
    CONNECTION_RESERVED, /* the server's own bot, between hello and joining the seat kept for it */
    CONNECTION_READY,
    CONNECTION_CLOSING, /* until its output has been written */
    CONNECTION_DEAD,    /* to be freed at the end of the pass */
};

enum { CONNECTION_NUMBER_MAX = 1000000000 };

struct connection {
    struct server *server;
    int number; /* from 1, in this run of the server */
    const struct transport *transport;
    void *context;
    struct peer *peer; /* NULL if the limits per address do not apply */
    char address[INET6_ADDRSTRLEN];
    enum connection_state state;
    struct alarm *deadline; /* to say hello, or to finish closing */

    struct framer input;
    struct evbuffer *output;
    bool reading, input_ended, handshake_is_due;
    bool awaits_commit; /* its next request waits for the answer to this one */
    json_t *request_id; /* for the first message of the answer */

    struct player player;
    int64_t player_id;
    bool is_host; /* it has shown a key of the host's, so no ban applies */
    bool own_bot; /* the server started it, so it needs no password and no limit applies */
    struct peer *bot_owner; /* the address whose cap such a bot counts against */

    struct match *match;
    int place;
    struct catch_up *catch_up;
    bool reads_log; /* that catch-up is a log, so no chat or offer follows it */
    struct job *job;
    /* The match whose chat it is in, or 0, and the seat it speaks as. These outlast the match. */
    int64_t chat_match_id;
    char chat_code[MATCH_CODE_SIZE];
    int chat_seat;
    json_t *followed; /* an object whose keys are the codes in `my_matches`, if it asked for news */
    json_t *followed_tournaments; /* the same for `tournament_changed` */
    unsigned wants_news;          /* the bits of enum news */
    unsigned available_games;     /* a bit for each that it takes challenges in */
    struct entrant *entrant;      /* that it last entered as, or NULL */

    struct usage usage;
    struct connection_list *queue; /* the server's `due` or `backlog`, or NULL */
    bool is_unflushed;
    TAILQ_ENTRY(connection) in_server, in_queue, in_unflushed, in_match;
};

/* For transports. None of these calls back into the transport; that happens during a pass. */

/* Never fails: a connection over a limit is opened, told `server_full` and closed. */
struct connection *connection_open(struct server *server, const struct transport *transport,
                                   void *context, const struct sockaddr *address);
/* With the address that a proxy gave, which is held to the limits even if it is loopback. */
struct connection *connection_open_forwarded(struct server *server,
                                             const struct transport *transport, void *context,
                                             const struct sockaddr *address);
struct connection *connection_open_own_bot(struct server *server, const struct transport *transport,
                                           void *context);
void connection_receive(struct connection *connection, const void *bytes, size_t length);
void connection_writable(struct connection *connection);

/* The transport has a step of a handshake to take, when the scheduler lets it. */
void connection_continue_handshake(struct connection *connection);

/* The peer will send no more, but may still read the answers to what it has sent. */
void connection_end_input(struct connection *connection);

/* The peer is gone. release() follows. */
void connection_drop(struct connection *connection);

/* For the rest of the server. Each takes over its message. */

void connection_send(struct connection *connection, json_t *message);

/* Sends the first message of an answer, adding the request's `id` to it. */
void connection_answer(struct connection *connection, json_t *message);

/* Queues text that is already encoded. */
void connection_send_text(struct connection *connection, const char *text, size_t length);

/* Closes it once its queued output has been written. */
void connection_close(struct connection *connection);

/* Call it once its hello is accepted. */
void connection_greet(struct connection *connection);

/* One that has said hello, and is not closing; else NULL. */
struct connection *connection_find(const struct server *server, int number);

bool connection_is_to_move(const struct connection *connection);

/* For scheduler.c. */

bool connection_has_work(const struct connection *connection);

/* Serves one line, or one step of a catch-up. Returns the units of work done, 0 if no whole line is
 * waiting, or REQUEST_DEFERRED. */
int connection_step(struct connection *connection);

/* Stops the transport's reading while enough input is waiting, and starts it again. */
void connection_update_reading(struct connection *connection);

/* For server.c. */
void connections_flush(struct server *server);
void connections_free(struct server *server);
