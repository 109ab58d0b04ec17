/* Who plays whom next, and in which seats. Nothing here changes the table: the caller adds a
 * pairing to it once that is sure to be played. `ready` lists entrants, each at most once. */
#pragma once

#include "common/tournament/standings.h"

enum opponents {
    OPPONENTS_ALL,
    OPPONENTS_GAUNTLET, /* only entrant 0 meets each of the others */
    OPPONENTS_LADDER,   /* each meets only its neighbours in the order of entry */
};

struct round_robin {
    int games; /* for each pair that meets */
    enum opponents opponents;
};

/* How many more times the two are to be paired. */
int pairing_owed(const struct cross_table *table, struct round_robin plan, int a, int b);

/* The seats of a pair's next match in a round robin. A pair takes turns, and when all have met all,
 * each has had the two seats equally often, or one of them once more. */
void pairing_seats(const struct cross_table *table, int a, int b, int seated[SEATS]);

/* The next pairing of a round robin: of the ready pairs that are owed a match, one that has met
 * least often. False if there is none. */
bool pairing_round_robin(const struct cross_table *table, struct round_robin plan, const int *ready,
                         int count, int seated[SEATS]);

/* Pairs neighbours in the standings, from the top, and returns how many pairs it wrote: at most
 * count / 2. Of an odd number, the one who has played most sits out if possible. Nobody gets their
 * last opponent again, unless just those two are ready and no `others_coming`. */
int pairing_timed(const struct cross_table *table, const int *ready, int count, bool others_coming,
                  int pairs[][SEATS]);
