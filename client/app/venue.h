/* A server, and all that it takes to get in. A plain value: copy it freely. */
#pragma once

#include "common/os/address.h"
#include "common/os/secret.h"
#include "proto/discovery.h"

enum venue_kind {
    VENUE_REMOTE,
    VENUE_HOSTED,    /* this program's server for the LAN */
    VENUE_SOLO,      /* its private one */
    VENUE_TEMPORARY, /* a stand-in for that, which forgets everything */
};

struct venue {
    enum venue_kind kind;
    struct address address;
    char password[PASSWORD_MAX + 1];   /* may be empty */
    char host_key[KEY_LENGTH_MAX + 1]; /* empty unless the user is its host */

    /* Empty until a table or a lobby has been welcomed; each fills in its own copy. */
    char server_id[SERVER_ID_SIZE], server_name[NAME_SIZE];
};

/* A remote one, from HOST or HOST:PORT. */
bool venue_parse(const char *text, struct venue *venue, struct why *why);

/* Is it this program's private server, where nobody else can come? */
bool venue_is_private(const struct venue *venue);

/* Takes the password, or the host's key, from the first line of a file. */
bool venue_read_password(struct venue *venue, const char *path, struct why *why);
bool venue_read_host_key(struct venue *venue, const char *path, struct why *why);

/* Takes the server's id and name from its `welcome`. */
void venue_welcomed(struct venue *venue, const json_t *welcome);
