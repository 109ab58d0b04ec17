/* The parts of BlindSearch's strategy that teach: strategy.h says what they do. */
#pragma once

#include "client/bot/strategy.h"

json_t *bs_puzzle(int moves, struct rng *rng);
struct remarks bs_explain(const struct transcript *stream, const char *best, const char *played);
