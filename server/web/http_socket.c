#include "server/web/http_socket.h"

#include "common/memory.h"
#include "common/os/address.h"
#include "common/os/clock.h"
#include "server/caps.h"
#include "server/tls.h"
#include "server/web/https_handshake.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* adopt() and on_input() rely on undocumented behaviour of evhttp. */
#if LIBEVENT_VERSION_NUMBER >> 16 != 0x0201
#error "written for libevent 2.1: check adopt() and on_input() against this version"
#endif

/* A header costs more to parse than JSON of its length, and even the shortest request has a cost.
 */
enum { BYTES_PER_WORK = 128, REQUEST_BYTES = 1024, SLOW_TICK_MS = 100 };

struct http_socket {
    struct evhttp_connection *http; /* first, as the tree's key; NULL until it is adopted */
    struct http_sockets *sockets;
    struct bufferevent *buffers;
    struct event *timer; /* activated to adopt it, and later to close it at once */
    struct alarm *deadline;
    struct https_handshake *handshake;
    struct peer *peer; /* while it is transient and the limits per address apply */
    bool over_limit, was_served, is_slow;
    void (*on_closed)(void *); /* while it carries a stream */
    void *argument;
    TAILQ_ENTRY(http_socket) in_transient;
};

static int compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct evhttp_connection *));
}

static void close_in(struct http_socket *sock, int ms)
{
    alarm_set(sock->deadline, server_now(sock->sockets->server) + ms);
}

static void add_transient(struct http_socket *sock)
{
    if (sock->over_limit)
        TAILQ_INSERT_HEAD(&sock->sockets->transient, sock, in_transient);
    else
        TAILQ_INSERT_TAIL(&sock->sockets->transient, sock, in_transient);
    sock->sockets->transient_count++;
}

static void remove_transient(struct http_socket *sock)
{
    TAILQ_REMOVE(&sock->sockets->transient, sock, in_transient);
    sock->sockets->transient_count--;
}

/* evhttp parses whatever it reads, so an address that has used up its allowance of work is read
 * slowly, and written to slowly, since a short request can ask for the whole page. Each socket has
 * its own ration, which leaves room for a neighbour's moves. */
static void charge(struct http_socket *sock, size_t bytes)
{
    bool slow = !peer_may(sock->peer, ALLOW_WORK);

    if (!slow)
        peer_spend(sock->peer, ALLOW_WORK, 1 + (int)(bytes / BYTES_PER_WORK));
    if (slow != sock->is_slow)
        bufferevent_set_rate_limit(sock->buffers, slow ? sock->sockets->slow : NULL);
    sock->is_slow = slow;
}

/* Closes a socket that sends too much. evhttp buffers input without limit while it answers, and
 * while it looks for a chunk's size. A read watermark would keep us from seeing the peer close. */
static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *argument)
{
    struct http_socket *sock = argument;
    size_t most = sock->on_closed ? 0 : HTTP_HEADERS_MAX + HTTP_BODY_MAX;

    if (change->n_added > 0)
        charge(sock, change->n_added);
    if (change->n_added > 0 && evbuffer_get_length(input) > most)
        event_active(sock->timer, EV_TIMEOUT, 0);
}

static void http_socket_free(struct http_socket *sock)
{
    if (!sock->on_closed)
        remove_transient(sock);
    if (sock->http)
        tdelete(sock, &sock->sockets->by_http, compare_keys);
    https_handshake_free(sock->handshake);
    peer_release(sock->peer, HOLD_CONNECTION);
    bufferevent_set_rate_limit(sock->buffers, NULL);
    evbuffer_remove_cb(bufferevent_get_input(sock->buffers), on_input, sock);
    bufferevent_decref(sock->buffers);
    event_free(sock->timer);
    alarm_free(sock->deadline);
    free(sock);
}

static void on_http_closed(struct evhttp_connection *http, void *argument)
{
    struct http_socket *sock = argument;

    (void)http;
    if (sock->on_closed)
        sock->on_closed(sock->argument);
    http_socket_free(sock);
}

void http_socket_close(struct http_socket *sock)
{
    evhttp_connection_free(sock->http);
}

/* Closes the socket that has been idle longest, so that idle sockets cannot keep others out. */
static void make_room(struct http_sockets *sockets)
{
    struct http_socket *first = TAILQ_FIRST(&sockets->transient);

    if (sockets->transient_count > HTTP_TRANSIENT_MAX && first->http)
        http_socket_close(first);
}

/* Browsers keep several sockets open in case they need them, and many may share an address. */
static bool close_one_kept_open(struct http_sockets *sockets, const struct peer *peer)
{
    struct http_socket *sock;

    TAILQ_FOREACH (sock, &sockets->transient, in_transient) {
        if (sock->peer == peer && sock->was_served) {
            http_socket_close(sock);
            return true;
        }
    }
    return false;
}

static void count_against_address(struct http_socket *sock)
{
    const struct sockaddr *address = evhttp_connection_get_addr(sock->http);
    struct http_sockets *sockets = sock->sockets;

    if (!proxies_include(sockets->proxies, address) &&
        (sockets->server->config.limit_loopback || !address_is_loopback(address)))
        sock->peer = peer_find(&sockets->peers, address_of(address).host);
    sock->over_limit =
        !peer_has_room(sock->peer, HOLD_CONNECTION) && !close_one_kept_open(sockets, sock->peer);
    peer_hold(sock->peer, HOLD_CONNECTION);
}

