/* One connection to a server, which looks after itself: it speaks TLS if the server does, checks
 * who that is, says hello, notices silence, connects again with back-off to the same server, and
 * takes back its seat or its watch. */
#pragma once

#include "client/net/trust.h"
#include "proto/request.h"

#include <event2/event.h>

enum link_status {
    LINK_CONNECTING, /* for the first time */
    LINK_UP,
    LINK_DOWN,   /* and trying again */
    LINK_FAILED, /* for good */
};

/* All of it is copied. */
struct link_options {
    struct address address;
    bool on_stdin; /* standard input is a connected socket; use that, and never reconnect */
    const char *name;
    const char *password; /* may be NULL */
    const char *host_key; /* may be NULL; it passes the password and any ban */
    bool bot;
    int give_up_seconds; /* of being down; 0 for never */

    const char *server_id; /* of the server that is meant, if that is known; else NULL or empty */
    enum server_owner owner;
    const char *data; /* the folder of a server of our own, whose key may change; else NULL */
    /* Tells the user of a risk that does not stop the link; if NULL, standard error does. */
    void (*warn)(void *context, const char *text);
    void *warn_context;
};

/* Called from the event loop only, never from inside a link_ function. Either may close the link.
 *
 * `message` lends everything that the server sends. A `welcome` comes on every connection. If
 * link_match() is set then, the link resumes once the handler returns, and the stream follows again
 * from its `start`, and then a `pong`; if not, the owner says what it wants, again if need be. */
struct link_handlers {
    void (*message)(void *context, json_t *message);
    void (*status)(void *context, enum link_status status, const struct why *why);
    void *context;
};

/* NULL if the name is not UTF-8 text. */
struct link *link_open(struct event_base *base, const struct link_options *options,
                       struct link_handlers handlers, struct why *why);
void link_close(struct link *link);

/* Takes over the request. False if the link is not up, and then the request is dropped. An `act`,
 * `resign`, `resume`, `watch`, `sign_in` or `enter_tournament` is sent again after a second if it
 * meets `rate_limited` or `storage_failed`. */
bool link_send(struct link *link, json_t *request);

enum link_status link_status(const struct link *link);

/* The code of the match that it sits in or watches, until that is over or left; else NULL. */
const char *link_match(const struct link *link);

/* It will not return to that match by itself. */
void link_forget_match(struct link *link);
