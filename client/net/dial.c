#include "client/net/dial.h"

#include "common/memory.h"
#include "common/os/clock.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ATTEMPT_MS = 4000 };

struct dialer {
    struct event_base *base;
    struct addrinfo *addresses;
    const struct addrinfo *trying;
    int socket;
    struct event *delay, *connecting;
    struct why tried;
    dial_done *done;
    void *context;
};

static void try_from(struct dialer *dialer, const struct addrinfo *first);

static void end_attempt(struct dialer *dialer)
{
    if (dialer->connecting)
        event_free(dialer->connecting);
    if (dialer->socket >= 0)
        close(dialer->socket);
    dialer->connecting = NULL;
    dialer->socket = -1;
}

static void note_failure(struct dialer *dialer, int error)
{
    struct address address = address_of(dialer->trying->ai_addr);

    why_set(&dialer->tried, "%s%s%s (%s)", dialer->tried.text, *dialer->tried.text ? ", " : "",
            address_text(&address).text, strerror(error));
    end_attempt(dialer);
}

static void on_connected(evutil_socket_t socket, short what, void *argument)
{
    struct dialer *dialer = argument;
    int error = ETIMEDOUT;

    if (what & EV_WRITE)
        getsockopt(socket, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    if (error) {
        note_failure(dialer, error);
        try_from(dialer, dialer->trying->ai_next);
        return;
    }
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    dialer->socket = -1;
    end_attempt(dialer);
    dialer->done(dialer->context, socket, NULL);
}

static bool begin_attempt(struct dialer *dialer)
{
    const struct addrinfo *target = dialer->trying;

    dialer->socket = socket(target->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (dialer->socket < 0 ||
        (connect(dialer->socket, target->ai_addr, target->ai_addrlen) && errno != EINPROGRESS))
        return false;
    dialer->connecting =
        allocated(event_new(dialer->base, dialer->socket, EV_WRITE, on_connected, dialer));
    event_add_ms(dialer->connecting, ATTEMPT_MS);
    return true;
}

static void try_from(struct dialer *dialer, const struct addrinfo *first)
{
    struct why why;

    for (dialer->trying = first; dialer->trying; dialer->trying = dialer->trying->ai_next) {
        if (begin_attempt(dialer))
            return;
        note_failure(dialer, errno);
    }
    why_set(&why,
            "cannot connect to %s. Check that the server is running, that the address and port are "
            "right, and that its firewall lets the port through",
            dialer->tried.text);
    dialer->done(dialer->context, -1, &why);
}

static void on_delay(evutil_socket_t unused, short what, void *argument)
{
    struct dialer *dialer = argument;

    (void)unused, (void)what;
    dialer->tried.text[0] = '\0';
    try_from(dialer, dialer->addresses);
}

struct dialer *dialer_new(struct event_base *base, const struct address *address, dial_done *done,
                          void *context, struct why *why)
{
    struct addrinfo *addresses = address_resolve(address, why);

    if (!addresses)
        return NULL;
    struct dialer *dialer = xmalloc(sizeof *dialer);
    *dialer = (struct dialer){
        .base = base, .addresses = addresses, .socket = -1, .done = done, .context = context};
    dialer->delay = allocated(evtimer_new(base, on_delay, dialer));
    return dialer;
}

void dialer_start(struct dialer *dialer, int delay_ms)
{
    end_attempt(dialer);
    event_add_ms(dialer->delay, delay_ms);
}

void dialer_free(struct dialer *dialer)
{
    if (!dialer)
        return;
    end_attempt(dialer);
    event_free(dialer->delay);
    freeaddrinfo(dialer->addresses);
    free(dialer);
}
