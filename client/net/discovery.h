/* Asking the LAN for its servers: a broadcast on every IPv4 interface, repeated a few times. */
#pragma once

#include "common/os/address.h"
#include "proto/discovery.h"

#include <event2/event.h>

enum { SEARCH_SERVERS_MAX = 64 };

struct found_server {
    struct server_notice notice;
    struct address address;
};

/* Read it freely. Each server is listed once, however many of its addresses answer. */
struct search {
    struct found_server servers[SEARCH_SERVERS_MAX];
    int count;
    bool done; /* after about a second */
    struct search_inside *inside;
};

/* Called from the event loop for each new server, and when it is done. It may free the search. */
typedef void search_listener(void *context);

/* NULL if there is no network to ask. */
struct search *search_start(struct event_base *base, search_listener *listener, void *context,
                            struct why *why);
void search_free(struct search *search);
