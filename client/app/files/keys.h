/* The keys to the user's recorded names, one for each server and name, in a private file that
 * several clients may change at once. Names ignore the case of A to Z, as on the server. */
#pragma once

#include "client/app/server_target.h"

struct player_key {
    char text[KEY_LENGTH_MAX + 1]; /* empty for none */
};

/* The recorded players whom this computer can play as on a server, as an array of names that the
 * caller owns. The solo server's are known without its `server_id`. */
json_t *keys_names(const struct server_target *server);

/* False only if the file cannot be read. */
bool keys_find(const struct server_target *server, const char *name, struct player_key *key,
               struct why *why);

bool keys_keep(const struct server_target *server, const char *name, const char *key,
               struct why *why);
bool keys_forget(const struct server_target *server, const char *name, struct why *why);

/* Writes a name's keys, for every server, to a new private file. Gives how many, or 0. */
int keys_export(const char *name, const char *path, struct why *why);

/* Adds the keys of such a file. Gives how many, or 0. */
int keys_import(const char *path, struct why *why);
