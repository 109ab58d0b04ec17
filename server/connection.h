/* One client, over any transport: its lines in, its messages out, and the limits on both. The
 * server owns it, and frees it at the end of a turn, so a pointer to it is good until then. */
#pragma once

#include "proto/frame.h"
#include "server/match.h"

#include <event2/buffer.h>

/* What carries the bytes. `link` is the transport's own object for one connection. */
struct transport {
    /* Takes what it can from `output`. If it leaves some, it calls connection_writable() later. */
    void (*flush)(void *link, struct evbuffer *output);
    /* While reading is off, the transport must not call connection_receive(). */
    void (*set_reading)(void *link, bool on);
    /* The connection is gone. If `politely`, what flush() took should still reach the peer. */
    void (*release)(void *link, bool politely);
};

enum connection_phase {
    CONNECTION_NEW, /* before hello */
    CONNECTION_GREETED,
    CONNECTION_CLOSING, /* until its output has gone */
    CONNECTION_DEAD,
};

struct connection {
    struct server *server;
    const struct transport *transport;
    void *link;
    struct peer *peer; /* NULL if it is spared the limits */
    char host[46];
    enum connection_phase phase;
    struct event *deadline; /* to say hello, or to finish closing */

    struct framer input;
    struct evbuffer *output;
    bool reading, input_ended;
    bool awaits_commit; /* its next request waits for the answer to this one */
    json_t *request_id; /* for the first message of the answer */

    struct player player;
    int64_t player_id;
    bool own_bot; /* the server started it, and keeps its seat for it until it joins */
    bool seat_is_reserved;

    struct match *match;
    int place;
    struct catch_up *catch_up;
    /* Whose chat it hears, and as which seat it speaks. This outlasts the match. */
    int64_t table;
    int table_seat;
    bool wants_lobby_news;

    bool is_heavy;                 /* it used up its share when it was last served */
    struct connection_list *queue; /* the server's `due` or `backlog`, or NULL */
    bool is_unflushed;
    TAILQ_ENTRY(connection) in_server, in_queue, in_unflushed, in_match;
};

/* For transports. None of these calls back into the transport; that happens during a turn. */

/* Over a limit, the connection is made all the same, to be told `server_full` and closed. A NULL
 * address stands for one of the server's own bots. */
struct connection *connection_open(struct server *server, const struct transport *transport,
                                   void *link, const struct sockaddr *address);
void connection_receive(struct connection *connection, const void *bytes, size_t length);
void connection_writable(struct connection *connection);

/* The peer will send no more, but may still read the answers to what it has sent. */
void connection_end_input(struct connection *connection);

/* The peer is gone. release() follows. */
void connection_drop(struct connection *connection);

/* For the rest of the server. Each takes over its message. */

void connection_send(struct connection *connection, json_t *message);

/* The first message in answer to its request, which carries the request's id. */
void connection_answer(struct connection *connection, json_t *message);

/* A message as one line, so that what many viewers share is encoded once. */
struct encoded {
    char *line; /* its maker frees it */
    size_t length;
    const char *more; /* lent: fields for one viewer, each after a comma */
    size_t more_length;
};

struct encoded encode(json_t *message);
void connection_send_encoded(struct connection *connection, struct encoded message, bool as_answer);

/* Ends it once what is queued has gone. */
void connection_close(struct connection *connection);

void connection_greet(struct connection *connection);

/* Has it served in the next turn, or if it is heavy in its turn. */
void connection_wake(struct connection *connection);

/* For server.c. */
void connections_serve(struct server *server);
void connections_flush(struct server *server);
void connections_free(struct server *server);
