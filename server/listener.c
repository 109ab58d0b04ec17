#include "server/listener.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/descriptor.h"
#include "common/os/keepalive.h"

#include <errno.h>
#include <event2/event.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

enum { BACKLOG = 4096, REST_MS = 100 };

/* Accepted sockets inherit these. One that is not read holds little of the kernel's memory. */
static const struct {
    int level, name, value;
} options[] = {
    {SOL_SOCKET, SO_REUSEADDR, 1},
    {IPPROTO_TCP, TCP_NODELAY, 1},
    {IPPROTO_TCP, TCP_NOTSENT_LOWAT, 128 << 10},
    {IPPROTO_IPV6, IPV6_V6ONLY, 0},
};

static int bind_to(const struct addrinfo *target)
{
    int fd = socket_open(target->ai_family, SOCK_STREAM);

    if (fd < 0)
        return -1;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        setsockopt(fd, options[i].level, options[i].name, &options[i].value, sizeof(int));
    keepalive_start(fd);
    if (bind(fd, target->ai_addr, target->ai_addrlen) == 0 && listen(fd, BACKLOG) == 0)
        return fd;
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

/* Stops if the port is taken: binding it in another address family would hide the clash. */
static int bind_host(const struct address *address, bool *taken, struct why *why)
{
    struct addrinfo *targets = address_resolve(address, why);
    int fd = -1;

    for (const struct addrinfo *target = targets; target && fd < 0 && !*taken;
         target = target->ai_next) {
        fd = bind_to(target);
        *taken = fd < 0 && errno == EADDRINUSE;
        if (*taken)
            why_set(why, "port %d is in use; stop what listens there, or choose another port",
                    address->port);
        else if (fd < 0)
            why_set(why, "cannot listen on %s: %s", address_text(address).text, strerror(errno));
    }
    if (*taken)
        why_set_kind(why, WHY_PORT_TAKEN);
    if (targets)
        freeaddrinfo(targets);
    return fd;
}

static int bind_address(const struct address *address, struct why *why)
{
    bool taken = false;

    if (strcmp(address->host, "*") != 0)
        return bind_host(address, &taken, why);
    int fd = bind_host(&(struct address){"::", address->port}, &taken, why);
    return fd >= 0 || taken ? fd
                            : bind_host(&(struct address){"0.0.0.0", address->port}, &taken, why);
}

static void on_rested(evutil_socket_t unused, short what, void *listener)
{
    (void)unused, (void)what;
    evconnlistener_enable(listener);
}

/* Listeners are freed only after the loop has ended, so the timer cannot outlive this one. */
static void on_error(struct evconnlistener *listener, void *unused)
{
    const struct timeval rest = clock_interval(REST_MS);

    (void)unused;
    evconnlistener_disable(listener);
    event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, on_rested, listener, &rest);
}

struct evconnlistener *listener_open(struct event_base *base, const struct address *address,
                                     struct address *bound, struct why *why)
{
    struct sockaddr_storage own = {0};
    int fd = bind_address(address, why);

    if (fd < 0)
        return NULL;
    getsockname(fd, (struct sockaddr *)&own, &(socklen_t){sizeof own});
    *bound = address_of((struct sockaddr *)&own);

    struct evconnlistener *listener = allocated(
        evconnlistener_new(base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, 0, fd));
    evconnlistener_set_error_cb(listener, on_error);
    return listener;
}
