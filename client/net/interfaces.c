#include "client/net/interfaces.h"

#include "common/memory.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>
#include <unistd.h>

/* The interface with the default route comes first, unless it is virtual: a VPN may take over that
 * route, while friends are still on the LAN. */
enum rank {
    RANK_ROUTED,
    RANK_LAN,
    RANK_OTHER_IPV4,
    RANK_ROUTED_VIRTUAL,
    RANK_VIRTUAL,
    RANK_IPV6,
    RANK_USELESS
};

/* VPNs and the bridges of containers and virtual machines have private addresses too, but a friend
 * on the LAN cannot reach those. */
static bool is_virtual(const struct ifaddrs *interface)
{
    static const char *const prefixes[] = {"docker", "br-",   "virbr",   "lxcbr", "lxdbr",
                                           "podman", "vmnet", "vboxnet", "cni",   "tun",
                                           "tap",    "wg",    "zt",      "ham"};

    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(interface->ifa_name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return !(interface->ifa_flags & IFF_BROADCAST) || !(interface->ifa_flags & IFF_RUNNING);
}

/* The address from which the default route would send, or 0. Connecting a UDP socket sends nothing,
 * and this target is reserved for documentation, so no more specific route covers it. */
static in_addr_t default_route_source(void)
{
    struct sockaddr_in target = {.sin_family = AF_INET, .sin_port = htons(GAME_PORT)}, source = {0};
    int probe = socket(AF_INET, SOCK_DGRAM, 0);

    if (probe < 0)
        return 0;
    inet_pton(AF_INET, "203.0.113.1", &target.sin_addr);
    if (connect(probe, (struct sockaddr *)&target, sizeof target) == 0)
        getsockname(probe, (struct sockaddr *)&source, &(socklen_t){sizeof source});
    close(probe);
    return source.sin_addr.s_addr;
}

static enum rank rank_of(const struct ifaddrs *interface, in_addr_t routed)
{
    const struct sockaddr_in6 *v6 = (const void *)interface->ifa_addr;
    const struct sockaddr_in *v4 = (const void *)interface->ifa_addr;

    if (!v4 || (interface->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
        return RANK_USELESS;
    if (v4->sin_family == AF_INET6)
        return IN6_IS_ADDR_LINKLOCAL(&v6->sin6_addr) ? RANK_USELESS : RANK_IPV6;
    if (v4->sin_family != AF_INET)
        return RANK_USELESS;
    if (v4->sin_addr.s_addr == routed)
        return is_virtual(interface) ? RANK_ROUTED_VIRTUAL : RANK_ROUTED;
    uint32_t ip = ntohl(v4->sin_addr.s_addr);
    bool private = ip >> 24 == 10 || ip >> 20 == (172 << 4 | 1) || ip >> 16 == (192 << 8 | 168);
    return is_virtual(interface) ? RANK_VIRTUAL : private ? RANK_LAN : RANK_OTHER_IPV4;
}

int interfaces_addresses(struct address *addresses, int max, bool ipv6_too)
{
    struct ifaddrs *all = NULL;
    in_addr_t routed = default_route_source();
    int count = 0;

    if (getifaddrs(&all) != 0)
        return 0;
    for (enum rank rank = RANK_ROUTED; rank < (ipv6_too ? RANK_USELESS : RANK_IPV6); rank++)
        for (const struct ifaddrs *each = all; each && count < max; each = each->ifa_next)
            if (rank_of(each, routed) == rank)
                addresses[count++] = address_of(each->ifa_addr);
    freeifaddrs(all);
    return count;
}
