/* Every stored change to a match. Each stages a changed copy, and makes the match busy; the copy
 * replaces the match, and is announced, after the commit. `asker` is NULL if no request caused it.
 */
#pragma once

#include "server/connection.h"

/* Takes over the record's texts. The asker gets the creator's place. With both seats taken, as in a
 * rematch against a bot, the match starts at once. */
void match_change_create(struct connection *asker, const struct match_record *record);

/* Seats the asker, or the server's own bot if `sitter` is one. */
void match_change_seat(struct match *match, struct connection *asker, int seat,
                       const struct seat_record *sitter);

/* Frees a place in an open match. If it is the creator's, the match is cancelled. */
void match_change_vacate(struct match *match, struct connection *asker, int place);

/* A NULL action loses the move. False if the rules refuse it. */
bool match_change_move(struct match *match, struct connection *asker, const char *action,
                       struct why *why);

void match_change_end(struct match *match, struct connection *asker, enum result result,
                      enum end_reason reason);
