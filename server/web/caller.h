/* The sockets of the web port, and the limits on them that evhttp lacks: how many there are, how
 * long one may take over a request, and how much it may send ahead. A caller is one socket. It is
 * "spare" unless it carries a session's stream, which counts as a connection of the server. */
#pragma once

#include "server/peer.h"

#include <event2/http.h>

struct caller;

struct callers {
    bool limit_loopback;
    struct peers peers; /* apart from the server's, so they count only spare callers */
    void *by_http;
    TAILQ_HEAD(, caller) spare; /* the first to be closed comes first */
    int spare_count;
};

/* Watches every socket that `http` accepts from now on. */
void callers_init(struct callers *callers, struct evhttp *http, bool limit_loopback);

/* After evhttp_free(). */
void callers_clear(struct callers *callers);

/* Who sent this request, and may now take its time over the next; or NULL if it is over a limit. */
struct caller *callers_admit(struct callers *callers, struct evhttp_request *request);

/* From now on it has no deadline, and may send nothing. `on_closed` is its last word. */
void caller_begin_stream(struct caller *caller, void (*on_closed)(void *), void *argument);

/* It has a moment to read what is left. There is no more `on_closed`. */
void caller_end_stream(struct caller *caller);

/* Frees it and its request at once. */
void caller_close(struct caller *caller);
