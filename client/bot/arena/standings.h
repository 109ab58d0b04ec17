/* The arena's results, and the statistics made of them. */
#pragma once

#include "client/bot/arena/arena_match.h"

struct tally {
    int wins, draws, losses;
};

/* With its 95% interval. All three are finite, whatever the results. */
struct estimate {
    double value, low, high;
};

/* How many moves each match took, shortest first. */
struct lengths {
    int count, *moves;
};

struct standing {
    const char *name; /* lent */
    struct tally total;
    int forfeits;
    struct think_times times;
    struct estimate elo;     /* set by standings_rate() */
    struct tally *against;   /* by opponent */
    struct lengths *lengths; /* likewise */
};

struct standings {
    int count;
    struct standing *of;
};

void standings_start(struct standings *standings, const struct entrant *entrants, int count);
void standings_clear(struct standings *standings);

/* `seated` says which entrant had each seat. */
void standings_add(struct standings *standings, const int seated[SEATS],
                   const struct outcome *outcome);

/* The ratings that best explain all the results. Their mean is 0. */
void standings_rate(struct standings *standings);

int tally_matches(struct tally tally);

/* There must be at least one. */
double lengths_median(struct lengths lengths);

/* The share of the points, from 0 to 1. */
struct estimate tally_score(struct tally tally);

/* In report.c. The caller owns the JSON. */
void standings_print(const struct standings *standings, FILE *out);
json_t *standings_json(const struct standings *standings);
