/* Coming to a match and going from it: who is away, since when, and who is told. */
#pragma once

#include "server/connection.h"

/* After this long, the player who waits may claim the win. */
enum { CLAIM_AFTER_MS = 60000 };

/* Answers with `seated` or `watching`, takes the place from whoever holds it, and sends the stream
 * so far. `place` may be NO_PLACE. */
void presence_enter(struct match *match, struct connection *connection, int place);

/* Does nothing if it is in no match. */
void presence_leave(struct connection *connection);

/* After a restart, everyone is away as of now. */
void presence_restart(struct match *match);

/* For a match that has just started. */
void presence_begin(struct match *match);

/* Tells a viewer who has caught up what the stream does not: who is away, and a draw on offer. */
void presence_brief(struct connection *connection);

/* Starts the server's own bot for a seat, or arranges another try. */
void presence_start_bot(struct match *match, int seat);
