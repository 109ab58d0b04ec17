/* BlindSearch's deduction by brute force, which tries every start against the events. */
#pragma once

#include "common/games/blindsearch/belief.h"

struct possible {
    int count;
    struct bs_fleet fleets[BS_FLEETS_MAX];
};

/* The fleets that the seat can have after a JSON list of events. */
void possible_fleets(struct possible *possible, int seat, const json_t *events);

/* How many of them have a ship on one of the squares. */
int fleets_on(const struct possible *possible, bs_squares squares);
