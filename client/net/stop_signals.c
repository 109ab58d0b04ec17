#include "client/net/stop_signals.h"

#include "common/memory.h"
#include "common/os/process.h"

#include <signal.h>

static void break_loop(evutil_socket_t number, short what, void *base)
{
    (void)number, (void)what;
    event_base_loopbreak(base);
}

struct stop_signals stop_signals_watch(struct event_base *base, event_callback_fn callback,
                                       void *context)
{
    static const int numbers[STOP_SIGNALS] = {SIGINT, SIGTERM, SIGHUP};
    struct stop_signals signals;

    if (!callback) {
        callback = break_loop;
        context = base;
    }
    for (size_t i = 0; i < STOP_SIGNALS; i++) {
        signals.events[i] = allocated(evsignal_new(base, numbers[i], callback, context));
        if (numbers[i] != SIGHUP || !process_ignores(SIGHUP))
            evsignal_add(signals.events[i], NULL);
    }
    return signals;
}

void stop_signals_clear(struct stop_signals *signals)
{
    for (size_t i = 0; i < STOP_SIGNALS; i++)
        event_free(signals->events[i]);
}
