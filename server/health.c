#include "server/health.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "server/caps.h"
#include "server/change.h"

static bool write_probe(const struct change *change, struct store *store)
{
    (void)change;
    return store_write_probe(store);
}

bool health_check(struct server *server)
{
    if (clock_ms() >= server->next_probe_at) {
        struct change *change = xmalloc(sizeof *change);

        *change = (struct change){write_probe};
        change_commit_alone(server, change);
        server->next_probe_at = clock_ms() + HEALTH_PROBE_MS;
    }
    return !server->storage_is_failing;
}
