/* Plain events rather than bufferevents: output is written directly at the end of the pass, and we
 * wait for EV_WRITE only after a partial write. That saves two system calls per message. */
#include "server/tcp.h"

#include "common/memory.h"
#include "common/os/address.h"
#include "common/os/keepalive.h"
#include "server/tls.h"
#include "server/tls_socket.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { READ_SIZE = 16384, LINGER_MS = 2000, LINGERING_MAX = 128 };

struct tcp {
    struct server *server;
    TAILQ_HEAD(, tcp_socket) lingering;
    int lingering_count;
};

struct tcp_socket {
    struct tcp *tcp; /* NULL for the socket of the server's own bot */
    struct connection *connection;
    int fd;
    struct tls_socket *tls; /* does the reading and writing, if the first byte asked for TLS */
    bool is_unread, needs_tls;
    bool at_end;
    bool is_watched; /* `readable` has a timeout, for check_on_peer() */
    struct event *readable;
    struct event *later; /* room to write, or the end of lingering; made when first needed */
    TAILQ_ENTRY(tcp_socket) in_lingering;
};

static void socket_free(struct tcp_socket *sock)
{
    if (sock->tcp && !sock->connection) {
        TAILQ_REMOVE(&sock->tcp->lingering, sock, in_lingering);
        sock->tcp->lingering_count--;
    }
    event_free(sock->readable);
    if (sock->later)
        event_free(sock->later);
    close(sock->fd);
    free(sock);
}

static bool is_temporary(int error)
{
    return error == EAGAIN || error == EINTR;
}

static void check_on_peer(struct tcp_socket *sock)
{
    enum keepalive_verdict verdict = keepalive_check(sock->fd);

    if (verdict == KEEPALIVE_DEAD) {
        connection_drop(sock->connection);
    } else if (verdict == KEEPALIVE_DONE) {
        sock->is_watched = false;
        event_remove_timer(sock->readable);
    }
}

static void read_from(struct tcp_socket *sock)
{
    char bytes[READ_SIZE];
    ssize_t got = recv(sock->fd, bytes, sizeof bytes, 0);

    if (got > 0 && sock->connection)
        connection_receive(sock->connection, bytes, (size_t)got);
    if (got > 0 || (got < 0 && is_temporary(errno)))
        return;
    sock->at_end = true;
    event_del(sock->readable);
    if (!sock->connection)
        socket_free(sock);
    else if (got == 0)
        connection_end_input(sock->connection);
    else
        connection_drop(sock->connection);
}

static void switch_to_tls(struct tcp_socket *sock);

static void look_at_first_byte(struct tcp_socket *sock)
{
    static const char refusal[] =
        "this server takes only encrypted connections (TLS); use a newer highwave, or make your "
        "program speak TLS on this port";
    unsigned char first;
    ssize_t got = recv(sock->fd, &first, 1, MSG_PEEK);

    if (got < 0 && is_temporary(errno))
        return;
    sock->is_unread = false;
    if (got > 0 && first == TLS_FIRST_BYTE) {
        switch_to_tls(sock);
        return;
    }
    if (got > 0 && sock->needs_tls) {
        connection_send(sock->connection, message_error(ERROR_UNSUPPORTED_PROTOCOL, refusal));
        connection_close(sock->connection);
    }
    read_from(sock);
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    struct tcp_socket *sock = argument;

    (void)socket;
    if ((what & EV_READ) && sock->is_unread && sock->connection)
        look_at_first_byte(sock);
    else if (what & EV_READ)
        read_from(sock);
    else if (sock->connection)
        check_on_peer(sock);
}

static void on_later(evutil_socket_t socket, short what, void *argument)
{
    struct tcp_socket *sock = argument;

    (void)socket, (void)what;
    if (sock->connection)
        connection_writable(sock->connection);
    else
        socket_free(sock);
}

static void wait_for(struct tcp_socket *sock, short what, const struct timeval *limit)
{
    if (sock->later)
        event_free(sock->later);
    sock->later =
        allocated(event_new(event_get_base(sock->readable), sock->fd, what, on_later, sock));
    event_add(sock->later, limit);
}

static void flush(void *context, struct evbuffer *output)
{
    struct tcp_socket *sock = context;

    if (!sock->is_watched && sock->tcp && event_pending(sock->readable, EV_READ, NULL))
        sock->is_watched = event_add_ms(sock->readable, KEEPALIVE_CHECK_MS) == 0;
    if (evbuffer_get_length(output) > 0 && evbuffer_write(output, sock->fd) < 0 &&
        !is_temporary(errno))
        connection_drop(sock->connection);
    else if (evbuffer_get_length(output) > 0)
        wait_for(sock, EV_WRITE, NULL);
}

