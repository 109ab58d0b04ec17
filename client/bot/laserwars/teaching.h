/* The parts of Laserwars' strategy that teach: strategy.h says what they do. */
#pragma once

#include "client/bot/strategy.h"

json_t *lw_puzzle(int moves, struct rng *rng);
struct remarks lw_explain(const struct transcript *stream, const char *best, const char *played);
