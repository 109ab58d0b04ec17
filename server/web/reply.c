#include "server/web/reply.h"

#include "common/memory.h"

#include <event2/buffer.h>

/* Each is sent unless the reply has set its own. */
static const char *const safe_headers[][2] = {
    {"Content-Security-Policy", STRICT_POLICY},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

const char *http_header(struct evhttp_request *request, const char *name)
{
    return evhttp_find_header(evhttp_request_get_input_headers(request), name);
}

void reply_header(struct evhttp_request *request, const char *name, const char *value)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), name, value);
}

static void describe(struct evhttp_request *request, const char *type)
{
    for (size_t i = 0; i < COUNT_OF(safe_headers); i++)
        if (!evhttp_find_header(evhttp_request_get_output_headers(request), safe_headers[i][0]))
            reply_header(request, safe_headers[i][0], safe_headers[i][1]);
    if (type)
        reply_header(request, "Content-Type", type);
}

/* evhttp would send a body even in answer to HEAD. */
static void finish(struct evhttp_request *request, int status, const char *type)
{
    struct evbuffer *body = evhttp_request_get_output_buffer(request);

    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD)
        evbuffer_drain(body, evbuffer_get_length(body));
    describe(request, type);
    evhttp_send_reply(request, status, NULL, NULL);
}

void reply_bytes(struct evhttp_request *request, const char *type, const char *bytes, size_t length)
{
    evbuffer_add_reference(evhttp_request_get_output_buffer(request), bytes, length, NULL, NULL);
    finish(request, HTTP_OK, type);
}

void reply_text(struct evhttp_request *request, int status, const char *text)
{
    evbuffer_add_printf(evhttp_request_get_output_buffer(request), "%s\n", text);
    finish(request, status, "text/plain; charset=utf-8");
}

void reply_nothing(struct evhttp_request *request, int status)
{
    finish(request, status, NULL);
}

void reply_begin_stream(struct evhttp_request *request)
{
    describe(request, "text/event-stream");
    reply_header(request, "Connection", "close");
    reply_header(request, "X-Accel-Buffering", "no"); /* or a proxy holds the events back */
    evhttp_send_reply_start(request, HTTP_OK, NULL);
}
