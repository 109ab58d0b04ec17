/* Who is available, and challenges. A challenge is an open private match that one connection has
 * been told of. Only the fact that it is one is stored. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct connection;
struct match;
struct server;

/* Part of a match. Connections go by their numbers, and times are server_now(). */
struct challenge {
    int to; /* 0 after a restart */
    int declined_by;
    int64_t lapses_at;
    int64_t unavailable_since; /* of `to`; else 0 */
};

/* Call it once the matches are restored. */
void challenges_start(struct server *server);
void challenges_stop(struct server *server);

/* For a match whose creation has just been staged. `to` is told once it is stored. */
void challenge_begin(struct match *match, const struct connection *to);

/* Call it when a match stops being open. */
void challenge_end(const struct match *match);

bool challenge_is_available(const struct connection *connection);

/* A connection's `player` in the list of those who are available. A restart changes them all, so
 * that a list from before it cannot lead to someone else. */
int challenge_player_number(const struct connection *connection);

/* Call it when anything that the list shows of this connection may have changed. */
void challenge_note_availability(const struct connection *connection);
