/* A listening TCP socket, for the game port and the web port. */
#pragma once

#include "common/os/address.h"

#include <event2/listener.h>

/* The host "*" means every address: IPv6 and IPv4, or IPv4 alone where IPv6 is off. Port 0 picks a
 * free one, and `bound` gets what was bound. Set a callback to begin accepting. Out of descriptors,
 * it pauses rather than spins. Free it only after the loop has ended. */
struct evconnlistener *listener_open(struct event_base *base, const struct address *address,
                                     struct address *bound, struct why *why);
