/* Freeing an event loop, for every program that may have spoken TLS on it. */
#pragma once

#include <event2/event.h>

/* Everything that used the loop must be closed first. A closed TLS connection may still have
 * callbacks queued, and libevent releases it only once those have run. */
static inline void loop_free(struct event_base *base)
{
    event_base_loop(base, EVLOOP_NONBLOCK);
    event_base_free(base);
}
