#include "common/os/network.h"

#include "common/text.h"

#include <arpa/inet.h>
#include <string.h>

enum { V6_BITS = 128, V4_BITS = 32 };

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
