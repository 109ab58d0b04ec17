/* Whether a link may tell its secrets to the server that has answered.
 *
 * Keys and tokens are filed by `server_id`, so they are safe once that id is known to belong to the
 * server's key. A password goes in `hello`, before the id is seen. So a server that is not known by
 * its key is first greeted without one, and its answer tells who it claims to be. */
#pragma once

#include "client/net/pins.h"
#include "common/os/secret.h"
#include "proto/discovery.h"

enum server_owner {
    OWNER_OTHER,
    OWNER_US,          /* a child of this program, so no pin counts against it */
    OWNER_US_UNPINNED, /* the same, and it is not worth a pin */
};

/* Zero it, and set the first five. */
struct trust {
    struct address address;         /* with any fingerprint that the server must have */
    char server_id[SERVER_ID_SIZE]; /* that it must have; if empty, its first welcome sets it */
    enum server_owner owner;
    bool has_password; /* or another secret that goes in `hello` */
    char *data;        /* our own server's folder, which has its present fingerprint; or NULL */

    struct address reached; /* the same host, with the game's port */
    bool port_is_reused;    /* it is on loopback, and one that the system hands out */
    struct identity seen, accepted;
    bool has_accepted;
    struct why doubt;        /* empty unless `seen` is not who was expected */
    struct secret admission; /* may be empty */
};

enum trust_verdict { TRUST_KNOWN, TRUST_UNKNOWN, TRUST_REFUSED };

/* For each connection, in this order. */

void trust_connected(struct trust *trust, int socket);

/* Would a server with no TLS be turned down here? If so, it may add advice to `why`. */
bool trust_expects_tls(const struct trust *trust, struct why *why);

/* Before anything is sent. Only a known server may get a secret in `hello`. */
enum trust_verdict trust_identity(struct trust *trust, const struct identity *identity,
                                  struct why *why);

/* The answer to `hello`, a welcome or a refusal. After true, this identity is known. */
bool trust_answer(struct trust *trust, const json_t *answer, struct why *why);

bool trust_is_encrypted(const struct trust *trust);

/* Should the user be told that others could read this connection? If so, gives the words. */
bool trust_is_exposed(const struct trust *trust, const json_t *answer, struct why *why);

/* Pins the server, if it should be. False if that could not be written. */
bool trust_remember(struct trust *trust, const json_t *welcome, struct why *why);
