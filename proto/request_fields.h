/* The fields that several requests have, for the files that write and read requests. */
#pragma once

#include "proto/request.h"

extern const char *const request_names[REQUEST_TYPES];

/* A request with the fields of a json_pack() format. */
#define PACK(type, format, ...) \
    json_pack("{ss " format "}", "type", request_names[type], __VA_ARGS__)

/* For "so*", which then leaves out a number that is not set. */
json_t *number_unless(int number, int unset);

bool read_game(const json_t *body, const struct game **game, struct why *why);
bool read_look(const json_t *body, const char **look, struct why *why);
bool read_secret(const json_t *body, const char *key, enum field_presence presence,
                 const char **secret, struct why *why);

/* The list `bots`, which is NULL if there are none. */
json_t *write_bots(const struct add_bot_request *bots, int count);
bool read_bots(const json_t *body, const struct game *game, struct add_bot_request bots[SEATS],
               int *count, struct why *why);
