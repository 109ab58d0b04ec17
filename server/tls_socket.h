/* TLS on a socket that tcp.c owns. The handshake is work that the scheduler hands out, so a flood
 * of them takes turns like any other. After it, a bufferevent reads the lines. Output is written
 * directly, as in tcp.c, so that an answer leaves in the pass that made it. */
#pragma once

#include "server/connection.h"

/* For a socket whose first byte, still unread, begins a handshake. */
struct tls_socket *tls_socket_new(struct connection *connection, int socket);

/* If `politely`, it first tells the peer that this is the end. The socket stays open. */
void tls_socket_free(struct tls_socket *tls, bool politely);

/* As in `struct transport`. */
int tls_socket_shake_hands(struct tls_socket *tls);
void tls_socket_flush(struct tls_socket *tls, struct evbuffer *output);
void tls_socket_set_reading(struct tls_socket *tls, bool on);
