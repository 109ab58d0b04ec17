/* Two callers' bytes, through loopback sockets into the web port. In the input, "@0" and "@1"
 * change the caller, "@X" hangs it up, "@H" ends its input, and "@S" is the last session's secret.
 */
#include "tests/fuzz/fuzz.h"

#include "common/memory.h"
#include "common/os/folder.h"
#include "server/connection.h"
#include "server/listener.h"
#include "server/web/web.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <unistd.h>

enum { CALLERS = 2, HUNG_UP = -1 };

static struct {
    char *folder;
    struct event_base *base;
    struct server *server;
    struct web *web;
    struct addrinfo *address;
    struct secret session;
    int callers[CALLERS];
} site;

static void close_site(void)
{
    server_close(site.server);
    web_stop(site.web);
    event_base_free(site.base);
    freeaddrinfo(site.address);
    folder_remove(site.folder);
    free(site.folder);
}

static void open_site(void)
{
    static struct web_options options = {{1, {"games.test"}}, {1, {"127.0.0.1"}}};
    struct address bound;
    struct why why;

    signal(SIGPIPE, SIG_IGN);
    site.base = allocated(event_base_new());
    site.folder = allocated(folder_make_temporary(&why));

    const struct server_config config = {site.folder, "fuzz", .max_connections = CALLERS};
    struct evconnlistener *listener =
        allocated(listener_open(site.base, &(struct address){"127.0.0.1", 0}, &bound, &why));
    site.server = allocated(server_open(site.base, &config, &why));
    require(public_url_parse("https://example.org/games", &options.public_url, &why));
    site.web = web_start(site.server, listener, &options, 0, NULL);
    site.address = allocated(address_resolve(&bound, &why));
    atexit(close_site);
}

static bool hear(int caller)
{
    static const char header[] = "Highwave-Session: ";
    char bytes[16384];
    ssize_t got = caller == HUNG_UP ? 0 : recv(caller, bytes, sizeof bytes - 1, MSG_DONTWAIT);

    if (got <= 0)
        return false;
    bytes[got] = '\0';

    const char *secret = strstr(bytes, header);
    if (secret)
        text_clean(site.session.text, sizeof site.session, secret + strlen(header));
    return true;
}

static void settle(void)
{
    for (bool heard = true; heard;) {
        event_base_loop(site.base, EVLOOP_NONBLOCK);
        heard = false;
        for (int i = 0; i < CALLERS; i++)
            heard |= hear(site.callers[i]);
    }
}

/* It hangs up with a reset, or closed sockets would soon hold every port. */
static void say(int *caller, const void *bytes, size_t length)
{
    if (*caller == HUNG_UP) {
        *caller = socket(AF_INET, SOCK_STREAM, 0);
        require(*caller >= 0);
        setsockopt(*caller, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
        setsockopt(*caller, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        /* The fuzzer's own alarm may interrupt it, and the connection is still made. */
        require(connect(*caller, site.address->ai_addr, site.address->ai_addrlen) == 0 ||
                errno == EINTR);
    }
    send(*caller, bytes, length, MSG_DONTWAIT);
    settle();
}

static void hang_up(int *caller)
{
    if (*caller != HUNG_UP)
        close(*caller);
    *caller = HUNG_UP;
    settle();
}

static int *obey(int *caller, uint8_t order)
{
    if (order == 'X')
        hang_up(caller);
    else if (order == 'H')
        shutdown(*caller, SHUT_WR);
    else if (order == 'S')
        say(caller, site.session.text, strlen(site.session.text));
    return order == '0' || order == '1' ? &site.callers[order - '0'] : caller;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int *caller = site.callers;

    if (!site.base)
        open_site();
    site.callers[0] = site.callers[1] = HUNG_UP;
    for (const uint8_t *end = data + size, *mark; data < end; data = mark + 2) {
        mark = memchr(data, '@', (size_t)(end - data));
        say(caller, data, (size_t)((mark ? mark : end) - data));
        if (!mark || mark + 1 == end)
            break;
        caller = obey(caller, mark[1]);
    }
    for (int i = 0; i < CALLERS; i++)
        hang_up(&site.callers[i]);
    /* Nothing outlives its socket: if it did, this would run into the fuzzer's time limit. */
    while (!TAILQ_EMPTY(&site.server->connections))
        settle();
    matches_free(site.server);
    return 0;
}
