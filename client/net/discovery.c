#include "client/net/discovery.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/descriptor.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Wi-Fi drops broadcasts readily, so the question is asked several times. */
enum { ROUNDS = 4, ROUND_MS = 250 };

struct lan_search_internal {
    int socket, rounds;
    struct event *readable, *round;
    lan_search_listener *listener;
    void *context;
};

/* To the all-ones address, which reaches a host on any subnet, out of this very interface. */
static bool send_query(int socket, const struct ifaddrs *interface)
{
    char packet[DISCOVERY_PACKET_SIZE];
    const struct sockaddr_in to = {.sin_family = AF_INET,
                                   .sin_port = htons(DISCOVERY_PORT),
                                   .sin_addr = {htonl(INADDR_BROADCAST)}};
    const struct in_pktinfo from = {
        .ipi_ifindex = (int)if_nametoindex(interface->ifa_name),
        .ipi_spec_dst = ((const struct sockaddr_in *)interface->ifa_addr)->sin_addr};

    discovery_write_query(packet);
    return socket_send_datagram(socket, packet, sizeof packet, to, from);
}

/* False if no interface took it. */
static bool ask_everywhere(int socket)
{
    const unsigned wanted = IFF_UP | IFF_BROADCAST;
    struct ifaddrs *all = NULL;
    bool sent = false;

    if (getifaddrs(&all) != 0)
        return false;
    for (const struct ifaddrs *each = all; each; each = each->ifa_next)
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & wanted) == wanted)
            sent |= send_query(socket, each);
    freeifaddrs(all);
    return sent;
}

static bool is_listed(const struct lan_search *search, const char *id)
{
    for (int i = 0; i < search->count; i++)
        if (strcmp(search->servers[i].notice.id, id) == 0)
            return true;
    return false;
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    struct lan_search *search = argument;
    char packet[DISCOVERY_PACKET_SIZE];
    struct sockaddr_storage from = {0};
    struct found_server found;
    ssize_t length = recvfrom(socket, packet, sizeof packet, 0, (struct sockaddr *)&from,
                              &(socklen_t){sizeof from});

    (void)what;
    if (length <= 0 || !discovery_read_reply(packet, (size_t)length, &found.notice) ||
        is_listed(search, found.notice.id) || search->count == SEARCH_SERVERS_MAX)
        return;
    found.address = address_of((struct sockaddr *)&from);
    found.address.port = found.notice.port;
    search->servers[search->count++] = found;
    if (search->internal->listener)
        search->internal->listener(search->internal->context);
}

static void on_round(evutil_socket_t unused, short what, void *argument)
{
    struct lan_search *search = argument;
    struct lan_search_internal *internal = search->internal;

    (void)unused, (void)what;
    if (++internal->rounds < ROUNDS) {
        ask_everywhere(internal->socket);
        return;
    }
    event_del(internal->readable);
    event_del(internal->round);
    search->done = true;
    if (internal->listener)
        internal->listener(internal->context);
}

static int open_and_ask(struct why *why)
{
    int fd = socket_open(AF_INET, SOCK_DGRAM);

    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int)) != 0)
        why_set(why, "cannot ask the network: %s", strerror(errno));
    else if (!ask_everywhere(fd))
        why_set(why, "this computer is on no IPv4 network that can be asked for servers");
    else
        return fd;
    if (fd >= 0)
        close(fd);
    return -1;
}

struct lan_search *lan_search_start(struct event_base *base, lan_search_listener *listener,
                                    void *context, struct why *why)
{
    int socket = open_and_ask(why);

    if (socket < 0)
        return NULL;
    struct lan_search *search = xcalloc(1, sizeof *search);
    search->internal = xmalloc(sizeof *search->internal);
    *search->internal = (struct lan_search_internal){
        .socket = socket,
        .readable = allocated(event_new(base, socket, EV_READ | EV_PERSIST, on_readable, search)),
        .round = allocated(event_new(base, -1, EV_PERSIST, on_round, search)),
        .listener = listener,
        .context = context,
    };
    event_add(search->internal->readable, NULL);
    event_add_ms(search->internal->round, ROUND_MS);
    return search;
}

void lan_search_free(struct lan_search *search)
{
    if (!search)
        return;
    event_free(search->internal->readable);
    event_free(search->internal->round);
    close(search->internal->socket);
    free(search->internal);
    free(search);
}
