/* Who meets whom, and the running of those matches, several at once, on a server of its own. */
#pragma once

#include "client/bot/arena/standings.h"

enum { JOBS_MAX = 64 };

struct tournament {
    const struct game *game;
    json_t *settings; /* complete */
    const struct entrant *entrants;
    int entrant_count;
    bool gauntlet; /* only the first meets each of the others */
    bool ladder;   /* each meets only the next; with neither, all meet all */
    int games;     /* for each pair of entrants */
    int jobs, move_ms;
    uint64_t seed; /* for the starting positions */
    const char *folder;
};

/* Shows its progress and any forfeits on standard error. After false, which an interrupt gives too,
 * the standings hold the matches that were finished. */
bool tournament_run(const struct tournament *tournament, struct standings *standings,
                    struct why *why);
