#include "server/tls_socket.h"

#include "common/memory.h"
#include "server/caps.h"
#include "server/tls.h"

#include <event2/bufferevent_ssl.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>

enum { WRITE_SIZE = 32 << 10 };

struct tls_socket {
    struct connection *connection;
    SSL *session;
    struct event *handshake;    /* waits for the socket; NULL once there is a stream */
    struct bufferevent *stream; /* NULL until the handshake is done */
    int control_records;
    bool has_more, at_end; /* the connection has more output; the peer has no more input */
};

/* Records with no data in them never reach the limits on input, so they have one of their own.
 * Marking the session as shut down ends the read that is under way. */
static void on_record(int is_ours, int version, int kind, const void *bytes, size_t length,
                      SSL *session, void *argument)
{
    struct tls_socket *tls = argument;

    (void)version;
    if (is_ours || (kind != SSL3_RT_HEADER && kind != SSL3_RT_INNER_CONTENT_TYPE) || length == 0 ||
        *(const unsigned char *)bytes == SSL3_RT_APPLICATION_DATA ||
        ++tls->control_records <= TLS_CONTROL_RECORDS_MAX)
        return;
    SSL_set_shutdown(session, SSL_RECEIVED_SHUTDOWN);
    connection_drop(tls->connection);
}

static void on_handshake_ready(evutil_socket_t socket, short what, void *argument)
{
    (void)socket, (void)what;
    connection_continue_handshake(((struct tls_socket *)argument)->connection);
}

static void wait_for(struct tls_socket *tls, int socket, short what)
{
    event_assign(tls->handshake, tls->connection->server->base, socket, what, on_handshake_ready,
                 tls);
    event_add(tls->handshake, NULL);
}

static void on_input(struct bufferevent *stream, void *argument)
{
    struct tls_socket *tls = argument;
    struct evbuffer *input = bufferevent_get_input(stream);
    size_t length = evbuffer_get_length(input);

    if (length > 0)
        connection_receive(tls->connection, evbuffer_pullup(input, -1), length);
    evbuffer_drain(input, length);
    if (length == 0 && tls->at_end)
        connection_end_input(tls->connection);
}

static void on_written(struct bufferevent *stream, void *argument)
{
    struct tls_socket *tls = argument;

    (void)stream;
    if (tls->has_more)
        connection_writable(tls->connection);
}

/* At the end of input the bufferevent stops writing too, but the peer may still be reading. It
 * can also tell of the end before the last bytes, so that is passed on afterwards. */
static void on_end(struct bufferevent *stream, short what, void *argument)
{
    struct tls_socket *tls = argument;

    if (!(what & BEV_EVENT_EOF) || tls->at_end) {
        connection_drop(tls->connection);
        return;
    }
    tls->at_end = true;
    bufferevent_disable(stream, EV_READ);
    bufferevent_enable(stream, EV_WRITE);
    bufferevent_trigger(stream, EV_READ, BEV_TRIG_IGNORE_WATERMARKS | BEV_TRIG_DEFER_CALLBACKS);
}

static void open_stream(struct tls_socket *tls)
{
    event_free(tls->handshake);
    tls->handshake = NULL;
    tls->stream = allocated(bufferevent_openssl_socket_new(tls->connection->server->base, -1,
                                                           tls->session, BUFFEREVENT_SSL_OPEN, 0));
    bufferevent_setcb(tls->stream, on_input, on_written, on_end, tls);
    bufferevent_enable(tls->stream, EV_READ | EV_WRITE);
}

/* A step that answers the peer is one that has done the costly arithmetic. */
int tls_socket_shake_hands(struct tls_socket *tls)
{
    uint64_t written = BIO_number_written(SSL_get_wbio(tls->session));

    ERR_clear_error();
    int outcome = SSL_get_error(tls->session, SSL_accept(tls->session));
    if (outcome == SSL_ERROR_NONE)
        open_stream(tls);
    else if (outcome == SSL_ERROR_WANT_READ || outcome == SSL_ERROR_WANT_WRITE)
        wait_for(tls, SSL_get_fd(tls->session),
                 outcome == SSL_ERROR_WANT_READ ? EV_READ : EV_WRITE);
    else
        connection_drop(tls->connection);
    ERR_clear_error();
    return BIO_number_written(SSL_get_wbio(tls->session)) > written ? TLS_HANDSHAKE_WORK : 1;
}

/* Before the handshake is done, the only output is a farewell that cannot be sent. */
void tls_socket_flush(struct tls_socket *tls, struct evbuffer *output)
{
    if (!tls->stream) {
        connection_drop(tls->connection);
        return;
    }
    struct evbuffer *unsent = bufferevent_get_output(tls->stream);
    if (evbuffer_get_length(unsent) == 0)
        evbuffer_remove_buffer(output, unsent, WRITE_SIZE);
    tls->has_more = evbuffer_get_length(output) > 0;
}

void tls_socket_set_reading(struct tls_socket *tls, bool on)
{
    if (tls->stream && !tls->at_end)
        (on ? bufferevent_enable : bufferevent_disable)(tls->stream, EV_READ);
}

struct tls_socket *tls_socket_new(struct connection *connection, int socket)
{
    struct tls_socket *tls = xmalloc(sizeof *tls);

    *tls = (struct tls_socket){connection, tls_session_new(connection->server->tls)};
    tls->handshake = allocated(evtimer_new(connection->server->base, on_handshake_ready, tls));
    SSL_set_fd(tls->session, socket);
    SSL_set_msg_callback(tls->session, on_record);
    SSL_set_msg_callback_arg(tls->session, tls);
    connection_continue_handshake(connection);
    return tls;
}

static void say_goodbye(struct tls_socket *tls)
{
    struct evbuffer *unsent = bufferevent_get_output(tls->stream);
    int length = (int)evbuffer_get_length(unsent);

    if (length == 0 || SSL_write(tls->session, evbuffer_pullup(unsent, -1), length) == length)
        SSL_shutdown(tls->session);
    ERR_clear_error();
}

void tls_socket_free(struct tls_socket *tls, bool politely)
{
    if (tls->stream && politely)
        say_goodbye(tls);
    if (tls->stream) {
        bufferevent_disable(tls->stream, EV_READ | EV_WRITE);
        bufferevent_free(tls->stream);
    } else {
        event_free(tls->handshake);
    }
    SSL_free(tls->session);
    free(tls);
}
