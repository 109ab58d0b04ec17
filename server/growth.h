/* How fast one address may add to the data folder and the log. Sizes are estimates. Moves are
 * charged but never refused: an address that is over the limit cannot begin anything new. */
#pragma once

#include "server/connection.h"

/* In bytes, with the indexes and the log's lines, and without any text of a user's. */
enum {
    GROWTH_MATCH = 1024,
    GROWTH_SEAT = 256,
    GROWTH_PLY = 40,
    GROWTH_LINE = 160,
    GROWTH_FORFEIT = 50,
};

/* The peer may be NULL. */
void growth_charge(const struct server *server, struct peer *peer, size_t bytes);

/* Whether to log a line that this connection has caused. If so, it is charged. */
bool growth_admits_log(const struct connection *connection);
