/* Reading the `tournament` message of docs/protocol.md, which is a tournament's `state` here. */
#pragma once

#include "common/json.h"

/* Its pages come with the newest matches first. `*whole` is NULL before the first page, and is the
 * caller's. Gives the `before` with which to ask for the next page, or 0 after the last. */
int tournament_add_page(json_t **whole, const json_t *page);

/* A line of the standings by its entrant's number, lent; or NULL. */
const json_t *tournament_standing(const json_t *state, int entrant);

/* The entrant that a user means by a name or, since two may have one name, by a number. It is 0
 * after a refusal. */
int tournament_find_entrant(const json_t *state, const char *typed, struct why *why);

/* These take one of its `matches`. A seat has points only once the match is finished. */
int tournament_match_entrant(const json_t *match, int seat);
double tournament_match_points(const json_t *match, int seat);
