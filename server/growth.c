#include "server/growth.h"

enum { DAY_MS = 24 * 3600 * 1000 };

/* The allowance is counted in the milliseconds that it takes to earn, since its rate is an option.
 */
void growth_charge(const struct server *server, struct peer *peer, size_t bytes)
{
    const int64_t per_day = (int64_t)server->config.max_growth_mib << 20;

    if (per_day > 0)
        peer_spend(peer, ALLOW_GROWTH, (int)(((int64_t)bytes * DAY_MS + per_day - 1) / per_day));
}

bool growth_admits_log(const struct connection *connection)
{
    if (!peer_may(connection->peer, ALLOW_GROWTH))
        return false;
    growth_charge(connection->server, connection->peer, GROWTH_LINE);
    return true;
}
