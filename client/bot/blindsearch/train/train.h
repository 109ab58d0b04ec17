/* Learning by temporal differences, from matches against itself and the sparring partners. */
#pragma once

#include "client/bot/blindsearch/model.h"

enum { MATCH_MOVES = 200 };

/* Training has two courses: one from nothing in large steps, and one that polishes the result in
 * steps that shrink to nothing. */
struct course {
    bool polishes;
    int matches;      /* 0 for the usual number */
    int seed;         /* only to record in the file */
    const char *path; /* where the weights are saved, at each report on standard error */
};

bool train(union bs_model *model, struct course course, struct rng *rng, struct why *why);
