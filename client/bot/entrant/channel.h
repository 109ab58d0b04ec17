/* Plain lines over loopback, to or from a program on this computer. */
#pragma once

#include "common/os/address.h"
#include "proto/frame.h"

#include <event2/event.h>

/* None may free the channel. */
struct channel_handlers {
    void (*opened)(void *context); /* for one that listens: before a new connection's first line */
    void (*line)(void *context, struct line line);
    void (*overflowed)(void *context); /* a line was too long, and it has hung up */
    void *context;
};

/* The server's end, for one connection at a time: a new one takes the place of the old. A client
 * that tries TLS is turned away as a server without TLS would, so it comes back in plain. */
struct channel *channel_listen(struct event_base *base, struct channel_handlers handlers,
                               struct why *why);
struct address channel_address(const struct channel *channel);

/* The client's end. */
struct channel *channel_connect(struct event_base *base, int port,
                                struct channel_handlers handlers);

/* Adds the newline. With no connection the line is dropped. False if too much is unread. */
bool channel_send(struct channel *channel, struct line line);

/* Hangs up, and accepts no more. */
void channel_shut(struct channel *channel);

void channel_free(struct channel *channel); /* NULL is allowed */
