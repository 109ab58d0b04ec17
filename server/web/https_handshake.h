/* The TLS handshake of an HTTPS socket. A bufferevent would do the arithmetic as soon as the bytes
 * came, for any number of sockets in a row. These take turns, and leave the loop most of its time.
 */
#pragma once

#include "server/peer.h"

#include <event2/bufferevent.h>
#include <event2/event.h>

/* `buffers` is an OpenSSL bufferevent that evhttp has given its socket. It reads nothing until the
 * handshake is done. On failure, or too many records with no data, `failed` is activated. All
 * handshakes share `rest_until`, which starts at 0. The peer may be NULL, and must last until the
 * handshake is done or freed. */
struct https_handshake *https_handshake_start(struct bufferevent *buffers, struct peer *peer,
                                              int64_t *rest_until, struct event *failed);

/* Before the socket is closed. It may be NULL. */
void https_handshake_free(struct https_handshake *handshake);
