/* Learning by temporal differences, from matches against itself and the sparring partners. */
#pragma once

#include "client/bot/blindsearch/model.h"

enum { MATCH_MOVES = 200 };

/* Training has two phases: one from random weights at a high learning rate, and one that polishes
 * the result while the rate decays to almost zero. */
struct training_phase {
    bool polishes;
    int matches;      /* 0 for the usual number */
    int seed;         /* only to record in the file */
    const char *path; /* where the weights are saved, each time that progress is printed */
};

bool train(union bs_model *model, struct training_phase phase, struct rng *rng, struct why *why);
