/* Learning by temporal differences, from matches against itself and the sparring partners. */
#pragma once

#include "client/bot/blindsearch/model.h"

enum { MATCH_MOVES = 200 };

/* Starts from nothing. Now and then it reports on standard error, and saves what it has so far. */
bool train(union bs_model *model, int matches, struct rng *rng, const char *path, struct why *why);
