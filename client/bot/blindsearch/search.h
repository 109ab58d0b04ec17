/* A narrow search of the next few moves, for when few enemy fleets remain. */
#pragma once

#include "client/bot/blindsearch/lookahead.h"
#include "client/bot/budget.h"

/* Takes the options of bs_look_ahead(), and spends the budget on better values for them. After a
 * deeper look, only the best few are left. */
void bs_search(struct bs_options *options, const struct bs_network *network,
               const struct bs_position *position, struct budget *budget, struct rng *rng);