/* Finds the socket's evhttp_connection. libevent 2.1 has no callback for a new connection, but
 * sets it as the argument of the bufferevent's callbacks. */
static void adopt(struct http_socket *sock)
{
    void *http = NULL;

    bufferevent_getcb(sock->buffers, NULL, NULL, NULL, &http);
    if (!http) {
        http_socket_free(sock);
        return;
    }
    sock->http = http;
    allocated(tsearch(sock, &sock->sockets->by_http, compare_keys));
    evhttp_connection_set_closecb(http, on_http_closed, sock);
    count_against_address(sock);
    if (sock->over_limit) {
        remove_transient(sock);
        add_transient(sock);
    }
    if (sock->sockets->tls)
        sock->handshake = https_handshake_start(sock->buffers, sock->peer,
                                                &sock->sockets->handshakes_rest_until, sock->timer);
    close_in(sock, sock->over_limit ? CLOSING_MS : HELLO_MS);
    make_room(sock->sockets);
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct http_socket *sock = argument;

    (void)unused, (void)what;
    if (sock->http)
        http_socket_close(sock);
    else
        adopt(sock);
}

static void on_deadline(void *sock)
{
    http_socket_close(sock);
}

/* https_handshake.c takes the place of the bufferevent's own handshake. */
static struct bufferevent *buffers_new(struct event_base *base, struct tls *tls)
{
    return allocated(tls ? bufferevent_openssl_socket_new(base, -1, tls_session_new(tls),
                                                          BUFFEREVENT_SSL_OPEN,
                                                          BEV_OPT_CLOSE_ON_FREE)
                         : bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
}

/* adopt() runs before the loop next polls its sockets, and so before any request is read. */
static struct bufferevent *on_accept(struct event_base *base, void *sockets)
{
    struct http_socket *sock = xcalloc(1, sizeof *sock);

    sock->sockets = sockets;
    sock->buffers = buffers_new(base, sock->sockets->tls);
    sock->timer = allocated(evtimer_new(base, on_timer, sock));
    sock->deadline = alarm_new(sock->sockets->server, on_deadline, sock);
    bufferevent_incref(sock->buffers);
    allocated(evbuffer_add_cb(bufferevent_get_input(sock->buffers), on_input, sock));
    add_transient(sock);
    event_active(sock->timer, EV_TIMEOUT, 0);
    return sock->buffers;
}

void http_sockets_init(struct http_sockets *sockets, struct evhttp *http,
                       const struct server *server, const struct proxies *proxies, struct tls *tls)
{
    const struct timeval tick = clock_interval(SLOW_TICK_MS);

    *sockets = (struct http_sockets){.server = server, .proxies = proxies, .tls = tls};
    sockets->slow = allocated(ev_token_bucket_cfg_new(
        HTTP_SLOW_BYTES_PER_SECOND * SLOW_TICK_MS / 1000, HTTP_SLOW_BURST,
        HTTP_SLOW_WRITE_PER_SECOND * SLOW_TICK_MS / 1000, HTTP_SLOW_WRITE_PER_SECOND, &tick));
    peers_init(&sockets->peers);
    TAILQ_INIT(&sockets->transient);
    evhttp_set_bevcb(http, on_accept, sockets);
}

void http_sockets_clear(struct http_sockets *sockets)
{
    for (struct http_socket *next = TAILQ_FIRST(&sockets->transient); next;) {
        struct http_socket *unadopted = next;
        next = TAILQ_NEXT(unadopted, in_transient);
        http_socket_free(unadopted);
    }
    peers_clear(&sockets->peers);
    ev_token_bucket_cfg_free(sockets->slow);
}

struct http_socket *http_sockets_admit(struct http_sockets *sockets, struct evhttp_request *request)
{
    struct evhttp_connection *http = evhttp_request_get_connection(request);
    struct http_socket **found = tfind(&http, &sockets->by_http, compare_keys);

    if (!found || (*found)->over_limit)
        return NULL;
    charge(*found, REQUEST_BYTES);
    if ((*found)->is_slow)
        bufferevent_decrement_read_limit((*found)->buffers, REQUEST_BYTES);
    (*found)->was_served = true;
    remove_transient(*found);
    add_transient(*found);
    close_in(*found, HTTP_IDLE_MS);
    return *found;
}

bool http_sockets_charge_sender(struct http_sockets *sockets, struct evhttp_request *request,
                                const struct sender *sender)
{
    const size_t bytes =
        REQUEST_BYTES + evbuffer_get_length(evhttp_request_get_input_buffer(request));
    struct peer *peer =
        peer_find(&sockets->peers, address_of((const struct sockaddr *)&sender->address).host);

    if (!peer_may(peer, ALLOW_WORK))
        return false;
    peer_spend(peer, ALLOW_WORK, (int)(bytes / BYTES_PER_WORK));
    return true;
}

void http_socket_begin_stream(struct http_socket *sock, void (*on_closed)(void *), void *argument)
{
    remove_transient(sock);
    peer_release(sock->peer, HOLD_CONNECTION);
    sock->peer = NULL;
    sock->on_closed = on_closed;
    sock->argument = argument;
    evtimer_del(sock->timer);
    alarm_set(sock->deadline, 0);
}

void http_socket_end_stream(struct http_socket *sock)
{
    sock->on_closed = NULL;
    add_transient(sock);
    close_in(sock, CLOSING_MS);
}
