/* Connections over HTTP. The server's messages go out as events in one long response (SSE). The
 * client's lines come in POST requests, each with the session's secret in a header. */
#pragma once

#include "server/server.h"
#include "server/web/http_socket.h"

/* Zero it and set `server`. It is empty again after server_close(). */
struct http_sessions {
    struct server *server;
    void *by_hash;
};

/* Each answers its request. */
void session_open(struct http_sessions *sessions, struct http_socket *sock,
                  const struct sender *sender, struct evhttp_request *request);
void session_post(struct http_sessions *sessions, struct evhttp_request *request);
