/* The server that this program runs for the LAN, and what to tell friends about it. */
#pragma once

#include "client/app/app.h"
#include "client/app/host_options.h"
#include "common/text.h"

enum { HOST_ADDRESSES_MAX = 8 };

struct hosting {
    struct local_server child;
    struct server_target server; /* for this program's own matches and lobbies */
    json_t *options;             /* see host_options.h */

    /* Where friends can reach it, the likeliest first. There is at least one. */
    struct address addresses[HOST_ADDRESSES_MAX];
    int address_count;
    bool offline; /* this computer is on no network, so that one is its own loopback */

    struct event *death; /* a server that dies is started again, a few times */
    int restarts;
    int own_seats; /* that this program's match is playing; it keeps this up to date */
    struct why warning;
};

/* Sets app->hosting, unless that is set already. */
bool hosting_start(struct app *app, const struct server_flags *flags, struct why *why);

/* `password` is the one that it had then, and counts unless the options name a file for it. */
bool hosting_start_saved(struct app *app, const json_t *options, const char *password,
                         struct why *why);

/* app->hosting if it is that server; else NULL. */
struct hosting *hosting_of(const struct app *app, const struct server_target *server);

/* Will its matches be gone once it stops? False for NULL. */
bool hosting_is_temporary(const struct hosting *hosting);

/* Does nothing unless it is hosting. Running matches go on when the server is next started. */
void hosting_stop(struct app *app);

/* Brings `addresses` and the fingerprint up to date, after a change of network or of certificate.
 */
void hosting_find_addresses(struct hosting *hosting);

/* `code` may be NULL, for the lobby. The caller frees the command. */
char *hosting_join_command(const struct hosting *hosting, int address, const char *code);

/* Empty if --require-tls would turn a browser away there. */
struct phrase hosting_web_link(const struct hosting *hosting, const char *code);

/* The first digits of the fingerprint, and the same link with them, which a terminal enforces. */
struct phrase hosting_fingerprint(const struct hosting *hosting);
struct phrase hosting_checked_link(const struct hosting *hosting, const char *code);

struct phrase hosting_ports(const struct hosting *hosting); /* "TCP 7455 and 7456, and UDP 7455" */

/* Asks the server who else is playing, and waits for that. NULL if stopping disturbs nobody; else a
 * warning, which is lent until the next call. */
const char *hosting_cost_of_stopping(struct app *app);
