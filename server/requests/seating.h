/* What rematch.c shares with seating.c. */
#pragma once

#include "server/requests/request.h"

/* A seat with a new token. `look` may be NULL. */
struct seat_record seating_for_asker(const struct request *request, const char *look);

/* Stages a new match, if there is room for it and its bots. This fills in the rest of `record`. */
bool seating_open_match(struct request *request, struct match_record *record, const json_t *given);
