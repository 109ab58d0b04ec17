/* What the other handlers share with seating.c. */
#pragma once

#include "server/requests/request.h"

/* A seat with a new token. `look` may be NULL. */
struct seat_record seating_for_asker(const struct request *request, const char *look);

/* A seat for the server's own bot, named so as to differ from whoever is in the record. */
struct seat_record seating_for_bot(struct server *server, const struct match_record *record,
                                   const struct add_bot_request *asked);

/* Seats one of the server's bots in a record that is not staged yet. */
bool seating_add_bot(struct request *request, struct match_record *record,
                     struct add_bot_request bot);

/* Is there room for so many more bots, and for a match? */
bool seating_check_room(struct request *request, int bots);

/* Stages a new match, if there is room for it and its bots. This fills in the rest of `record`.
 * `seed` may be NULL. */
bool seating_open_match(struct request *request, struct match_record *record, const json_t *given,
                        const char *seed);

/* The same for what a `create` asks for, with its receipt. */
bool seating_create(struct request *request, const struct create_request *create,
                    struct match_record *record);
