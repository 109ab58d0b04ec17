/* Learning by temporal differences, from matches against itself and the sparring partners. */
#pragma once

#include "client/bot/blindsearch/model.h"

enum { MATCH_MOVES = 200 };

/* Starts from nothing, and reports its progress on standard error. */
void train(union bs_model *model, int matches, struct rng *rng);
