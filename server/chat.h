/* A match's chat. A connection stays in it after the match, until it enters another or leaves. */
#pragma once

#include "server/connection.h"

/* Puts it in the chat that goes with that place, which may be NO_PLACE. */
void chat_join(struct connection *connection, const struct match_record *record, int place);

/* Stages a line, which is told once it is stored. `once` may be NULL. */
void chat_say(struct connection *speaker, const char *text, const char *once);

/* Sends `chat_history`, unless there is none. */
void chat_send_history(struct connection *connection);
