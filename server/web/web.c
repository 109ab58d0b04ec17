#include "server/web/web.h"

#include "common/memory.h"
#include "common/text.h"
#include "proto/discovery.h"
#include "server/caps.h"
#include "server/health.h"
#include "server/web/files.h"
#include "server/web/guard.h"
#include "server/web/reply.h"
#include "server/web/session.h"

#include <event2/buffer.h>
#include <stdlib.h>
#include <string.h>

#define CONNECT_PATH "/api/connect"
#define SEND_PATH "/api/send"
#define HEALTH_PATH "/health"

enum { MOVE_BYTES_MAX = 256 };

struct web {
    struct evhttp *http;
    const struct web_options *options;
    struct proxies proxies;
    struct guard guard;
    struct files *files;
    struct http_sockets sockets;
    struct http_sessions sessions;
    int game_port;
};

/* Without the public folder, which a proxy may or may not have taken off. It may be NULL. */
static const char *path_of(const struct web *web, struct evhttp_request *request)
{
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    const char *folder = web->options->public_url.folder.text;
    const size_t length = *folder ? strlen(folder) - 1 : 0; /* without its last slash */

    if (!path || strncmp(path, folder, length) != 0 ||
        text_listed(path, (const char *[]){CONNECT_PATH, SEND_PATH, NULL}))
        return path;
    return path[length] == '/' ? path + length : path[length] ? path : "/";
}

static void tell_game_port(const struct web *web, struct evhttp_request *request)
{
    reply_header(request, DISCOVERY_WEB_HEADER, text_format("%d", web->game_port).text);
}

static void route(struct web *web, struct http_socket *sock, const struct sender *sender,
                  struct evhttp_request *request)
{
    const char *path = path_of(web, request);
    bool connects = text_equal(path, CONNECT_PATH), sends = text_equal(path, SEND_PATH);
    bool wants_post = connects || sends;

    if (wants_post != (evhttp_request_get_command(request) == EVHTTP_REQ_POST)) {
        reply_header(request, "Allow", wants_post ? "POST" : "GET, HEAD");
        reply_text(request, HTTP_BADMETHOD, "That method does not go with that path.");
    } else if (!wants_post) {
        tell_game_port(web, request);
        files_serve(web->files, request, path);
    } else if (guard_admits_post(&web->guard, request)) {
        if (connects)
            session_open(&web->sessions, sock, sender, request);
        else
            session_post(&web->sessions, request);
    }
}

/* It tells nothing else, so it needs no guard. */
static void report_health(struct web *web, struct evhttp_request *request)
{
    if (health_check(web->sessions.server))
        reply_text(request, HTTP_OK, "ok");
    else
        reply_text(request, HTTP_SERVUNAVAIL, "failing");
}

/* A short POST may be a move or a player's return, which a neighbour must not hold up. */
static bool is_within_allowance(struct web *web, struct evhttp_request *request,
                                const struct sender *sender)
{
    return !sender->is_forwarded || http_sockets_charge_sender(&web->sockets, request, sender) ||
           (evhttp_request_get_command(request) == EVHTTP_REQ_POST &&
            evbuffer_get_length(evhttp_request_get_input_buffer(request)) <= MOVE_BYTES_MAX);
}

/* A trusted proxy is taken to have ended HTTPS. */
static bool lacks_required_tls(const struct web *web, struct evhttp_request *request)
{
    const struct sockaddr *peer =
        evhttp_connection_get_addr(evhttp_request_get_connection(request));

    return web->sessions.server->config.require_tls && !web->sockets.tls &&
           !address_is_loopback(peer) && !proxies_include(&web->proxies, peer);
}

/* Every request is answered before this returns: evhttp ends the whole program if more input comes
 * while an answer is still to be begun. */
static void on_request(struct evhttp_request *request, void *argument)
{
    struct web *web = argument;
    struct http_socket *sock = http_sockets_admit(&web->sockets, request);
    struct sender sender;

    if (!sock) {
        reply_header(request, "Connection", "close");
        reply_text(request, HTTP_SERVUNAVAIL,
                   "Your address has too many connections to this server.");
    } else if (text_equal(path_of(web, request), HEALTH_PATH)) {
        report_health(web, request);
    } else if (lacks_required_tls(web, request)) {
        tell_game_port(web, request); /* so that the link still works in a terminal */
        reply_text(request, HTTP_FORBIDDEN,
                   "This server takes only encrypted connections. Ask its host for an https link, "
                   "or give this one to 'highwave join'.");
    } else if (!proxies_find_sender(&web->proxies, request, &sender)) {
        reply_text(request, HTTP_BADREQUEST, "The proxy's X-Forwarded-For is not an IP address.");
    } else if (!is_within_allowance(web, request, &sender)) {
        reply_header(request, "Retry-After", "1");
        reply_text(request, HTTP_TOO_MANY, "Your address sends too much; try again in a moment.");
    } else if (guard_admits_host(&web->guard, request)) {
        route(web, sock, &sender, request);
    }
}

struct web *web_start(struct server *server, struct evconnlistener *listener,
                      const struct web_options *options, int game_port, struct tls *tls)
{
    struct web *web = xcalloc(1, sizeof *web);

    web->http = allocated(evhttp_new(server->base));
    web->sessions.server = server;
    web->game_port = game_port;
    web->files = files_new();
    web->options = options;
    proxies_init(&web->proxies, &options->trusted_proxies);
    guard_init(&web->guard, options);
    http_sockets_init(&web->sockets, web->http, server, &web->proxies, tls);
    evhttp_set_max_headers_size(web->http, HTTP_HEADERS_MAX);
    evhttp_set_max_body_size(web->http, HTTP_BODY_MAX);
    evhttp_set_allowed_methods(web->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD | EVHTTP_REQ_POST);
    evhttp_set_gencb(web->http, on_request, web);
    allocated(evhttp_bind_listener(web->http, listener));
    return web;
}

void web_stop(struct web *web)
{
    if (!web)
        return;
    evhttp_free(web->http);
    http_sockets_clear(&web->sockets);
    files_free(web->files);
    free(web);
}
