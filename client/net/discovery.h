/* Asking the LAN for its servers: a broadcast on every IPv4 interface, repeated a few times. */
#pragma once

#include "common/os/address.h"
#include "proto/discovery.h"

#include <event2/event.h>

enum { SEARCH_SERVERS_MAX = 64 };

/* For when nothing answers. The replies to a broadcast come from another address than it went to,
 * so the asker's own firewall often drops them. */
#define LAN_SEARCH_ADVICE                                                                    \
    "Is someone hosting? Their firewall, this computer's own firewall or a guest Wi-Fi can " \
    "hide a server: then give the address that the host's screen shows"

struct found_server {
    struct server_notice notice;
    struct address address;
};

/* Read it freely. Each server is listed once, however many of its addresses answer. */
struct lan_search {
    struct found_server servers[SEARCH_SERVERS_MAX];
    int count;
    bool done; /* after about a second */
    struct lan_search_internal *internal;
};

/* Called from the event loop for each new server, and when it is done. It may free the search. */
typedef void lan_search_listener(void *context);

/* Returns NULL if there is no network to ask. `listener` may be NULL. */
struct lan_search *lan_search_start(struct event_base *base, lan_search_listener *listener,
                                    void *context, struct why *why);
void lan_search_free(struct lan_search *search);
