/* An offer of a rematch is an open match with `rematch_of` set. Its news goes to everyone who is
 * still in the old match's chat, and names the old match and its seats. */
#pragma once

#include "server/connection.h"

/* The open rematch of that match, or NULL. */
struct match *rematch_find(struct server *server, int64_t old_id);

/* Sends `rematch_offered` to all but the offerer, or `rematch_withdrawn`. */
void rematch_tell_offer(const struct match *rematch, bool stands);

/* Call it before the players move to the new match's chat. */
void rematch_tell_start(const struct match *rematch);
void rematch_tell_refusal(const struct match *rematch, struct connection *decliner);

/* Sends `rematch_offered` to someone who is back in an old match, if an offerer is waiting. */
void rematch_brief(struct connection *connection);
