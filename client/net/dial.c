#include "client/net/dial.h"

#include "client/net/lookup.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/descriptor.h"
#include "proto/discovery.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ATTEMPT_MS = 4000, WEB_REPLY_SIZE = 4096 };

struct dialer {
    struct event_base *base;
    struct address target; /* as it was given */
    struct host_lookup *lookup;
    struct lookup_result found;
    int trying, port; /* one of those found, and the port to try there */
    char *web_reply;  /* so far; NULL unless the web port is being asked */
    int socket;
    struct event *delay, *waiting;
    struct why tried;
    dial_done *done;
    void *context;
};

static void try_from(struct dialer *dialer, int first);

static void end_attempt(struct dialer *dialer)
{
    if (dialer->waiting)
        event_free(dialer->waiting);
    if (dialer->socket >= 0)
        close(dialer->socket);
    dialer->waiting = NULL;
    dialer->socket = -1;
}

static void await(struct dialer *dialer, short what, event_callback_fn callback)
{
    if (dialer->waiting)
        event_free(dialer->waiting);
    dialer->waiting = allocated(event_new(dialer->base, dialer->socket, what, callback, dialer));
    event_add_ms(dialer->waiting, ATTEMPT_MS);
}

static void note_failure(struct dialer *dialer, int error)
{
    struct address address = address_of(&dialer->found.addresses[dialer->trying].any);

    why_set(&dialer->tried, "%s%s%s (%s)", dialer->tried.text, *dialer->tried.text ? ", " : "",
            address_text(&address).text, strerror(error));
    end_attempt(dialer);
}

static void on_web_reply(evutil_socket_t socket, short what, void *argument)
{
    struct dialer *dialer = argument;
    size_t length = strlen(dialer->web_reply);
    ssize_t got = what & EV_READ
                      ? recv(socket, dialer->web_reply + length, WEB_REPLY_SIZE - 1 - length, 0)
                      : 0;

    if (got > 0 && length < strlen(dialer->web_reply)) {
        await(dialer, EV_READ, on_web_reply);
        return;
    }
    dialer->port = discovery_read_web_reply(dialer->web_reply, GAME_PORT);
    free(dialer->web_reply);
    dialer->web_reply = NULL;
    end_attempt(dialer);
    try_from(dialer, dialer->trying);
}

static void on_connected(evutil_socket_t socket, short what, void *argument)
{
    struct dialer *dialer = argument;
    int error = ETIMEDOUT;

    if (what & EV_WRITE)
        getsockopt(socket, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    if (error) {
        note_failure(dialer, error);
        try_from(dialer, dialer->trying + 1);
    } else if (dialer->web_reply) {
        send(socket, DISCOVERY_WEB_QUERY, strlen(DISCOVERY_WEB_QUERY), 0);
        await(dialer, EV_READ, on_web_reply);
    } else {
        setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        dialer->socket = -1;
        end_attempt(dialer);
        dialer->done(dialer->context, socket, NULL);
    }
}

static bool begin_attempt(struct dialer *dialer)
{
    union socket_address *to = &dialer->found.addresses[dialer->trying];
    bool v6 = to->any.sa_family == AF_INET6;

    *(v6 ? &to->v6.sin6_port : &to->v4.sin_port) = htons((uint16_t)dialer->port);
    dialer->socket = socket_open(to->any.sa_family, SOCK_STREAM);
    if (dialer->socket < 0 ||
        (connect(dialer->socket, &to->any, v6 ? sizeof to->v6 : sizeof to->v4) &&
         errno != EINPROGRESS))
        return false;
    await(dialer, EV_WRITE, on_connected);
    return true;
}

static void try_from(struct dialer *dialer, int first)
{
    struct why why;

    for (dialer->trying = first; dialer->trying < dialer->found.count; dialer->trying++) {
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

static void on_found(void *argument, const struct lookup_result *result)
{
    struct dialer *dialer = argument;

    lookup_free(dialer->lookup);
    dialer->lookup = NULL;
    if (result->count > 0)
        dialer->found = *result;
    if (dialer->found.count > 0)
        try_from(dialer, 0);
    else
        dialer->done(dialer->context, -1, &result->why);
}

static void on_delay(evutil_socket_t unused, short what, void *argument)
{
    struct dialer *dialer = argument;

    (void)unused, (void)what;
    dialer->tried.text[0] = '\0';
    dialer->port = dialer->target.port;
    dialer->web_reply = dialer->target.is_web ? xcalloc(1, WEB_REPLY_SIZE) : NULL;
    dialer->lookup = lookup_start(dialer->base, &dialer->target, on_found, dialer);
}

struct dialer *dialer_new(struct event_base *base, const struct address *address, dial_done *done,
                          void *context)
{
    struct dialer *dialer = xmalloc(sizeof *dialer);

    *dialer = (struct dialer){base, *address, .socket = -1, .done = done, .context = context};
    dialer->delay = allocated(evtimer_new(base, on_delay, dialer));
    return dialer;
}

static void cancel(struct dialer *dialer)
{
    end_attempt(dialer);
    lookup_free(dialer->lookup);
    free(dialer->web_reply);
    dialer->lookup = NULL;
    dialer->web_reply = NULL;
}

void dialer_start(struct dialer *dialer, int delay_ms)
{
    cancel(dialer);
    event_add_ms(dialer->delay, delay_ms);
}

void dialer_free(struct dialer *dialer)
{
    if (!dialer)
        return;
    cancel(dialer);
    event_free(dialer->delay);
    free(dialer);
}
