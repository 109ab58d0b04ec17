#include "server/service.h"

#include "common/memory.h"
#include "common/os/file.h"
#include "common/os/loop.h"
#include "proto/serving_file.h"
#include "server/beacon.h"
#include "server/bot_process.h"
#include "server/caps.h"
#include "server/listener.h"
#include "server/log.h"
#include "server/tcp.h"
#include "server/tls.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SPARE_DESCRIPTORS = 24, CHILD_LOG_MAX = 1 << 20 };

struct web_port {
    struct evconnlistener *listener; /* NULL if it was not asked for */
    struct address bound;
    struct web *web;
};

struct service {
    struct event_base *base;
    struct evconnlistener *listener;
    struct address bound;
    struct server *server;
    struct tls *tls;
    struct tcp *tcp;
    struct web_port web_ports[WEB_PORTS];
    struct beacon *beacon;
    struct event *stops[4], *reload;
    int child_log;
};

/* The plain web port, for links; none if --require-tls would refuse whoever follows one. */
static struct address advertised_http(const struct service *service)
{
    const struct address *bound = &service->web_ports[PORT_HTTP].bound;

    return service->server->config.require_tls && !address_is_loopback_host(bound->host)
               ? (struct address){0}
               : *bound;
}

static void write_serving_file(const struct service *service, struct why *why)
{
    struct serving serving = {service->bound, advertised_http(service)};

    fingerprint_parse(tls_fingerprint(service->tls), &serving.listen.fingerprint, NULL);
    serving_file_write(service->server->config.data, &serving, why);
}

static void on_stop(evutil_socket_t unused, short what, void *base)
{
    (void)unused, (void)what;
    event_base_loopbreak(base);
}

static void on_parent_input(evutil_socket_t input, short what, void *base)
{
    char ignored[256];

    if (read(input, ignored, sizeof ignored) <= 0)
        on_stop(input, what, base);
}

static void watch_for_stop(struct service *service, bool has_parent)
{
    struct event_base *base = service->base;

    signal(SIGCHLD, SIG_IGN); /* so that bots that exit leave no zombies */
    service->stops[0] = evsignal_new(base, SIGINT, on_stop, base);
    service->stops[1] = evsignal_new(base, SIGTERM, on_stop, base);
    if (has_parent)
        service->stops[2] =
            event_new(base, STDIN_FILENO, EV_READ | EV_PERSIST, on_parent_input, base);
    for (struct event **stop = service->stops; *stop; stop++)
        event_add(*stop, NULL);
}

static void on_reload(evutil_socket_t unused, short what, void *argument)
{
    const struct service *service = argument;
    struct why why;

    (void)unused, (void)what;
    bool is_read = tls_reload(service->tls, &why);
    write_serving_file(service, NULL);
    if (is_read)
        server_log("read the certificate again; its fingerprint is %s",
                   tls_fingerprint(service->tls));
    else
        server_log("keeping the old certificate: %s", why.text);
}

static bool has_terminal(void)
{
    int terminal = open("/dev/tty", O_RDONLY | O_NOCTTY | O_CLOEXEC);

    return terminal >= 0 && close(terminal) == 0;
}

/* With no files to read again, SIGHUP keeps its usual meaning in a terminal. Elsewhere it can only
 * be a service manager's reload, which must not stop the server. */
static bool start_tls(struct service *service, const struct service_options *options,
                      struct why *why)
{
    service->tls = tls_open(service->server->store, options->tls_cert, options->tls_key, why);
    if (!service->tls)
        return false;
    service->server->tls = service->tls;
    if (options->config.password)
        service->server->admission = tls_derive_secret(service->tls, options->config.password);
    if (tls_is_from_files(service->tls)) {
        service->reload = allocated(evsignal_new(service->base, SIGHUP, on_reload, service));
        event_add(service->reload, NULL);
    } else if (!has_terminal()) {
        signal(SIGHUP, SIG_IGN);
    }
    return true;
}

/* Raises the limit on open files as far as allowed, and returns how many connections fit. */
static int affordable_connections(int wanted, int spare)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return wanted;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_max >= (rlim_t)wanted + spare)
        return wanted;
    return limit.rlim_max > (rlim_t)spare + 2 ? (int)limit.rlim_max - spare : 2;
}