static void set_reading(void *context, bool on)
{
    struct tcp_socket *sock = context;

    sock->is_watched = false;
    if (on && !sock->at_end)
        event_add(sock->readable, NULL);
    else
        event_del(sock->readable);
}

/* Closing with unread input would reset the connection, and the peer might never see our last
 * message. So the socket lingers for LINGER_MS, and its input is discarded. */
static void release(void *context, bool politely)
{
    const struct timeval linger = clock_interval(LINGER_MS);
    struct tcp_socket *sock = context;
    struct tcp *tcp = sock->tcp;

    if (!politely || sock->at_end || !tcp || tcp->lingering_count == LINGERING_MAX) {
        socket_free(sock);
        return;
    }
    sock->connection = NULL;
    TAILQ_INSERT_TAIL(&tcp->lingering, sock, in_lingering);
    tcp->lingering_count++;
    shutdown(sock->fd, SHUT_WR);
    set_reading(sock, true);
    wait_for(sock, 0, &linger);
}

static const struct transport transport = {flush, set_reading, release};

static void flush_tls(void *context, struct evbuffer *output)
{
    struct tcp_socket *sock = context;

    if (!sock->is_watched)
        sock->is_watched = event_add_ms(sock->readable, KEEPALIVE_CHECK_MS) == 0;
    tls_socket_flush(sock->tls, output);
}

static void set_reading_tls(void *context, bool on)
{
    tls_socket_set_reading(((struct tcp_socket *)context)->tls, on);
}

static int shake_hands(void *context)
{
    return tls_socket_shake_hands(((struct tcp_socket *)context)->tls);
}

/* `readable` reads nothing under TLS, and only runs check_on_peer(). */
static void assign_readable(struct tcp_socket *sock, short what)
{
    event_del(sock->readable);
    event_assign(sock->readable, event_get_base(sock->readable), what ? sock->fd : -1,
                 (short)(what | EV_PERSIST), on_readable, sock);
    sock->is_watched = false;
}

static void release_tls(void *context, bool politely)
{
    struct tcp_socket *sock = context;

    tls_socket_free(sock->tls, politely);
    assign_readable(sock, EV_READ);
    release(sock, politely);
}

static void switch_to_tls(struct tcp_socket *sock)
{
    static const struct transport tls = {flush_tls, set_reading_tls, release_tls, shake_hands};

    assign_readable(sock, 0);
    sock->connection->transport = &tls;
    sock->tls = tls_socket_new(sock->connection, sock->fd);
}

static struct tcp_socket *socket_new(struct server *server, struct tcp *tcp, int socket)
{
    struct tcp_socket *sock = xmalloc(sizeof *sock);

    *sock = (struct tcp_socket){.tcp = tcp, .fd = socket};
    sock->readable =
        allocated(event_new(server->base, socket, EV_READ | EV_PERSIST, on_readable, sock));
    event_add(sock->readable, NULL);
    return sock;
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t socket,
                      struct sockaddr *address, int length, void *argument)
{
    struct tcp *tcp = argument;
    struct tcp_socket *sock = socket_new(tcp->server, tcp, socket);

    (void)listener, (void)length;
    keepalive_spare_slow_reader(socket);
    sock->needs_tls = tcp->server->config.require_tls && !address_is_loopback(address);
    sock->connection = connection_open(tcp->server, &transport, sock, address);
    /* One over a limit is refused in plain text, which costs no handshake. */
    sock->is_unread = sock->connection->state == CONNECTION_NEW;
}

struct connection *tcp_adopt_own_bot(struct server *server, int socket)
{
    struct tcp_socket *sock = socket_new(server, NULL, socket);

    return sock->connection = connection_open_own_bot(server, &transport, sock);
}

struct tcp *tcp_start(struct server *server, struct evconnlistener *listener)
{
    struct tcp *tcp = xcalloc(1, sizeof *tcp);

    tcp->server = server;
    TAILQ_INIT(&tcp->lingering);
    evconnlistener_set_cb(listener, on_accept, tcp);
    return tcp;
}

void tcp_stop(struct tcp *tcp)
{
    for (struct tcp_socket *next = tcp ? TAILQ_FIRST(&tcp->lingering) : NULL; next;) {
        struct tcp_socket *sock = next;
        next = TAILQ_NEXT(sock, in_lingering);
        socket_free(sock);
    }
    free(tcp);
}
