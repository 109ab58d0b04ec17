/* The caps on the server's own bots, in all and for one address. A new bot is refused when there is
 * no room. A match that has its bot already, and needs it started again, waits for room instead. */
#pragma once

#include "server/match.h"

/* May so many be added? It counts those that are promised to a match too. `peer` may be NULL. */
bool bot_cap_admits(const struct server *server, const struct peer *peer, int wanted,
                    struct why *why);

/* Is there room to start each bot that the match is due? Starting one of two could leave all the
 * room to matches that cannot move. */
bool bot_cap_has_room_for(const struct match *match);

/* A bot counts from its start until its connection is freed. */
void bot_cap_hold(const struct match *match, struct connection *bot);
void bot_cap_release(struct connection *bot);
