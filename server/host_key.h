/* Who the host is: whoever has host.key, or a temporary key from a one-time link. */
#pragma once

#include "server/connection.h"

/* Each is good for all that those before it are, except that only a ticket can be redeemed. The
 * numbers are stored. */
enum host_key_kind {
    HOST_KEY_UNKNOWN = -1, /* the store could not be read */
    HOST_KEY_WRONG = 0,
    HOST_KEY_TICKET = 1, /* of a link that has not been used */
    HOST_KEY_TEMPORARY = 2,
    HOST_KEY_REAL = 3,
};

enum host_key_kind host_key_kind(struct server *server, const char *key);

/* Stages a new ticket or temporary key, and returns it. `spent`, if not NULL, stops working. */
struct secret host_key_issue(struct server *server, enum host_key_kind kind, const char *spent);

/* While one is staged, what host_key_kind() says of a ticket may be out of date. */
bool host_key_is_staged(const struct server *server);
