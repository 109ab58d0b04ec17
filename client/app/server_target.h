/* A server, and all that it takes to get in. A plain value: copy it freely. */
#pragma once

#include "common/os/address.h"
#include "common/os/secret.h"
#include "proto/discovery.h"

enum server_target_kind {
    SERVER_REMOTE,
    SERVER_HOSTED,    /* this program's server for the LAN */
    SERVER_SOLO,      /* its private one */
    SERVER_TEMPORARY, /* a stand-in for that, which forgets everything */
};

struct server_target {
    enum server_target_kind kind;
    struct address address;
    char password[PASSWORD_MAX + 1];   /* may be empty */
    char host_key[KEY_LENGTH_MAX + 1]; /* empty unless the user is its host */

    /* Empty until a match or a lobby has been welcomed; each fills in its own copy. A link goes
     * only to the server with that id, if it is set. */
    char server_id[SERVER_ID_SIZE], server_name[NAME_SIZE];
    int revision;       /* of the protocol */
    int grace_seconds;  /* 0 for no limit, or if the server does not say */
    struct phrase page; /* the address of its web page, ending in a slash; or empty */
};

/* A remote one, from HOST, HOST:PORT or a link. */
bool server_target_parse(const char *text, struct server_target *server, struct why *why);

/* Its address, until it has given its name. */
struct phrase server_target_name(const struct server_target *server);

/* Is it this program's private server, where nobody else can come? */
bool server_target_is_private(const struct server_target *server);

/* Takes the password, or the host's key, from the first line of a file. */
bool server_target_read_password(struct server_target *server, const char *path, struct why *why);
bool server_target_read_host_key(struct server_target *server, const char *path, struct why *why);

/* The latter from a server's data folder. */
bool server_target_read_host_key_in(struct server_target *server, const char *data,
                                    struct why *why);

/* Fills in what the server says of itself in its `welcome`. */
void server_target_welcomed(struct server_target *server, const json_t *welcome);
