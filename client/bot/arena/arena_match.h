/* One match of the arena: it opens the match, starts the entrants, holds them to the rules of
 * conduct, and saves what happened. */
#pragma once

#include "client/bot/arena/entrant.h"

/* All of it is lent for the match's life. */
struct arena_match_options {
    const struct game *game;
    json_t *settings;
    const struct entrant *entrants[SEATS];
    struct address server;
    int move_ms;
    const char *folder;
    int number; /* from 1, for the names of its files */
};

struct think_times {
    int64_t moves, total_us, longest_us;
};

struct outcome {
    enum result result; /* RESULT_NONE if the arena itself failed, and then `why` is the cause */
    int forfeited_by;   /* a seat, and then `why` is what it did; or NO_SEAT */
    struct why why;
    struct think_times times[SEATS];
    int moves; /* of both seats together */
};

/* Called once, from the event loop. It may free the match. */
typedef void arena_match_done(void *context, const struct outcome *outcome);

struct arena_match *arena_match_open(struct event_base *base,
                                     const struct arena_match_options *options,
                                     arena_match_done *done, void *context);

/* Call it on SIGCHLD. */
void arena_match_check_programs(struct arena_match *match);

void arena_match_free(struct arena_match *match);
