/* The reverse proxies that are trusted to say whom a request is from. */
#pragma once

#include "common/os/command_line.h"
#include "common/os/network.h"

#include <event2/http.h>

struct proxies {
    struct network networks[ARGUMENTS_MAX];
    int count;
    bool has_warned; /* that a header was ignored */
};

/* Whom a request is from. */
struct sender {
    struct sockaddr_in6 address;
    bool is_forwarded;
};

/* The words must have passed network_parse(). */
void proxies_init(struct proxies *proxies, const struct word_list *networks);

bool proxies_include(const struct proxies *proxies, const struct sockaddr *address);

/* The socket's peer, unless that is a trusted proxy which sent X-Forwarded-For: then the last hop
 * that is no such proxy. False if that hop is not an IP address. */
bool proxies_find_sender(struct proxies *proxies, struct evhttp_request *request,
                         struct sender *sender);
