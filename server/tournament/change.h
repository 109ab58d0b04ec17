/* Every stored change to a tournament, apart from a match's result, which is stored with the match.
 * As with a match, a changed copy is staged, and the tournament is busy until the commit. */
#pragma once

#include "server/change.h"
#include "server/tournament/tournament.h"

enum { PAIRINGS_PER_CHANGE = 64 };

/* Answers the asker, once the change is stored and applied. `entrant` may be NULL. */
typedef void tournament_answerer(struct connection *asker, struct tournament *tournament,
                                 struct entrant *entrant);

struct tournament_change {
    struct change change;
    struct tournament *tournament;
    struct tournament_record record;
    bool has_entrant;
    struct entrant_record entrant; /* a new or a changed one */
    int pairing_count;
    struct pairing pairings[PAIRINGS_PER_CHANGE];
    tournament_answerer *answer;
};

/* Stages a copy of the record, which the caller then edits. `asker` is NULL for the director. */
struct tournament_change *tournament_change_stage(struct tournament *tournament,
                                                  struct connection *asker);

/* Ends the pairing, and the tournament too if no match is running. */
void tournament_change_close(struct tournament_change *change);

/* Creates a match for two who are ready, in the same transaction. They are seated before it starts.
 * False if it could not be made; another try may work. */
bool tournament_change_pair(struct tournament_change *change, const int seated[SEATS]);

/* Gives the winner up to `matches` wins that are not played. False if not all of them fit. */
bool tournament_change_forfeit(struct tournament_change *change, int winner, int loser, int matches,
                               const char *reason);
