/* Plain events rather than bufferevents: output is written at once, at the end of the turn, and the
 * loop is asked about room only if that falls short. That saves two system calls a message. */
#include "server/tcp.h"

#include "common/memory.h"

#include <errno.h>
#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    READ_SIZE = 16384,
    LINGER_MS = 2000,
    LINGERING_MAX = 128,
    CHECK_MS = 5000,
    DEAD_AFTER_MS = 20000
};

struct tcp {
    struct server *server;
    TAILQ_HEAD(, stream) lingering;
    int lingering_count;
};

struct stream {
    struct tcp *tcp; /* NULL for a bot's */
    struct connection *connection;
    int socket;
    bool at_end;
    bool is_watched; /* `readable` has a timeout, for check_on_peer() */
    struct event *readable;
    struct event *later; /* room to write, or the end of lingering; made when first needed */
    TAILQ_ENTRY(stream) in_lingering;
};

static void stream_free(struct stream *stream)
{
    if (stream->tcp && !stream->connection) {
        TAILQ_REMOVE(&stream->tcp->lingering, stream, in_lingering);
        stream->tcp->lingering_count--;
    }
    event_free(stream->readable);
    if (stream->later)
        event_free(stream->later);
    close(stream->socket);
    free(stream);
}

static bool is_passing(int error)
{
    return error == EAGAIN || error == EINTR;
}

/* Keepalive rests while data is under way, and TCP_USER_TIMEOUT would take a slow reader for dead.
 * That one has acknowledged all that was sent; a dead one has not. */
static void check_on_peer(struct stream *stream)
{
    struct tcp_info info = {0};
    int queued = 0;

    getsockopt(stream->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    ioctl(stream->socket, SIOCOUTQ, &queued);
    if (info.tcpi_retransmits + info.tcpi_probes > 1 && info.tcpi_last_ack_recv >= DEAD_AFTER_MS) {
        connection_drop(stream->connection);
    } else if (queued == 0) {
        stream->is_watched = false;
        event_remove_timer(stream->readable);
    }
}

static void read_from(struct stream *stream)
{
    char bytes[READ_SIZE];
    ssize_t got = recv(stream->socket, bytes, sizeof bytes, 0);

    if (got > 0 && stream->connection)
        connection_receive(stream->connection, bytes, (size_t)got);
    if (got > 0 || (got < 0 && is_passing(errno)))
        return;
    stream->at_end = true;
    event_del(stream->readable);
    if (!stream->connection)
        stream_free(stream);
    else if (got == 0)
        connection_end_input(stream->connection);
    else
        connection_drop(stream->connection);
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    struct stream *stream = argument;

    (void)socket;
    if (what & EV_READ)
        read_from(stream);
    else if (stream->connection)
        check_on_peer(stream);
}

static void on_later(evutil_socket_t socket, short what, void *argument)
{
    struct stream *stream = argument;

    (void)socket, (void)what;
    if (stream->connection)
        connection_writable(stream->connection);
    else
        stream_free(stream);
}

static void wait_for(struct stream *stream, short what, const struct timeval *limit)
{
    if (stream->later)
        event_free(stream->later);
    stream->later = allocated(
        event_new(event_get_base(stream->readable), stream->socket, what, on_later, stream));
    event_add(stream->later, limit);
}

static void flush(void *link, struct evbuffer *output)
{
    const struct timeval interval = clock_interval(CHECK_MS);
    struct stream *stream = link;

    if (!stream->is_watched && stream->tcp && event_pending(stream->readable, EV_READ, NULL))
        stream->is_watched = event_add(stream->readable, &interval) == 0;
    if (evbuffer_get_length(output) > 0 && evbuffer_write(output, stream->socket) < 0 &&
        !is_passing(errno))
        connection_drop(stream->connection);
    else if (evbuffer_get_length(output) > 0)
        wait_for(stream, EV_WRITE, NULL);
}

static void set_reading(void *link, bool on)
{
    struct stream *stream = link;

    stream->is_watched = false;
    if (on && !stream->at_end)
        event_add(stream->readable, NULL);
    else
        event_del(stream->readable);
}

/* Closing with unread input would reset the connection, and the peer might never see our last
 * words. So input is thrown away for a moment first. */
static void release(void *link, bool politely)
{
    const struct timeval linger = clock_interval(LINGER_MS);
    struct stream *stream = link;
    struct tcp *tcp = stream->tcp;

    if (!politely || stream->at_end || !tcp || tcp->lingering_count == LINGERING_MAX) {
        stream_free(stream);
        return;
    }
    stream->connection = NULL;
    TAILQ_INSERT_TAIL(&tcp->lingering, stream, in_lingering);
    tcp->lingering_count++;
    shutdown(stream->socket, SHUT_WR);
    set_reading(stream, true);
    wait_for(stream, 0, &linger);
}

static struct connection *open_stream(struct server *server, struct tcp *tcp, int socket,
                                      const struct sockaddr *address)
{
    static const struct transport transport = {flush, set_reading, release};
    struct stream *stream = xmalloc(sizeof *stream);

    *stream = (struct stream){.tcp = tcp, .socket = socket};
    stream->readable =
        allocated(event_new(server->base, socket, EV_READ | EV_PERSIST, on_readable, stream));
    event_add(stream->readable, NULL);
    return stream->connection = connection_open(server, &transport, stream, address);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t socket,
                      struct sockaddr *address, int length, void *argument)
{
    struct tcp *tcp = argument;

    (void)listener, (void)length;
    setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){0}, sizeof(int));
    open_stream(tcp->server, tcp, socket, address);
}

struct connection *tcp_adopt(struct server *server, int socket)
{
    return open_stream(server, NULL, socket, NULL);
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
    for (struct stream *next = tcp ? TAILQ_FIRST(&tcp->lingering) : NULL; next;) {
        struct stream *stream = next;
        next = TAILQ_NEXT(stream, in_lingering);
        stream_free(stream);
    }
    free(tcp);
}
