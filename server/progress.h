/* Every stored change to a match. Each stages a changed copy, and makes the match busy; the copy
 * takes the match's place, and is told, after the commit. `asker` is NULL for a timer. */
#pragma once

#include "server/connection.h"

/* Takes over the record's texts. The asker gets the creator's place. With both seats taken, as in a
 * rematch against a bot, the match starts at once. */
void progress_create(struct connection *asker, const struct match_record *record);

/* The asker sits there, unless it is a bot that the asker wants. */
void progress_seat(struct match *match, struct connection *asker, int seat,
                   const struct seat_record *sitter);

/* Of an open match. If the place is the creator's, the match is cancelled. */
void progress_vacate(struct match *match, struct connection *asker, int place);

/* A NULL action loses the move. False if the rules refuse it. */
bool progress_move(struct match *match, struct connection *asker, const char *action,
                   struct why *why);

void progress_end(struct match *match, struct connection *asker, enum result result,
                  enum end_reason reason);
