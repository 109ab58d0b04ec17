/* Answers the LAN's discovery queries. It sends nothing unasked. */
#pragma once

#include "common/os/address.h"
#include "server/server.h"

/* For a server that listens on `bound`. NULL, with an empty reason, if the LAN could not reach that
 * over IPv4 anyway. */
struct beacon *beacon_start(struct server *server, const struct address *bound, struct why *why);

void beacon_stop(struct beacon *beacon);
