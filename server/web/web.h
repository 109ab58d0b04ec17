/* The web port: the browser client's files, and connections over HTTP (docs/protocol.md). */
#pragma once

#include "server/server.h"
#include "server/web/options.h"

#include <event2/listener.h>

/* Takes over the listener. The options are lent, and so is `tls`, which is NULL for plain HTTP. */
struct web *web_start(struct server *server, struct evconnlistener *listener,
                      const struct web_options *options, int game_port, struct tls *tls);

/* After server_close(). */
void web_stop(struct web *web);
