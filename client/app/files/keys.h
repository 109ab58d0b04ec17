/* The keys to the user's recorded names, for each server and name, in a private file that several
 * clients may change at once. Names ignore the case of A to Z, as on the server.
 *
 * A name has at most one confirmed key, which the server last accepted, and any number of spares. A
 * key that a server may ever have accepted is kept as a spare: its answer may have been lost, or
 * the server may be restored from a backup. sign_in.h tries them in turn. */
#pragma once

#include "client/app/server_target.h"

enum key_status {
    KEY_CONFIRMED, /* the one that it replaces becomes a spare */
    KEY_SPARE,
    KEY_NEVER_ACCEPTED, /* it is removed */
};

/* The names that have a confirmed key on a server, or with `spares_too` any key, as an array that
 * the caller owns. The solo server's are known without its `server_id`. */
json_t *keys_names(const struct server_target *server, bool spares_too);

/* A name's keys, the confirmed one first, in an array that the caller owns. NULL if the file cannot
 * be read. */
json_t *keys_of(const struct server_target *server, const char *name, struct why *why);

bool keys_are_confirmed(const struct server_target *server, const char *name);

bool keys_mark(const struct server_target *server, const char *name, const char *key,
               enum key_status status, struct why *why);

/* All of a name's, once its owner has deleted the record. */
bool keys_forget(const struct server_target *server, const char *name, struct why *why);

/* Writes a name's keys, for every server and with its pin, to a new private file. Gives how many,
 * or 0. */
int keys_export(const char *name, const char *path, struct why *why);

/* Adds the keys of such a file. Gives how many, or 0. */
int keys_import(const char *path, struct why *why);
