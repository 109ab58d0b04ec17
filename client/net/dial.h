/* Making a TCP connection: each address of a host in turn, with a time limit. If the address is
 * from a URL, the web port is first asked for the port to play on. */
#pragma once

#include "common/os/address.h"

#include <event2/event.h>

/* Gets a non-blocking socket that is then its own, or -1 and what was tried. */
typedef void dial_done(void *context, int socket, const struct why *why);

struct dialer *dialer_new(struct event_base *base, const struct address *address, dial_done *done,
                          void *context);

/* Looks the host up afresh, since it may have moved; if that fails, its last known addresses are
 * tried. Nothing blocks. `done` is called from the event loop, and may free the dialer. */
void dialer_start(struct dialer *dialer, int delay_ms);

void dialer_free(struct dialer *dialer);
