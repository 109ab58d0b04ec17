/* Pipes and sockets that no child inherits. The caller closes them. Children are started only on
 * the thread that calls these, so none can start before the flag is set. */
#pragma once

#include <stdbool.h>

/* A failure is false or -1, with errno set. Sockets do not block; pipes do. */
bool pipe_open(int ends[2]);
int socket_open(int family, int type);
bool socket_open_pair(int ends[2]);

/* Has the other end of a socket closed it? There may still be input to read. */
bool socket_has_hung_up(int socket);
