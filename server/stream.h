/* Telling a match's viewers what happens. Each gets a state built from its own view. */
#pragma once

#include "server/match.h"

/* To every viewer who is up to date; `asker`, which may be NULL, gets it as its answer. It takes
 * over the message. */
void stream_tell(struct match *match, json_t *message, struct connection *asker);

/* The same for the newest state. */
void stream_tell_state(struct match *match, const struct ply *ply, struct connection *asker);

/* What only the newest state has: `legal` for the seat to move, and the clock. The caller owns it.
 */
json_t *stream_newest_fields(const struct match *match, int place);

/* To everyone at the table of a match, even one that is over. It takes over the message. */
void stream_tell_table(struct server *server, int64_t table, json_t *message,
                       struct connection *asker);
