/* Pipes and sockets that no child inherits. The caller closes them. Children are started only on
 * the thread that calls these, so none can start before the flag is set. */
#pragma once

#include "common/why.h"

#include <netinet/in.h>

/* Its ends block. */
bool pipe_open(int ends[2], struct why *why);

/* These do not block. A failure is -1 or false, with errno set. */
int socket_open(int family, int type);
bool socket_open_pair(int ends[2]);

/* Has the other end of a socket closed it? There may still be input to read. */
bool socket_has_hung_up(int socket);

/* Sends a UDP packet from a chosen interface or address. */
bool socket_send_datagram(int socket, void *bytes, size_t length, struct sockaddr_in to,
                          struct in_pktinfo from);
