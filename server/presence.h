/* Entering and leaving a match: who is away, since when, and who is told. Invariants:
 * - A place has at most one connection, and a connection is in at most one match. A newcomer with
 *   the place's token replaces the connection that holds it.
 * - A person's place that is taken has either a connection or `away_since`, never both.
 * - The seat of the server's own bot is away only after BOT_FAILURES_MAX failures in a row.
 * - `presence` messages are sent only about the seats of a running match.
 * - None of this is stored: after a restart, everyone is away from that moment.
 * - Whatever changes `away_since` or `start_bot_at` is followed by deadline_schedule(). */
#pragma once

#include "server/connection.h"

/* After this long, the player who waits may claim the win. */
enum { CLAIM_AFTER_MS = 60000 };

/* Answers with `seated` or `watching`, takes the place from whoever holds it, and sends the stream
 * so far. `place` may be NO_PLACE. */
void presence_enter(struct match *match, struct connection *connection, int place);

/* Does nothing if it is in no match. */
void presence_leave(struct connection *connection);

/* Marks every person as away from now, in a match that nobody is connected to yet. */
void presence_all_away(struct match *match);

/* For a match that has just started. */
void presence_begin(struct match *match);

/* Sends what is not part of the stored stream: who is away, and any draw on offer. */
void presence_brief(struct connection *connection);

/* Starts the server's own bot for a seat, or arranges another try. */
void presence_start_bot(struct match *match, int seat);
