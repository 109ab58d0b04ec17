#include "server/web/web.h"

#include "common/memory.h"
#include "common/text.h"
#include "proto/discovery.h"
#include "server/caps.h"
#include "server/web/files.h"
#include "server/web/guard.h"
#include "server/web/reply.h"
#include "server/web/session.h"

#include <stdlib.h>

struct web {
    struct evhttp *http;
    struct guard guard;
    struct files *files;
    struct http_sockets sockets;
    struct http_sessions sessions;
    int game_port;
};

static void route(struct web *web, struct http_socket *sock, struct evhttp_request *request)
{
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    bool connects = text_equal(path, "/api/connect"), sends = text_equal(path, "/api/send");
    bool wants_post = connects || sends;

    if (wants_post != (evhttp_request_get_command(request) == EVHTTP_REQ_POST)) {
        reply_header(request, "Allow", wants_post ? "POST" : "GET, HEAD");
        reply_text(request, HTTP_BADMETHOD, "That method does not go with that path.");
    } else if (!wants_post) {
        reply_header(request, DISCOVERY_WEB_HEADER, text_format("%d", web->game_port).text);
        files_serve(web->files, request, path);
    } else if (guard_admits_post(request)) {
        if (connects)
            session_open(&web->sessions, sock, request);
        else
            session_post(&web->sessions, request);
    }
}

/* Every request is answered before this returns: evhttp ends the whole program if more input comes
 * while an answer is still to be begun. */
static void on_request(struct evhttp_request *request, void *argument)
{
    struct web *web = argument;
    struct http_socket *sock = http_sockets_admit(&web->sockets, request);

    if (!sock) {
        reply_header(request, "Connection", "close");
        reply_text(request, HTTP_SERVUNAVAIL,
                   "Your address has too many connections to this server.");
    } else if (guard_admits_host(&web->guard, request)) {
        route(web, sock, request);
    }
}

struct web *web_start(struct server *server, struct evconnlistener *listener,
                      const struct word_list *names, int game_port)
{
    struct web *web = xcalloc(1, sizeof *web);

    web->http = allocated(evhttp_new(server->base));
    web->sessions.server = server;
    web->game_port = game_port;
    web->files = files_new();
    guard_init(&web->guard, names);
    http_sockets_init(&web->sockets, web->http, server);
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
