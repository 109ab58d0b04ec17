/* A range of IP addresses, such as 10.0.0.0/8. IPv4 is kept as IPv4-mapped IPv6. */
#pragma once

#include "common/text.h"

#include <netinet/in.h>
#include <stdbool.h>

struct network {
    struct in6_addr address;
    int bits;
};

/* ADDRESS or ADDRESS/BITS, in numbers. */
bool network_parse(const char *text, struct network *network);

bool network_contains(const struct network *network, const struct in6_addr *address);

/* A numeric host of either family. */
bool network_parse_address(const char *host, struct in6_addr *address);

/* What to count a host as. One subscriber has a whole /64 of IPv6, as one has an IPv4 address, so
 * that is the answer for a public address, unless it is on this machine's own LAN. */
struct phrase network_subscriber(const char *host);
