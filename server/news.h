/* Telling a client that a list has changed, if it asked for that with `notify`. It is told once,
 * and asks again with its next request for the list. */
#pragma once

#include "server/server.h"

/* Bits, of a connection's `wants_news`. */
enum news { NEWS_LOBBY = 1 << 0, NEWS_AVAILABLE = 1 << 1 };

/* The timer of `server->news`, which the caller frees. */
struct event *news_timer_new(struct server *server);

/* Sends `lobby_changed` or `available_changed` soon, and so at most a few times a second. */
void news_note(struct server *server, enum news news);

/* Sends `my_matches_changed` to those who have a place in this match. */
void news_tell_status(struct server *server, const struct match_record *record);
