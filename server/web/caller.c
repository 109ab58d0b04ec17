#include "server/web/caller.h"

#include "common/memory.h"
#include "common/os/address.h"
#include "common/os/clock.h"
#include "server/caps.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

struct caller {
    struct evhttp_connection *http; /* first, as its key; NULL until it is adopted */
    struct callers *callers;
    struct bufferevent *socket;
    struct event *due; /* to adopt it, and after that to close it */
    struct peer *peer; /* while it is spare, unless it is spared the limits */
    bool over_limit, was_served;
    void (*on_closed)(void *); /* while it carries a stream */
    void *argument;
    TAILQ_ENTRY(caller) in_spare;
};

static int compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct evhttp_connection *));
}

static void close_in(struct caller *caller, int ms)
{
    const struct timeval delay = clock_interval(ms);
    evtimer_add(caller->due, &delay);
}

static void add_spare(struct caller *caller)
{
    if (caller->over_limit)
        TAILQ_INSERT_HEAD(&caller->callers->spare, caller, in_spare);
    else
        TAILQ_INSERT_TAIL(&caller->callers->spare, caller, in_spare);
    caller->callers->spare_count++;
}

static void remove_spare(struct caller *caller)
{
    TAILQ_REMOVE(&caller->callers->spare, caller, in_spare);
    caller->callers->spare_count--;
}

/* evhttp reads on without end while it answers, and while it looks for the size of a chunk. A
 * watermark would hide the end of the input, and so a closed page. */
static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *argument)
{
    struct caller *caller = argument;
    size_t most = caller->on_closed ? 0 : HTTP_HEADERS_MAX + HTTP_BODY_MAX;

    if (change->n_added > 0 && evbuffer_get_length(input) > most)
        event_active(caller->due, EV_TIMEOUT, 0);
}

static void caller_free(struct caller *caller)
{
    if (!caller->on_closed)
        remove_spare(caller);
    if (caller->http)
        tdelete(caller, &caller->callers->by_http, compare_keys);
    peer_release(caller->peer, HOLD_CONNECTION);
    evbuffer_remove_cb(bufferevent_get_input(caller->socket), on_input, caller);
    bufferevent_decref(caller->socket);
    event_free(caller->due);
    free(caller);
}

static void on_http_closed(struct evhttp_connection *http, void *argument)
{
    struct caller *caller = argument;

    (void)http;
    if (caller->on_closed)
        caller->on_closed(caller->argument);
    caller_free(caller);
}

void caller_close(struct caller *caller)
{
    evhttp_connection_free(caller->http);
}

/* The one that has been quiet for longest goes, so sockets held open keep no newcomer out. */
static void make_room(struct callers *callers)
{
    struct caller *first = TAILQ_FIRST(&callers->spare);

    if (callers->spare_count > HTTP_SPARE_MAX && first->http)
        caller_close(first);
}

/* Browsers keep several sockets open in case they need them, and many may share an address. */
static bool close_one_kept_open(struct callers *callers, const struct peer *peer)
{
    struct caller *caller;

    TAILQ_FOREACH (caller, &callers->spare, in_spare) {
        if (caller->peer == peer && caller->was_served) {
            caller_close(caller);
            return true;
        }
    }
    return false;
}

static void count_against_address(struct caller *caller)
{
    const struct sockaddr *address = evhttp_connection_get_addr(caller->http);
    struct callers *callers = caller->callers;

    if (callers->limit_loopback || !address_is_loopback(address))
        caller->peer = peer_find(&callers->peers, address_of(address).host);
    caller->over_limit = !peer_has_room(caller->peer, HOLD_CONNECTION) &&
                         !close_one_kept_open(callers, caller->peer);
    peer_hold(caller->peer, HOLD_CONNECTION);
}

/* libevent 2.1 tells nobody of a new connection, but passes it to the callbacks of its socket. */
static void adopt(struct caller *caller)
{
    void *http = NULL;

    bufferevent_getcb(caller->socket, NULL, NULL, NULL, &http);
    if (!http) {
        caller_free(caller);
        return;
    }
    caller->http = http;
    allocated(tsearch(caller, &caller->callers->by_http, compare_keys));
    evhttp_connection_set_closecb(http, on_http_closed, caller);
    count_against_address(caller);
    if (caller->over_limit) {
        remove_spare(caller);
        add_spare(caller);
    }
    close_in(caller, caller->over_limit ? CLOSING_MS : HELLO_MS);
    make_room(caller->callers);
}

static void on_due(evutil_socket_t unused, short what, void *argument)
{
    struct caller *caller = argument;

    (void)unused, (void)what;
    if (caller->http)
        caller_close(caller);
    else
        adopt(caller);
}

/* The adoption runs before the loop next looks at its sockets, so before any request. */
static struct bufferevent *on_accept(struct event_base *base, void *callers)
{
    struct caller *caller = xcalloc(1, sizeof *caller);

    caller->callers = callers;
    caller->socket = allocated(bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
    caller->due = allocated(evtimer_new(base, on_due, caller));
    bufferevent_incref(caller->socket);
    allocated(evbuffer_add_cb(bufferevent_get_input(caller->socket), on_input, caller));
    add_spare(caller);
    event_active(caller->due, EV_TIMEOUT, 0);
    return caller->socket;
}

void callers_init(struct callers *callers, struct evhttp *http, bool limit_loopback)
{
    *callers = (struct callers){.limit_loopback = limit_loopback};
    peers_init(&callers->peers);
    TAILQ_INIT(&callers->spare);
    evhttp_set_bevcb(http, on_accept, callers);
}

void callers_clear(struct callers *callers)
{
    for (struct caller *next = TAILQ_FIRST(&callers->spare); next;) {
        struct caller *unadopted = next;
        next = TAILQ_NEXT(unadopted, in_spare);
        caller_free(unadopted);
    }
    peers_clear(&callers->peers);
}

struct caller *callers_admit(struct callers *callers, struct evhttp_request *request)
{
    struct evhttp_connection *http = evhttp_request_get_connection(request);
    struct caller **found = tfind(&http, &callers->by_http, compare_keys);

    if (!found || (*found)->over_limit)
        return NULL;
    (*found)->was_served = true;
    remove_spare(*found);
    add_spare(*found);
    close_in(*found, HTTP_IDLE_MS);
    return *found;
}

void caller_begin_stream(struct caller *caller, void (*on_closed)(void *), void *argument)
{
    remove_spare(caller);
    peer_release(caller->peer, HOLD_CONNECTION);
    caller->peer = NULL;
    caller->on_closed = on_closed;
    caller->argument = argument;
    evtimer_del(caller->due);
}

void caller_end_stream(struct caller *caller)
{
    caller->on_closed = NULL;
    add_spare(caller);
    close_in(caller, CLOSING_MS);
}
