/* Making a TCP connection: each address of a host in turn, with a time limit. */
#pragma once

#include "common/os/address.h"

#include <event2/event.h>

/* Gets a non-blocking socket that is then its own, or -1 and what was tried. */
typedef void dial_done(void *context, int socket, const struct why *why);

/* NULL if the host's name is unknown. It is looked up here, once, which may block. */
struct dialer *dialer_new(struct event_base *base, const struct address *address, dial_done *done,
                          void *context, struct why *why);

/* `done` is called from the event loop, and may free the dialer. */
void dialer_start(struct dialer *dialer, int delay_ms);

void dialer_free(struct dialer *dialer);
