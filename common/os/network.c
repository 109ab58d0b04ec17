#include "common/os/network.h"

#include "common/os/clock.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <string.h>

enum { V6_BITS = 128, V4_BITS = 32, SUBNET_BYTES = 8, INTERFACES_KEPT_MS = 10000 };

bool network_parse_address(const char *host, struct in6_addr *address)
{
    return inet_pton(AF_INET6, strchr(host, ':') ? host : text_format("::ffff:%s", host).text,
                     address) == 1;
}

bool network_parse(const char *text, struct network *network)
{
    struct phrase host = text_trimmed(text);
    char *slash = strchr(host.text, '/');
    const int most = strchr(host.text, ':') ? V6_BITS : V4_BITS;
    long bits = most;

    if (slash && !text_to_long(slash + 1, 0, most, &bits))
        return false;
    if (slash)
        *slash = '\0';
    network->bits = V6_BITS - most + (int)bits;
    return network_parse_address(host.text, &network->address);
}

bool network_contains(const struct network *network, const struct in6_addr *address)
{
    const unsigned char *a = network->address.s6_addr, *b = address->s6_addr;
    const int whole = network->bits / 8, rest = network->bits % 8;

    return memcmp(a, b, (size_t)whole) == 0 && (!rest || (a[whole] ^ b[whole]) >> (8 - rest) == 0);
}

/* The list of interfaces is too slow to fetch for each connection, so the last one is kept. */
static bool is_in_own_subnet(const struct in6_addr *address)
{
    static struct ifaddrs *interfaces;
    static int64_t stale_at;

    if (clock_ms() >= stale_at) {
        if (interfaces)
            freeifaddrs(interfaces);
        if (getifaddrs(&interfaces) != 0)
            interfaces = NULL;
        stale_at = clock_ms() + INTERFACES_KEPT_MS;
    }
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        const struct sockaddr_in6 *own = (const void *)each->ifa_addr;
        if (own && own->sin6_family == AF_INET6 &&
            memcmp(&own->sin6_addr, address, SUBNET_BYTES) == 0)
            return true;
    }
    return false;
}

struct phrase network_subscriber(const char *host)
{
    static const struct network global = {{.s6_addr = {0x20}}, 3};
    char prefix[INET6_ADDRSTRLEN];
    struct in6_addr address;

    if (inet_pton(AF_INET6, host, &address) != 1 || !network_contains(&global, &address) ||
        is_in_own_subnet(&address))
        return text_format("%s", host);
    memset(address.s6_addr + SUBNET_BYTES, 0, sizeof address - SUBNET_BYTES);
    return text_format("%s/64", inet_ntop(AF_INET6, &address, prefix, sizeof prefix));
}
