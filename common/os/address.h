/* Network addresses as people write them. */
#pragma once

#include "common/os/fingerprint.h"
#include "common/text.h"
#include "common/why.h"

#include <netdb.h>
#include <netinet/in.h>

enum { GAME_PORT = 7455, WEB_PORT = 7456, HTTP_PORT = 80, HTTPS_PORT = 443 };

struct address {
    char host[256];
    int port;
    bool is_web; /* it is the web port from a URL, which must be asked for the game's port */
    struct fingerprint fingerprint; /* that the server there must have; empty for any */
};

/* HOST, HOST:PORT, [IPV6], [IPV6]:PORT or a bare IPv6 address, with any spaces around host and
 * port. Port 0 is accepted. */
bool address_parse(const char *text, int default_port, struct address *address, struct why *why);

/* HOST:PORT, with an IPv6 host in brackets; for a web port, http://HOST:PORT/. */
struct phrase address_text(const struct address *address);

/* The numeric address. An IPv4 peer of a dual-stack socket comes out as IPv4. */
struct address address_of(const struct sockaddr *socket_address);

/* For TCP. It may block on a name server. Release the list with freeaddrinfo(). */
struct addrinfo *address_resolve(const struct address *address, struct why *why);

bool address_is_numeric(const char *host);
bool address_is_wildcard(const char *host);      /* to listen on, it means every address */
bool address_is_loopback_host(const char *host); /* in numbers */
bool address_is_loopback(const struct sockaddr *socket_address);
