#include "client/bot/arena/relay.h"

#include "client/bot/entrant/channel.h"
#include "client/bot/entrant/conduct.h"
#include "common/json.h"
#include "common/memory.h"

#include <stdlib.h>

struct relay {
    struct event_base *base;
    struct relay_handlers handlers;
    int server_port;
    struct channel *entrant, *server;
};

static void on_overflowed(void *context)
{
    struct relay *relay = context;

    relay->handlers.fault(relay->handlers.context, FAULT_OVERFLOW);
}

static void pass_on(struct relay *relay, struct channel *to, struct line line,
                    void (*handler)(void *context, const json_t *message))
{
    json_auto_t *message = json_read_object(line.bytes, line.length, NULL);

    if (!channel_send(to, line))
        on_overflowed(relay);
    else if (message)
        handler(relay->handlers.context, message);
}

static void on_request(void *context, struct line line)
{
    struct relay *relay = context;

    pass_on(relay, relay->server, line, relay->handlers.request);
}

static void on_reply(void *context, struct line line)
{
    struct relay *relay = context;

    pass_on(relay, relay->entrant, line, relay->handlers.reply);
}

/* The server's end outlives the entrant's, so that the seat is not away before it has forfeited. */
static void on_opened(void *context)
{
    struct relay *relay = context;

    channel_free(relay->server);
    relay->server =
        channel_connect(relay->base, relay->server_port,
                        (struct channel_handlers){NULL, on_reply, on_overflowed, relay});
}

struct relay *relay_new(struct event_base *base, int server_port, struct relay_handlers handlers,
                        struct why *why)
{
    struct relay *relay = xmalloc(sizeof *relay);

    *relay = (struct relay){base, handlers, server_port};
    relay->entrant = channel_listen(
        base, (struct channel_handlers){on_opened, on_request, on_overflowed, relay}, why);
    if (relay->entrant)
        return relay;
    free(relay);
    return NULL;
}

void relay_free(struct relay *relay)
{
    if (!relay)
        return;
    channel_free(relay->entrant);
    channel_free(relay->server);
    free(relay);
}

struct address relay_address(const struct relay *relay)
{
    return channel_address(relay->entrant);
}

void relay_shut_out(struct relay *relay)
{
    channel_shut(relay->entrant);
}
