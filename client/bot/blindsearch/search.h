/* A narrow search of the next few moves, for when few enemy fleets remain. */
#pragma once

#include "client/bot/blindsearch/lookahead.h"
#include "client/bot/budget.h"

/* Refines the values from bs_look_ahead() until the budget is used up. If a deeper search
 * completes, only the few moves that it covered stay in the ranking. */
void bs_search(struct bs_ranking *ranking, const struct bs_network *network,
               const struct bs_position *position, struct budget *budget, struct rng *rng);
