/* A match's stream from its start, read from the store at the pace at which the viewer reads it.
 * Meanwhile the viewer gets no live states, and its requests wait. */
#pragma once

#include "server/connection.h"

/* For a match that has started. What the viewer may see is fixed here, even if the match ends. */
void catch_up_begin(struct connection *connection, const struct match_record *record,
                    enum viewer viewer);

/* Sends the next ply, and returns the units of work done. */
int catch_up_step(struct connection *connection);

/* Does nothing if there is none. */
void catch_up_end(struct connection *connection);

/* The match that it is being sent from the store, or 0. */
int64_t catch_up_match_id(const struct connection *connection);
