#include "server/web/handshake.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "server/caps.h"

#include <event2/bufferevent_ssl.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <unistd.h>

/* After a step, all handshakes rest for this many times as long as it took, within a limit. */
enum { REST_FACTOR = 2, REST_MAX_US = 20000, OVERDRAWN_WAIT_US = 100000 };

struct handshake {
    struct bufferevent *buffers;
    struct peer *peer;
    int64_t *rest_until; /* on clock_us() */
    struct event *next, *failed;
};

static void on_due(evutil_socket_t unused, short what, void *argument);

/* For the socket, or with no `what` for that time. */
static void wait_for(struct handshake *handshake, short what, int64_t us)
{
    event_assign(handshake->next, bufferevent_get_base(handshake->buffers),
                 what ? bufferevent_getfd(handshake->buffers) : -1, what, on_due, handshake);
    event_add(handshake->next, what ? NULL : &(struct timeval){.tv_usec = (int)us});
}

static void fail(struct handshake *handshake)
{
    static const char hint[] = "HTTP/1.0 400 Bad Request\r\nContent-Type: text/plain\r\n\r\n"
                               "This port needs https:// in front of its address.\n";

    if (ERR_GET_REASON(ERR_peek_error()) == SSL_R_HTTP_REQUEST)
        (void)!write(bufferevent_getfd(handshake->buffers), hint, sizeof hint - 1);
    event_active(handshake->failed, EV_TIMEOUT, 0);
}

/* A step that answers the peer is one that has done the costly arithmetic. */
static void step(struct handshake *handshake)
{
    SSL *session = bufferevent_openssl_get_ssl(handshake->buffers);
    const uint64_t written = BIO_number_written(SSL_get_wbio(session));

    ERR_clear_error();
    int outcome = SSL_get_error(session, SSL_accept(session));
    peer_spend(handshake->peer, ALLOW_WORK,
               BIO_number_written(SSL_get_wbio(session)) > written ? TLS_HANDSHAKE_WORK : 1);
    if (outcome == SSL_ERROR_NONE)
        bufferevent_enable(handshake->buffers, EV_READ);
    else if (outcome == SSL_ERROR_WANT_READ || outcome == SSL_ERROR_WANT_WRITE)
        wait_for(handshake, outcome == SSL_ERROR_WANT_READ ? EV_READ : EV_WRITE, 0);
    else
        fail(handshake);
    ERR_clear_error();
}

static void on_due(evutil_socket_t unused, short what, void *argument)
{
    struct handshake *handshake = argument;
    const int64_t began = clock_us();

    (void)unused, (void)what;
    if (!peer_may(handshake->peer, ALLOW_WORK)) {
        wait_for(handshake, 0, OVERDRAWN_WAIT_US);
    } else if (began < *handshake->rest_until) {
        wait_for(handshake, 0, *handshake->rest_until - began);
    } else {
        step(handshake);
        const int64_t ended = clock_us(), rest = REST_FACTOR * (ended - began);
        *handshake->rest_until = ended + (rest < REST_MAX_US ? rest : REST_MAX_US);
    }
}

struct handshake *handshake_start(struct bufferevent *buffers, struct peer *peer,
                                  int64_t *rest_until, struct event *failed)
{
    struct handshake *handshake = xmalloc(sizeof *handshake);

    *handshake = (struct handshake){buffers, peer, .failed = failed};
    handshake->rest_until = rest_until;
    handshake->next = allocated(evtimer_new(bufferevent_get_base(buffers), on_due, handshake));
    bufferevent_disable(buffers, EV_READ | EV_WRITE);
    wait_for(handshake, EV_READ, 0);
    return handshake;
}

void handshake_free(struct handshake *handshake)
{
    if (handshake)
        event_free(handshake->next);
    free(handshake);
}
