/* SIGINT, SIGTERM and SIGHUP, as events of a loop. A SIGHUP that is ignored, as under nohup, stays
 * ignored. */
#pragma once

#include <event2/event.h>

enum { STOP_SIGNALS = 3 };

struct stop_signals {
    struct event *events[STOP_SIGNALS];
};

/* The callback gets the signal's number. With none, the signal breaks the loop. The caller clears
 * the result before it frees the loop. */
struct stop_signals stop_signals_watch(struct event_base *base, event_callback_fn callback,
                                       void *context);

void stop_signals_clear(struct stop_signals *signals);
