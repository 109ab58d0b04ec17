#include "server/web/https_handshake.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "server/tls_session.h"

#include <event2/bufferevent_ssl.h>
#include <stdlib.h>
#include <unistd.h>

/* After a step, all handshakes rest for this many times as long as it took, within a limit. */
enum { REST_FACTOR = 2, REST_MAX_US = 20000, OVERDRAWN_WAIT_US = 100000 };

struct https_handshake {
    struct bufferevent *buffers;
    struct peer *peer;
    int64_t *rest_until; /* on clock_us() */
    struct event *next, *failed;
    struct record_limit records;
};

static void on_due(evutil_socket_t unused, short what, void *argument);

/* For the socket, or with no `what` for that time. */
static void wait_for(struct https_handshake *handshake, short what, int64_t us)
{
    event_assign(handshake->next, bufferevent_get_base(handshake->buffers),
                 what ? bufferevent_getfd(handshake->buffers) : -1, what, on_due, handshake);
    event_add(handshake->next, what ? NULL : &(struct timeval){.tv_usec = (int)us});
}

static void fail(void *failed)
{
    event_active(failed, EV_TIMEOUT, 0);
}

static void take_step(struct https_handshake *handshake)
{
    static const char hint[] = "HTTP/1.0 400 Bad Request\r\nContent-Type: text/plain\r\n\r\n"
                               "This port needs https:// in front of its address.\n";
    const struct tls_step step = tls_session_step(bufferevent_openssl_get_ssl(handshake->buffers));

    peer_spend(handshake->peer, ALLOW_WORK, step.work);
    if (step.is_http)
        (void)!write(bufferevent_getfd(handshake->buffers), hint, sizeof hint - 1);
    if (step.is_done)
        bufferevent_enable(handshake->buffers, EV_READ);
    else if (step.waits_for)
        wait_for(handshake, step.waits_for, 0);
    else
        fail(handshake->failed);
}

static void on_due(evutil_socket_t unused, short what, void *argument)
{
    struct https_handshake *handshake = argument;
    const int64_t began = clock_us();

    (void)unused, (void)what;
    if (!peer_may(handshake->peer, ALLOW_WORK)) {
        wait_for(handshake, 0, OVERDRAWN_WAIT_US);
    } else if (began < *handshake->rest_until) {
        wait_for(handshake, 0, *handshake->rest_until - began);
    } else {
        take_step(handshake);
        const int64_t ended = clock_us(), rest = REST_FACTOR * (ended - began);
        *handshake->rest_until = ended + (rest < REST_MAX_US ? rest : REST_MAX_US);
    }
}

struct https_handshake *https_handshake_start(struct bufferevent *buffers, struct peer *peer,
                                              int64_t *rest_until, struct event *failed)
{
    struct https_handshake *handshake = xmalloc(sizeof *handshake);

    *handshake =
        (struct https_handshake){buffers, peer, .failed = failed, .records = {fail, failed}};
    handshake->rest_until = rest_until;
    handshake->next = allocated(evtimer_new(bufferevent_get_base(buffers), on_due, handshake));
    tls_session_limit_records(bufferevent_openssl_get_ssl(buffers), &handshake->records);
    bufferevent_disable(buffers, EV_READ | EV_WRITE);
    wait_for(handshake, EV_READ, 0);
    return handshake;
}

void https_handshake_free(struct https_handshake *handshake)
{
    if (!handshake)
        return;
    tls_session_limit_records(bufferevent_openssl_get_ssl(handshake->buffers), NULL);
    event_free(handshake->next);
    free(handshake);
}
