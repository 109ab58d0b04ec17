/* Joining the pages of a `tournament` message, which come with the newest matches first. */
#pragma once

#include "common/json.h"

/* `*whole` is NULL before the first page, and is the caller's. Gives the `before` with which to ask
 * for the next page, or 0 after the last. */
int tournament_add_page(json_t **whole, const json_t *page);
