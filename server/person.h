/* Who is behind a connection, as far as the server can tell: one person may have several at once,
 * and a new one after every reload. An address alone says too little, since a tunnel gives many
 * people the same one. */
#pragma once

#include "proto/message.h"

#include <netinet/in.h>

struct connection;

struct person {
    char name[NAME_SIZE];
    char address[INET6_ADDRSTRLEN];
    int64_t player_id; /* of a recorded player; else 0 */
};

struct person person_of(const struct connection *connection);

/* Is that the address which a tunnel, or a proxy on this computer, gives to all who use it? */
bool person_is_tunnelled(const struct person *person);

/* Is it signed in as that player, or else a guest with that name at that address? */
bool person_has(const struct person *person, const struct connection *connection);
