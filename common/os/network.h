/* A range of IP addresses, such as 10.0.0.0/8. IPv4 is kept as IPv4-mapped IPv6. */
#pragma once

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
