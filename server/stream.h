/* Telling a match's viewers what happens. Each gets a state built from its own view. */
#pragma once

#include "server/connection.h"

/* To every viewer who is up to date; `asker`, which may be NULL, gets it as its answer. It takes
 * over the message. */
void stream_tell(struct match *match, json_t *message, struct connection *asker);

/* The same for the newest state. */
void stream_tell_state(struct match *match, const struct ply *ply, struct connection *asker);

/* The newest state to one viewer, with `legal` and the clocks added. It takes over the state. */
void stream_send_newest(struct connection *viewer, json_t *state);

/* To everyone in a match's chat, even after the match, and to `asker` as its answer. It takes over
 * the message. */
void stream_tell_chat(struct server *server, int64_t match_id, json_t *message,
                      struct connection *asker);
