/* Entering and leaving a match: who is away, since when, and who is told. Invariants:
 * - A place has at most one connection, and a connection is in at most one match. A newcomer with
 *   the place's token replaces the connection that holds it.
 * - A person's place that is taken has either a connection or `away_since`, never both.
 * - The seat of the server's own bot is away only after BOT_FAILURES_MAX failures in a row.
 * - Without a clock, that bot does not run while the person whom it plays is away.
 * - `presence` messages are sent only about the seats of a running match.
 * - None of this is stored: after a restart, everyone is away from that moment.
 * - Whatever changes `away_since` or `start_bot_at` is followed by deadline_schedule(). */
#pragma once

#include "server/connection.h"

/* Answers with `seated` or `watching`, takes the place from whoever holds it, and sends the stream
 * so far. `place` may be NO_PLACE. */
void presence_enter(struct match *match, struct connection *connection, int place);

/* Does nothing if it is in no match. */
void presence_leave(struct connection *connection);

/* Marks every person who is not connected as away from now, in a new or a restored match. */
void presence_all_away(struct match *match);

/* Does that place have the server's own bot, or a connection that has not hung up? */
bool presence_is_here(const struct match *match, int place);

/* For a match that has just started. Time away before that is not charged. */
void presence_begin(struct match *match);

/* Sends what is not part of the stream: who is away, any warning, a draw on offer, and the chat. */
void presence_brief(struct connection *connection);

/* The same after a catch-up that ended with `over`: the chat, and a rematch on offer. */
void presence_brief_finished(struct connection *connection);

/* Tells the viewers again who is away, after those times have changed. */
void presence_retell(struct match *match);

/* Starts the server's own bot for a seat, and the other seat's if that is due too; or arranges
 * another try, after a failure or for lack of room. */
void presence_start_bot(struct match *match, int seat);

/* Does nothing unless the server's own bot has that seat. */
void presence_stop_bot(struct match *match, int seat);
