/* The results that can be read from the store alone, and so with no server running. */
#pragma once

#include "server/store/store.h"

/* The answer to `list_players`, which the caller owns; NULL if the store failed. */
json_t *results_players(struct store *store, struct list_players_request list);

/* Prints the answer to a `list_players`, `list_tournaments` or `get_tournament`. Whoever can read
 * the folder is its host, so the list has every tournament, the private ones too. */
bool results_print_stored(struct store *store, const char *request, struct why *why);
