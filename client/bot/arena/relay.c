#include "client/bot/arena/relay.h"

#include "common/json.h"
#include "common/memory.h"
#include "proto/frame.h"
#include "proto/request.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

enum { QUEUED_MAX = 64 << 20 };

struct end {
    struct relay *relay;
    struct bufferevent *socket; /* NULL while there is none */
    struct framer input;
};

struct relay {
    struct event_base *base;
    struct relay_handlers handlers;
    struct evconnlistener *listener;
    int server_port;
    struct end entrant, server;
};

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

static void hang_up(struct end *end)
{
    if (end->socket)
        bufferevent_free(end->socket);
    end->socket = NULL;
    framer_clear(&end->input);
}

static bool pass_on(struct end *to, const char *bytes, size_t length)
{
    if (!to->socket)
        return true;
    bufferevent_write(to->socket, bytes, length);
    bufferevent_write(to->socket, "\n", 1);
    return evbuffer_get_length(bufferevent_get_output(to->socket)) < QUEUED_MAX;
}

static void on_readable(struct bufferevent *socket, void *context)
{
    struct end *from = context;
    struct relay *relay = from->relay;
    const struct relay_handlers *handlers = &relay->handlers;
    bool is_request = from == &relay->entrant;
    enum frame_status status;
    char bytes[16384];
    struct line line;

    /* The arena must read the lines, so a client that tries TLS is told that there is none. */
    if (is_request && !framer_pending(&from->input) &&
        *evbuffer_pullup(bufferevent_get_input(socket), 1) == 0x16) {
        evbuffer_drain(bufferevent_get_input(socket), QUEUED_MAX);
        pass_on(from, "{}", 2);
        return;
    }
    for (size_t got; (got = bufferevent_read(socket, bytes, sizeof bytes)) > 0;)
        framer_feed(&from->input, bytes, got);
    while ((status = framer_peek(&from->input, &line)) != FRAME_NEED_MORE) {
        if (status == FRAME_TOO_LONG ||
            !pass_on(is_request ? &relay->server : &relay->entrant, line.bytes, line.length)) {
            hang_up(&relay->entrant);
            handlers->abused(handlers->context, "sent more than the protocol allows");
            return;
        }
        json_auto_t *message = json_read_object(line.bytes, line.length, NULL);
        framer_skip(&from->input);
        if (message)
            (is_request ? handlers->request : handlers->reply)(handlers->context, message);
    }
}

/* The other end stays open: the server's, so that the arena can still resign on it. */
static void on_event(struct bufferevent *socket, short what, void *end)
{
    (void)socket;
    if (what & (BEV_EVENT_EOF | BEV_EVENT_ERROR))
        hang_up(end);
}

static void attach(struct end *end, int socket)
{
    hang_up(end);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    end->socket =
        allocated(bufferevent_socket_new(end->relay->base, socket, BEV_OPT_CLOSE_ON_FREE));
    bufferevent_setcb(end->socket, on_readable, NULL, on_event, end);
    bufferevent_enable(end->socket, EV_READ);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t accepted,
                      struct sockaddr *peer, int peer_size, void *context)
{
    struct relay *relay = context;
    const struct sockaddr_in server = loopback(relay->server_port);

    (void)listener, (void)peer, (void)peer_size;
    attach(&relay->entrant, accepted);
    attach(&relay->server, socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    bufferevent_socket_connect(relay->server.socket, (const struct sockaddr *)&server,
                               sizeof server);
}

struct relay *relay_new(struct event_base *base, int server_port, struct relay_handlers handlers,
                        struct why *why)
{
    const struct sockaddr_in any_port = loopback(0);
    struct relay *relay = xmalloc(sizeof *relay);

    *relay = (struct relay){base, handlers, .server_port = server_port,
                            .entrant = {relay, .input.limit = CLIENT_LINE_MAX},
                            .server = {relay, .input.limit = SERVER_LINE_MAX}};
    relay->listener = evconnlistener_new_bind(base, on_accept, relay,
                                              LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, -1,
                                              (const struct sockaddr *)&any_port, sizeof any_port);
    if (relay->listener)
        return relay;
    why_set(why, "cannot listen on loopback: %s", strerror(errno));
    free(relay);
    return NULL;
}

void relay_free(struct relay *relay)
{
    if (!relay)
        return;
    hang_up(&relay->entrant);
    hang_up(&relay->server);
    evconnlistener_free(relay->listener);
    free(relay);
}

struct address relay_address(const struct relay *relay)
{
    struct sockaddr_storage address = {0};

    getsockname(evconnlistener_get_fd(relay->listener), (struct sockaddr *)&address,
                &(socklen_t){sizeof address});
    return address_of((struct sockaddr *)&address);
}

void relay_resign(struct relay *relay)
{
    json_auto_t *request = request_new(REQUEST_RESIGN);
    char resign[32];

    evconnlistener_disable(relay->listener);
    hang_up(&relay->entrant);
    pass_on(&relay->server, resign, json_dumpb(request, resign, sizeof resign, JSON_COMPACT));
}
