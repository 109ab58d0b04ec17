/* Connections over stream sockets. */
#pragma once

#include "server/connection.h"

#include <event2/listener.h>

/* Serves what the listener accepts. The listener stays the caller's. */
struct tcp *tcp_start(struct server *server, struct evconnlistener *listener);

/* After server_close(). */
void tcp_stop(struct tcp *tcp);

/* Takes over the non-blocking socket of one of the server's own bots. */
struct connection *tcp_adopt_own_bot(struct server *server, int socket);
