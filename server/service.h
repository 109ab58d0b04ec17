/* The server as a process: its ports, its signals and its parent. */
#pragma once

#include "common/os/address.h"
#include "server/server.h"
#include "server/web/web.h"

enum { PORT_HTTP, PORT_HTTPS, WEB_PORTS };

struct service_options {
    struct server_config config;
    struct address listen;
    struct address web_ports[WEB_PORTS]; /* with an empty host for none */
    struct web_options web;
    const char *tls_cert, *tls_key; /* both NULL for the server's own key */
    bool discovery;
    /* Set when another program runs this one: where to log once the addresses are printed. The end
     * of standard input then stops it. */
    const char *child_log;
};

/* Returns after SIGINT or SIGTERM, or with false if it cannot start. */
bool service_run(const struct service_options *options, struct why *why);
