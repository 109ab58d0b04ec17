#include "server/web/session.h"

#include "common/memory.h"
#include "server/caps.h"
#include "server/connection.h"
#include "server/web/reply.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#define SESSION_HEADER "Highwave-Session"

enum { BATCH_SIZE = 16384, BURST_END_MS = 20 };

struct http_session {
    struct secret hash; /* the tree's key; a hash, so that a lookup's timing leaks nothing */
    struct http_sessions *sessions;
    struct connection *connection;
    struct http_socket *sock;      /* NULL once the peer has gone */
    struct evhttp_request *stream; /* likewise */
    struct event *heartbeat;
    bool reading, writing;
};

static int compare_hashes(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void on_written(struct evhttp_connection *http, void *argument)
{
    struct http_session *session = argument;

    (void)http;
    session->writing = false;
    connection_writable(session->connection);
}

/* One batch at a time: the rest stays with the connection, which limits it. */
static void write_batch(struct http_session *session, struct evbuffer *batch)
{
    session->writing = true;
    evhttp_send_reply_chunk_with_cb(session->stream, batch, on_written, session);
}

static void flush(void *context, struct evbuffer *output)
{
    struct http_session *session = context;

    if (!session->stream || session->writing || evbuffer_get_length(output) == 0)
        return;

    struct evbuffer *batch = allocated(evbuffer_new());
    while (evbuffer_get_length(output) > 0 && evbuffer_get_length(batch) < BATCH_SIZE) {
        ev_ssize_t end = evbuffer_search_eol(output, NULL, NULL, EVBUFFER_EOL_LF).pos;
        evbuffer_add_printf(batch, "data: ");
        evbuffer_remove_buffer(output, batch, end < 0 ? SIZE_MAX : (size_t)end + 1);
        evbuffer_add_printf(batch, "\n");
    }
    write_batch(session, batch);
    evbuffer_free(batch);
    event_add_ms(session->heartbeat, BURST_END_MS);
}

/* Sends an SSE comment, so that the page and any proxy can tell an idle stream from a dead one. One
 * also follows each burst of messages, a moment later, because WebKit can hold back a chunk until
 * the next one arrives. */
static void on_heartbeat(evutil_socket_t unused, short what, void *argument)
{
    struct http_session *session = argument;

    (void)unused, (void)what;
    event_add_ms(session->heartbeat, session->writing ? BURST_END_MS : HTTP_HEARTBEAT_MS);
    if (!session->stream || session->writing)
        return;

    struct evbuffer *comment = allocated(evbuffer_new());
    evbuffer_add_printf(comment, ":\n\n");
    write_batch(session, comment);
    evbuffer_free(comment);
}

static void set_reading(void *context, bool on)
{
    ((struct http_session *)context)->reading = on;
}

static void release(void *context, bool politely)
{
    struct http_session *session = context;

    if (session->sock) {
        http_socket_end_stream(session->sock);
        if (politely)
            evhttp_send_reply_end(session->stream);
        else
            http_socket_close(session->sock);
    }
    tdelete(session, &session->sessions->by_hash, compare_hashes);
    event_free(session->heartbeat);
    free(session);
}

static void on_closed(void *argument)
{
    struct http_session *session = argument;

    /* evhttp frees a request that still has its connection, and leaves any other to us. */
    if (!evhttp_request_get_connection(session->stream))
        evhttp_send_reply_end(session->stream);
    session->stream = NULL;
    session->sock = NULL;
    connection_drop(session->connection);
}

/* The end of a body ends its last line. */
static void receive_body(struct http_session *session, struct evhttp_request *request)
{
    struct evbuffer *body = evhttp_request_get_input_buffer(request);

    evbuffer_add(body, "\n", 1);
    connection_receive(session->connection, evbuffer_pullup(body, -1), evbuffer_get_length(body));
    evbuffer_drain(body, evbuffer_get_length(body));
}

void session_open(struct http_sessions *sessions, struct http_socket *sock,
                  const struct sender *sender, struct evhttp_request *request)
{
    static const struct transport transport = {flush, set_reading, release};
    const struct secret secret = secret_new();
    struct http_session *session = xmalloc(sizeof *session);

    *session = (struct http_session){
        .hash = secret_hash(secret.text),
        .sessions = sessions,
        .sock = sock,
        .stream = request,
        .heartbeat = allocated(evtimer_new(sessions->server->base, on_heartbeat, session)),
        .reading = true,
    };
    allocated(tsearch(session, &sessions->by_hash, compare_hashes));
    event_add_ms(session->heartbeat, HTTP_HEARTBEAT_MS);
    http_socket_begin_stream(sock, on_closed, session);
    reply_header(request, SESSION_HEADER, secret.text);
    reply_begin_stream(request);
    session->connection = (sender->is_forwarded ? connection_open_forwarded : connection_open)(
        sessions->server, &transport, session, (const struct sockaddr *)&sender->address);
    receive_body(session, request);
}

void session_post(struct http_sessions *sessions, struct evhttp_request *request)
{
    const char *secret = http_header(request, SESSION_HEADER);
    const struct secret hash = secret_hash(secret ? secret : "");
    struct http_session **found = tfind(&hash, &sessions->by_hash, compare_hashes);

    if (!found || !(*found)->stream) {
        reply_text(request, HTTP_GONE, "There is no such session; connect again.");
    } else if (!(*found)->reading) {
        reply_header(request, "Retry-After", "1");
        reply_text(request, HTTP_TOO_MANY, "Earlier requests are still waiting; send this later.");
    } else {
        receive_body(*found, request);
        reply_nothing(request, HTTP_NOCONTENT);
    }
}
