/* Deletes old matches, as --prune-guests and --prune-private ask. It goes through the history at
 * start-up and then hourly, in small slices that run when the server has nothing else to do. */
#pragma once

#include "server/server.h"

/* NULL if nothing is to be pruned. */
struct pruner *pruner_start(struct server *server);
void pruner_stop(struct pruner *pruner);
