/* The requests for finding an opponent by name, and a match to show. They keep to the rules in
 * request.h. */
#pragma once

#include "proto/request.h"

/* `names` are those of games, and end with NULL; with none, the sender is no longer available. */
json_t *be_available_request_write(const char *const *names);

/* Sets a bit for each game that is named, by game_index(). */
bool be_available_request_read(const json_t *body, unsigned *game_bits, struct why *why);

json_t *list_available_request_write(bool notify);
bool list_available_request_read(const json_t *body, bool *notify, struct why *why);

/* `player` is a number from `available_players`. The match is private whatever `create` says. */
json_t *challenge_request_write(int player, struct create_request create);
bool challenge_request_read(const json_t *body, int *player, struct create_request *create,
                            struct why *why);

json_t *decline_request_write(const char *match);
bool decline_request_read(const json_t *body, const char **match, struct why *why);

/* `avoid` is the field "not", and may be NULL. */
json_t *get_featured_request_write(const char *avoid, bool notify);
bool get_featured_request_read(const json_t *body, const char **avoid, bool *notify,
                               struct why *why);
