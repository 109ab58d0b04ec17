/* Whether the server can do its work, for a load balancer or a monitor. */
#pragma once

#include "server/server.h"

/* Did the newest write to the store work? It makes one, unless it did so a moment ago. Do not call
 * it during a pass. */
bool health_check(struct server *server);
