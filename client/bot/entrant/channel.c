#include "client/bot/entrant/channel.h"

#include "common/memory.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

enum { QUEUED_MAX = 64 << 20, TLS_HANDSHAKE = 0x16 };

static const char NO_TLS[] =
    "{\"type\":\"error\",\"code\":\"bad_json\",\"message\":\"this port has no TLS\"}\n";

struct channel {
    struct event_base *base;
    struct channel_handlers handlers;
    struct evconnlistener *listener;
    struct bufferevent *socket; /* NULL while there is none */
    struct framer input;
    enum { CHANNEL_OPEN, CHANNEL_UNREAD, CHANNEL_TURNED_AWAY } state;
};

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static void hang_up(struct channel *channel)
{
    if (channel->socket)
        bufferevent_free(channel->socket);
    channel->socket = NULL;
    framer_clear(&channel->input);
}

static void take_first_byte(struct channel *channel, char first)
{
    channel->state = first == TLS_HANDSHAKE ? CHANNEL_TURNED_AWAY : CHANNEL_OPEN;
    if (channel->state == CHANNEL_OPEN)
        channel->handlers.opened(channel->handlers.context);
    else
        bufferevent_write(channel->socket, NO_TLS, strlen(NO_TLS));
}

static void on_readable(struct bufferevent *socket, void *context)
{
    struct channel *channel = context;
    enum frame_status status;
    char bytes[16384];
    struct line line;

    for (size_t got; (got = bufferevent_read(socket, bytes, sizeof bytes)) > 0;) {
        if (channel->state == CHANNEL_UNREAD)
            take_first_byte(channel, *bytes);
        if (channel->state == CHANNEL_OPEN)
            framer_feed(&channel->input, bytes, got);
    }
    while ((status = framer_peek(&channel->input, &line)) == FRAME_LINE) {
        channel->handlers.line(channel->handlers.context, line);
        if (!channel->socket)
            return;
        framer_skip(&channel->input);
    }
    if (status == FRAME_TOO_LONG) {
        hang_up(channel);
        channel->handlers.overflowed(channel->handlers.context);
    }
}

static void on_event(struct bufferevent *socket, short what, void *channel)
{
    (void)socket;
    if (what & (BEV_EVENT_EOF | BEV_EVENT_ERROR))
        hang_up(channel);
}

static void attach(struct channel *channel, int socket)
{
    hang_up(channel);
    evutil_make_socket_nonblocking(socket);
    evutil_make_socket_closeonexec(socket);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    channel->socket =
        allocated(bufferevent_socket_new(channel->base, socket, BEV_OPT_CLOSE_ON_FREE));
    bufferevent_setcb(channel->socket, on_readable, NULL, on_event, channel);
    bufferevent_enable(channel->socket, EV_READ);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t accepted,
                      struct sockaddr *peer, int peer_size, void *context)
{
    struct channel *channel = context;

    (void)listener, (void)peer, (void)peer_size;
    attach(channel, accepted);
    channel->state = CHANNEL_UNREAD;
}

struct channel *channel_listen(struct event_base *base, struct channel_handlers handlers,
                               struct why *why)
{
    const struct sockaddr_in any_port = loopback(0);
    struct channel *channel = xmalloc(sizeof *channel);

    *channel = (struct channel){base, handlers, .input.limit = CLIENT_LINE_MAX};
    channel->listener = evconnlistener_new_bind(
        base, on_accept, channel, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, -1,
        (const struct sockaddr *)&any_port, sizeof any_port);
    if (channel->listener)
        return channel;
    why_set(why, "cannot listen on loopback: %s", strerror(errno));
    free(channel);
    return NULL;
}

struct address channel_address(const struct channel *channel)
{
    struct sockaddr_storage address = {0};

    getsockname(evconnlistener_get_fd(channel->listener), (struct sockaddr *)&address,
                &(socklen_t){sizeof address});
    return address_of((struct sockaddr *)&address);
}

struct channel *channel_connect(struct event_base *base, int port, struct channel_handlers handlers)
{
    const struct sockaddr_in server = loopback(port);
    struct channel *channel = xmalloc(sizeof *channel);

    *channel = (struct channel){base, handlers, .input.limit = SERVER_LINE_MAX};
    attach(channel, socket(AF_INET, SOCK_STREAM, 0));
    bufferevent_socket_connect(channel->socket, (const struct sockaddr *)&server, sizeof server);
    return channel;
}

bool channel_send(struct channel *channel, struct line line)
{
    if (!channel->socket || channel->state != CHANNEL_OPEN)
        return true;
    if (evbuffer_get_length(bufferevent_get_output(channel->socket)) >= QUEUED_MAX)
        return false;
    bufferevent_write(channel->socket, line.bytes, line.length);
    bufferevent_write(channel->socket, "\n", 1);
    return true;
}

void channel_shut(struct channel *channel)
{
    if (channel->listener)
        evconnlistener_disable(channel->listener);
    hang_up(channel);
}

void channel_free(struct channel *channel)
{
    if (!channel)
        return;
    hang_up(channel);
    if (channel->listener)
        evconnlistener_free(channel->listener);
    free(channel);
}
