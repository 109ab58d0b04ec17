#include "server/beacon.h"

#include "common/memory.h"
#include "common/os/descriptor.h"
#include "common/text.h"
#include "proto/discovery.h"
#include "server/match.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct beacon {
    struct server *server;
    struct event *readable;
    struct in_addr source; /* where the server listens, or INADDR_ANY */
    int port;
};

static struct server_notice notice_of(const struct beacon *beacon)
{
    const struct server *server = beacon->server;
    struct server_notice notice = {.port = beacon->port, .needs_password = server->config.password};
    const struct match *match;

    text_clean(notice.id, sizeof notice.id, store_server_id(server->store));
    text_clean(notice.name, sizeof notice.name, server->config.name);
    TAILQ_FOREACH (match, &server->open_matches, in_server)
        notice.open_matches += record_is_listed(&match->record);
    return notice;
}

/* The client connects to the reply's source, so that must be an address on which we listen. */
static void reply(const struct beacon *beacon, int socket, const struct sockaddr_in *asker)
{
    const struct server_notice notice = notice_of(beacon);
    const struct in_pktinfo from = {.ipi_spec_dst = beacon->source};
    char packet[DISCOVERY_PACKET_SIZE];

    socket_send_datagram(socket, packet, discovery_write_reply(&notice, packet), *asker, from);
}

static void on_readable(evutil_socket_t socket, short what, void *beacon)
{
    char packet[2 * DISCOVERY_PACKET_SIZE];
    struct sockaddr_in asker = {0};
    ssize_t got = recvfrom(socket, packet, sizeof packet, 0, (struct sockaddr *)&asker,
                           &(socklen_t){sizeof asker});

    (void)what;
    if (got > 0 && discovery_read_query(packet, (size_t)got))
        reply(beacon, socket, &asker);
}

/* Only a socket on the wildcard address hears broadcasts. Servers on one machine share the port. */
static int open_socket(struct why *why)
{
    const struct sockaddr_in any = {.sin_family = AF_INET, .sin_port = htons(DISCOVERY_PORT)};
    int fd = socket_open(AF_INET, SOCK_DGRAM);

    if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(fd, (const struct sockaddr *)&any, sizeof any) == 0)
        return fd;
    why_set(why, "no discovery: UDP port %d: %s", DISCOVERY_PORT, strerror(errno));
    if (fd >= 0)
        close(fd);
    return -1;
}

struct beacon *beacon_start(struct server *server, const struct address *bound, struct why *why)
{
    struct in_addr source = {INADDR_ANY};

    why_set(why, "%s", "");
    if (strcmp(bound->host, "::") != 0 && (inet_pton(AF_INET, bound->host, &source) != 1 ||
                                           ntohl(source.s_addr) >> 24 == IN_LOOPBACKNET))
        return NULL;
    int fd = open_socket(why);
    if (fd < 0)
        return NULL;

    struct beacon *beacon = xmalloc(sizeof *beacon);
    *beacon = (struct beacon){.server = server, .source = source, .port = bound->port};
    beacon->readable =
        allocated(event_new(server->base, fd, EV_READ | EV_PERSIST, on_readable, beacon));
    event_add(beacon->readable, NULL);
    return beacon;
}

void beacon_stop(struct beacon *beacon)
{
    if (!beacon)
        return;
    int fd = event_get_fd(beacon->readable);
    event_free(beacon->readable);
    close(fd);
    free(beacon);
}
