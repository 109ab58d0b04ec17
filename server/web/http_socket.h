/* The sockets of the web port, and the limits on them that evhttp lacks: how many there are, how
 * long one may take over a request, and how much it may send ahead. A socket is "transient" unless
 * it carries a session's event stream, in which case it counts as a connection of the server. */
#pragma once

#include "server/server.h"
#include "server/web/proxies.h"

#include <event2/http.h>

struct http_socket;

struct http_sockets {
    const struct server *server;
    const struct proxies *proxies; /* their sockets serve many, so they count against nobody */
    struct peers peers;            /* separate from the server's: these count transient sockets */
    struct tls *tls;               /* NULL for plain HTTP */
    int64_t handshakes_rest_until;
    struct ev_token_bucket_cfg *slow;
    void *by_http;
    TAILQ_HEAD(, http_socket) transient; /* the first to be closed comes first */
    int transient_count;
};

/* Watches every socket that `http` accepts from now on. */
void http_sockets_init(struct http_sockets *sockets, struct evhttp *http,
                       const struct server *server, const struct proxies *proxies, struct tls *tls);

/* After evhttp_free(). */
void http_sockets_clear(struct http_sockets *sockets);

/* Returns the request's socket and restarts its idle timer, or NULL if it is over a limit. */
struct http_socket *http_sockets_admit(struct http_sockets *sockets,
                                       struct evhttp_request *request);

/* A proxy's socket cannot be read slowly for one user's sake, so a forwarded request is charged to
 * its sender afterwards. False if that address has used up its allowance of work. */
bool http_sockets_charge_sender(struct http_sockets *sockets, struct evhttp_request *request,
                                const struct sender *sender);

/* Removes its deadline, and closes it if the peer sends more. `on_closed` is called on close. */
void http_socket_begin_stream(struct http_socket *sock, void (*on_closed)(void *), void *argument);

/* Gives the peer CLOSING_MS to read what is left. `on_closed` will not be called. */
void http_socket_end_stream(struct http_socket *sock);

/* Frees it and its request at once. */
void http_socket_close(struct http_socket *sock);
