#include "server/web/proxies.h"

#include "common/os/address.h"
#include "server/log.h"
#include "server/web/reply.h"

#include <event2/keyvalq_struct.h>
#include <string.h>
#include <strings.h>

#define FORWARDED_FOR "X-Forwarded-For"

enum { HOP_LENGTH_MAX = 64 };

void proxies_init(struct proxies *proxies, const struct word_list *networks)
{
    *proxies = (struct proxies){0};
    for (int i = 0; i < networks->count; i++)
        proxies->count += network_parse(networks->words[i], &proxies->networks[proxies->count]);
}

static bool trusts(const struct proxies *proxies, const struct in6_addr *address)
{
    for (int i = 0; i < proxies->count; i++)
        if (network_contains(&proxies->networks[i], address))
            return true;
    return false;
}

bool proxies_include(const struct proxies *proxies, const struct sockaddr *address)
{
    struct in6_addr number;

    return network_parse_address(address_of(address).host, &number) && trusts(proxies, &number);
}

/* Some proxies add the port. */
static bool read_hop(const char *text, size_t length, struct in6_addr *hop)
{
    struct address address;

    return length <= HOP_LENGTH_MAX &&
           address_parse(text_format("%.*s", (int)length, text).text, 0, &address, NULL) &&
           network_parse_address(address.host, hop);
}

/* Each proxy appends the peer that it saw, so only the hops at the end can be believed. This goes
 * backwards until it has read one that is not trusted. */
static bool follow(const struct proxies *proxies, const char *list, struct in6_addr *hop)
{
    for (size_t end = strlen(list), start; trusts(proxies, hop); end = start - 1) {
        for (start = end; start > 0 && list[start - 1] != ',';)
            start--;
        if (!read_hop(list + start, end - start, hop))
            return false;
        if (start == 0)
            break;
    }
    return true;
}

static void warn_once(struct proxies *proxies, const struct sockaddr *peer)
{
    if (!proxies->has_warned)
        server_log("ignoring " FORWARDED_FOR " from %s; if that is your proxy, give it with "
                   "--trusted-proxy",
                   address_of(peer).host);
    proxies->has_warned = true;
}

bool proxies_find_sender(struct proxies *proxies, struct evhttp_request *request,
                         struct sender *sender)
{
    const struct sockaddr *peer =
        evhttp_connection_get_addr(evhttp_request_get_connection(request));
    struct in6_addr *hop = &sender->address.sin6_addr;
    const struct evkeyval *header;
    struct in6_addr proxy;
    bool ok = true;

    *sender = (struct sender){.address.sin6_family = AF_INET6};
    network_parse_address(address_of(peer).host, hop);
    if (!http_header(request, FORWARDED_FOR))
        return true;
    if (!trusts(proxies, hop)) {
        warn_once(proxies, peer);
        return true;
    }
    proxy = *hop;
    /* The list may be split over several headers, and then a later one has the later hops. */
    for (header = evhttp_request_get_input_headers(request)->tqh_first; header;
         header = header->next.tqe_next) {
        struct in6_addr last = proxy;
        if (strcasecmp(header->key, FORWARDED_FOR) != 0)
            continue;
        bool is_read = follow(proxies, header->value, &last);
        if (!is_read || !trusts(proxies, &last) || !sender->is_forwarded) {
            ok = is_read;
            *hop = last;
        }
        sender->is_forwarded = true;
    }
    return ok;
}
