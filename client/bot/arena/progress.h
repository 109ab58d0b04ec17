/* What a run of the arena is to play, and how far it has come. */
#pragma once

#include "client/bot/arena/results.h"
#include "client/bot/arena/sprt.h"
#include "common/tournament/pairing.h"

struct plan {
    const struct game *game;
    json_t *settings; /* complete */
    const struct entrant *entrants;
    int entrant_count;
    enum opponents opponents;
    int games; /* for each pair of entrants */
    int jobs, move_ms;
    int seed; /* may be BOT_UNSET */
    bool has_sprt;
    struct sprt sprt;
    const char *folder;
};

/* Two matches of two entrants from one start, with the seats swapped. It is saved and counted
 * whole. With an odd number of games, their last round has one match. */
struct round {
    int entrants[SEATS]; /* in the plan's order, which is by seat in its first match */
    int index;           /* among the rounds of these two, from 0 */
    int numbers[SEATS];  /* of its matches in the run, from 1 */
    struct outcome outcomes[SEATS];
    struct match_files files[SEATS];
};

int round_length(const struct plan *plan, const struct round *round);
bool round_has_played(const struct round *round, int match);
bool round_is_over(const struct plan *plan, const struct round *round);

/* The entrant in a seat of its first or second match. */
int round_entrant(const struct round *round, int match, int seat);

/* It differs between any two rounds of a run. */
struct phrase round_key(const struct round *round);

struct progress {
    struct results results;
    struct sprt sprt;
    int matches;
    json_t *counted; /* has the key of each round */
};

void progress_start(struct progress *progress, const struct plan *plan);
void progress_clear(struct progress *progress);

/* Do these two entrants meet, with `first` the earlier in the plan? */
bool progress_may_pair(const struct progress *progress, const struct plan *plan, int first,
                       int second);

bool progress_has(const struct progress *progress, const struct round *round);
void progress_add(struct progress *progress, const struct plan *plan, const struct round *round);

/* Only for the results of a run that stops before the rest of the round. */
void progress_add_match(struct progress *progress, const struct round *round, int match);
