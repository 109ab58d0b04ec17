#include "server/tls_socket.h"

#include "common/memory.h"
#include "server/tls.h"
#include "server/tls_session.h"

#include <event2/bufferevent_ssl.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <sys/param.h>

struct tls_socket {
    struct connection *connection;
    SSL *session;
    struct event *ready;         /* to go on with the handshake, and after that with writing */
    struct bufferevent *buffers; /* NULL until the handshake is done */
    struct record_limit records;
    bool at_end; /* the peer has no more input */
};

static void drop(void *connection)
{
    connection_drop(connection);
}

static void on_ready(evutil_socket_t socket, short what, void *argument)
{
    struct tls_socket *tls = argument;

    (void)socket, (void)what;
    (tls->buffers ? connection_writable : connection_continue_handshake)(tls->connection);
}

static void wait_for(struct tls_socket *tls, short what)
{
    event_del(tls->ready);
    event_assign(tls->ready, tls->connection->server->base, SSL_get_fd(tls->session), what,
                 on_ready, tls);
    event_add(tls->ready, NULL);
}

static void on_input(struct bufferevent *buffers, void *argument)
{
    struct tls_socket *tls = argument;
    struct evbuffer *input = bufferevent_get_input(buffers);
    size_t length = evbuffer_get_length(input);

    if (length > 0)
        connection_receive(tls->connection, evbuffer_pullup(input, -1), length);
    evbuffer_drain(input, length);
    if (length == 0 && tls->at_end)
        connection_end_input(tls->connection);
}

/* The bufferevent can tell of the end before the last bytes, so that is passed on afterwards. */
static void on_end(struct bufferevent *buffers, short what, void *argument)
{
    struct tls_socket *tls = argument;

    if (!(what & BEV_EVENT_EOF) || tls->at_end) {
        connection_drop(tls->connection);
        return;
    }
    tls->at_end = true;
    bufferevent_disable(buffers, EV_READ);
    bufferevent_trigger(buffers, EV_READ, BEV_TRIG_IGNORE_WATERMARKS | BEV_TRIG_DEFER_CALLBACKS);
}

static void open_buffers(struct tls_socket *tls)
{
    tls->buffers = allocated(bufferevent_openssl_socket_new(tls->connection->server->base, -1,
                                                            tls->session, BUFFEREVENT_SSL_OPEN, 0));
    bufferevent_setcb(tls->buffers, on_input, NULL, on_end, tls);
    bufferevent_disable(tls->buffers, EV_WRITE);
    bufferevent_enable(tls->buffers, EV_READ);
}

int tls_socket_shake_hands(struct tls_socket *tls)
{
    const struct tls_step step = tls_session_step(tls->session);

    if (step.is_done)
        open_buffers(tls);
    else if (step.waits_for)
        wait_for(tls, step.waits_for);
    else
        connection_drop(tls->connection);
    return step.work;
}

/* A record that the socket did not take stays in `output`, since OpenSSL must be given the same
 * bytes again. The bufferevent has set the mode that lets them move and grow meanwhile. */
static bool write_record(struct tls_socket *tls, struct evbuffer *output)
{
    const int length = (int)MIN(evbuffer_get_length(output), SSL3_RT_MAX_PLAIN_LENGTH);

    ERR_clear_error();
    const int written = SSL_write(tls->session, evbuffer_pullup(output, length), length);

    if (written > 0)
        return evbuffer_drain(output, (size_t)written) == 0;
    if (SSL_get_error(tls->session, written) == SSL_ERROR_WANT_WRITE)
        wait_for(tls, EV_WRITE);
    else
        connection_drop(tls->connection);
    return false;
}

/* Before the handshake is done, the only output is a farewell that cannot be sent. */
void tls_socket_flush(struct tls_socket *tls, struct evbuffer *output)
{
    if (!tls->buffers)
        connection_drop(tls->connection);
    while (tls->buffers && evbuffer_get_length(output) > 0 && write_record(tls, output))
        continue;
}

void tls_socket_set_reading(struct tls_socket *tls, bool on)
{
    if (tls->buffers && !tls->at_end)
        (on ? bufferevent_enable : bufferevent_disable)(tls->buffers, EV_READ);
}

struct tls_socket *tls_socket_new(struct connection *connection, int socket)
{
    struct tls_socket *tls = xmalloc(sizeof *tls);

    *tls = (struct tls_socket){connection, tls_session_new(connection->server->tls),
                               .records = {drop, connection}};
    tls->ready = allocated(evtimer_new(connection->server->base, on_ready, tls));
    SSL_set_fd(tls->session, socket);
    tls_session_limit_records(tls->session, &tls->records);
    connection_continue_handshake(connection);
    return tls;
}

void tls_socket_free(struct tls_socket *tls, bool politely)
{
    if (tls->buffers && politely)
        SSL_shutdown(tls->session);
    ERR_clear_error();
    if (tls->buffers) {
        bufferevent_disable(tls->buffers, EV_READ | EV_WRITE);
        bufferevent_free(tls->buffers);
    }
    event_free(tls->ready);
    SSL_free(tls->session);
    free(tls);
}
