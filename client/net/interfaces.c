#include "client/net/interfaces.h"

#include "common/memory.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>

enum rank { RANK_LAN, RANK_OTHER_IPV4, RANK_VIRTUAL, RANK_IPV6, RANK_USELESS };

/* Bridges of containers and virtual machines have private addresses too, but nobody can reach them.
 */
static bool is_virtual(const struct ifaddrs *interface)
{
    static const char *const prefixes[] = {"docker", "br-",   "virbr",   "lxcbr", "lxdbr",
                                           "podman", "vmnet", "vboxnet", "cni"};

    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(interface->ifa_name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return !(interface->ifa_flags & IFF_BROADCAST) || !(interface->ifa_flags & IFF_RUNNING);
}

static enum rank rank_of(const struct ifaddrs *interface)
{
    const struct sockaddr_in6 *v6 = (const void *)interface->ifa_addr;
    const struct sockaddr_in *v4 = (const void *)interface->ifa_addr;

    if (!v4 || (interface->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
        return RANK_USELESS;
    if (v4->sin_family == AF_INET6)
        return IN6_IS_ADDR_LINKLOCAL(&v6->sin6_addr) ? RANK_USELESS : RANK_IPV6;
    if (v4->sin_family != AF_INET)
        return RANK_USELESS;
    uint32_t ip = ntohl(v4->sin_addr.s_addr);
    bool private = ip >> 24 == 10 || ip >> 20 == (172 << 4 | 1) || ip >> 16 == (192 << 8 | 168);
    return is_virtual(interface) ? RANK_VIRTUAL : private ? RANK_LAN : RANK_OTHER_IPV4;
}

int interfaces_addresses(struct address *addresses, int max, bool ipv6_too)
{
    struct ifaddrs *all = NULL;
    int count = 0;

    if (getifaddrs(&all) != 0)
        return 0;
    for (enum rank rank = RANK_LAN; rank < (ipv6_too ? RANK_USELESS : RANK_IPV6); rank++)
        for (const struct ifaddrs *each = all; each && count < max; each = each->ifa_next)
            if (rank_of(each) == rank)
                addresses[count++] = address_of(each->ifa_addr);
    freeifaddrs(all);
    return count;
}
