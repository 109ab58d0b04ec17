/* The web port: the browser client's files, and connections over HTTP (docs/protocol.md). */
#pragma once

#include "common/os/command_line.h"
#include "server/server.h"

#include <event2/listener.h>

/* Takes over the listener. `names` are lent: the host names given with --http-name. */
struct web *web_start(struct server *server, struct evconnlistener *listener,
                      const struct word_list *names, int game_port);

/* After server_close(). */
void web_stop(struct web *web);
