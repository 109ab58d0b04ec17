/* Noticing that a TCP peer has vanished. POSIX has no way to, so each system has its own. */
#pragma once

#include <stdbool.h>

enum { DEAD_AFTER_MS = 25000, KEEPALIVE_CHECK_MS = 5000 };

/* The system then ends the connection DEAD_AFTER_MS after the peer's last sign of life, with or
 * without output pending. Sockets inherit this from their listener. */
void keepalive_start(int socket);

/* On Linux that also ends the connection of a peer who only reads slowly. After this call it does
 * not, and while output is pending the caller has to ask keepalive_check() every
 * KEEPALIVE_CHECK_MS. */
void keepalive_spare_slow_reader(int socket);

enum keepalive_verdict { KEEPALIVE_DEAD, KEEPALIVE_ASK_AGAIN, KEEPALIVE_DONE };

enum keepalive_verdict keepalive_check(int socket);