static int open_child_log(const char *path)
{
    struct stat status;
    bool too_long = stat(path, &status) == 0 && status.st_size > CHILD_LOG_MAX;
    int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (too_long ? O_TRUNC : 0);
    int log = open(path, flags, FILE_PRIVATE);

    return log >= 0 ? log : open("/dev/null", O_WRONLY | O_CLOEXEC);
}

static bool open_ports(struct service *service, const struct service_options *options,
                       struct why *why)
{
    if (!(service->listener = listener_open(service->base, &options->listen, &service->bound, why)))
        return false;
    for (int i = 0; i < WEB_PORTS; i++) {
        struct web_port *port = &service->web_ports[i];
        if (*options->web_ports[i].host &&
            !(port->listener =
                  listener_open(service->base, &options->web_ports[i], &port->bound, why)))
            return false;
    }
    return true;
}

/* The ports come first, so that a clash leaves the data folder untouched. */
static bool start(struct service *service, const struct service_options *options, struct why *why)
{
    struct server_config config = options->config;
    int spare = SPARE_DESCRIPTORS;

    for (int i = 0; i < WEB_PORTS; i++)
        spare += *options->web_ports[i].host ? HTTP_TRANSIENT_MAX : 0;
    config.lacks_bot = !bot_process_is_installed();
    config.max_connections = affordable_connections(config.max_connections, spare);
    if (!open_ports(service, options, why) ||
        !(service->server = server_open(service->base, &config, why)) ||
        !start_tls(service, options, why))
        return false;
    service->tcp = tcp_start(service->server, service->listener);
    service->server->web_port = advertised_http(service).port;
    for (int i = 0; i < WEB_PORTS; i++) {
        struct web_port *port = &service->web_ports[i];
        if (port->listener)
            port->web = web_start(service->server, port->listener, &options->web,
                                  service->bound.port, i == PORT_HTTPS ? service->tls : NULL);
    }
    return true;
}

static void announce(struct service *service, const struct service_options *options)
{
    const struct server *server = service->server;
    struct why no_beacon = {""}, no_file = {""};

    write_serving_file(service, &no_file);
    if (options->discovery)
        service->beacon = beacon_start(service->server, &service->bound, &no_beacon);
    printf("listening on %s\n", address_text(&service->bound).text);
    for (int i = 0; i < WEB_PORTS; i++)
        if (service->web_ports[i].web)
            printf("web on %s://%s/\n", i == PORT_HTTPS ? "https" : "http",
                   address_text(&service->web_ports[i].bound).text);
    printf("fingerprint %s\n", tls_fingerprint(service->tls));
    if (options->child_log)
        printf("host key %s\n", server->host_key);
    fflush(stdout);
    if (options->child_log) { /* this closes the pipes, which the parent reads to their end */
        dup2(service->child_log, STDOUT_FILENO);
        dup2(service->child_log, STDERR_FILENO);
    }
    server_log("serving from %s; matches resumed: %d", server->config.data, server->match_count);
    if (server->config.max_connections < options->config.max_connections)
        server_log("the limit on open files leaves room for only %d connections",
                   server->config.max_connections);
    if (*no_beacon.text)
        server_log("%s", no_beacon.text);
    if (*no_file.text)
        server_log("highwave admin will need --server: %s", no_file.text);
}

static void stop(struct service *service)
{
    beacon_stop(service->beacon);
    server_close(service->server);
    tcp_stop(service->tcp);
    for (struct web_port *port = service->web_ports; port < service->web_ports + WEB_PORTS;
         port++) {
        if (port->listener && !port->web)
            evconnlistener_free(port->listener);
        web_stop(port->web);
    }
    if (service->listener)
        evconnlistener_free(service->listener);
    for (struct event **event = service->stops; *event; event++)
        event_free(*event);
    if (service->reload)
        event_free(service->reload);
    loop_free(service->base);
    tls_close(service->tls);
}

bool service_run(const struct service_options *options, struct why *why)
{
    struct service service = {.base = allocated(event_base_new())};

    event_base_priority_init(service.base, EVENT_PRIORITIES);
    if (options->child_log)
        server_log_to(service.child_log = open_child_log(options->child_log));
    watch_for_stop(&service, options->child_log);
    bool started = start(&service, options, why);
    if (started) {
        announce(&service, options);
        event_base_dispatch(service.base);
        serving_file_remove(options->config.data);
        server_log("stopping; matches kept for the next start: %d", service.server->match_count);
    }
    stop(&service);
    return started;
}
