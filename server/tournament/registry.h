/* The server's tournaments, and their news. It owns every unfinished one, and the few finished ones
 * that were last loaded. */
#pragma once

#include "server/tournament/tournament.h"

/* Hands it to the server. This may free a finished one. */
void tournament_adopt(struct server *server, struct tournament *tournament, struct peer *peer);

/* NULL if it is not, which a finished one need not be. */
struct tournament *tournament_in_memory(const struct server *server, const char *code);

/* Loads a finished one if need be. One that was set aside fails as damaged. */
enum lookup tournament_find(struct server *server, const char *code, struct tournament **found);

/* Call it after restore_matches(). Only a fault of the machine makes it fail. */
bool tournaments_restore(struct server *server, struct why *why);
void tournaments_free(struct server *server);

/* For server->on_match_end. */
void tournaments_note_result(struct server *server, const struct match_record *record);

/* Sends `tournament_changed` soon to those who asked for it. */
void tournament_tell_news(struct tournament *tournament);

/* The same, and has the director look at it. */
void tournament_note_change(struct tournament *tournament);

/* The code of the newest public one that is running, or else open, or else just over; or NULL. */
const char *tournaments_featured(const struct server *server);
