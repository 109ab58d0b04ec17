/* The arena's results, and the statistics made of them. */
#pragma once

#include "client/bot/arena/arena_match.h"
#include "common/tournament/standings.h"

/* With its 95% interval. All three are finite, whatever the results. */
struct estimate {
    double value, low, high;
};

/* How many moves each match took, shortest first. */
struct lengths {
    int count, *moves;
};

/* What the cross table does not say of an entrant. */
struct figures {
    const char *name; /* lent */
    int forfeits;
    struct think_times times;
    struct estimate elo;     /* set by results_rate() */
    struct lengths *lengths; /* by opponent */
};

struct results {
    struct cross_table table;
    struct figures *of;
};

void results_start(struct results *results, const struct entrant *entrants, int count);
void results_clear(struct results *results);

/* `seated` says which entrant had each seat. */
void results_add(struct results *results, const int seated[SEATS], const struct outcome *outcome);

/* The ratings that best explain all the results. Their mean is 0. */
void results_rate(struct results *results);

/* There must be at least one. */
double lengths_median(struct lengths lengths);

/* The share of the points, from 0 to 1. */
struct estimate tally_score(struct tally tally);

/* In report.c. The caller owns the JSON. */
void results_print(const struct results *results, FILE *out);
json_t *results_json(const struct results *results);
