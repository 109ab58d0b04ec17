/* Connections over HTTP. A session is one long answer, with an event for each of the server's
 * messages, and any number of short requests that name it and bring the client's lines. */
#pragma once

#include "server/server.h"
#include "server/web/caller.h"

/* Zero it and set `server`. It is empty again after server_close(). */
struct sessions {
    struct server *server;
    void *by_hash;
};

/* Each answers its request. */
void session_open(struct sessions *sessions, struct caller *caller, struct evhttp_request *request);
void session_post(struct sessions *sessions, struct evhttp_request *request);
