/* Reading a request's headers, and answering it with the page's security headers. */
#pragma once

#include <event2/http.h>
#include <stddef.h>

/* The Content-Security-Policy that allows nothing. */
#define STRICT_POLICY                                                                   \
    "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " \
    "require-trusted-types-for 'script'"

enum { HTTP_FORBIDDEN = 403, HTTP_GONE = 410, HTTP_WRONG_TYPE = 415, HTTP_TOO_MANY = 429 };

/* Lent, or NULL if there is none. */
const char *http_header(struct evhttp_request *request, const char *name);

void reply_header(struct evhttp_request *request, const char *name, const char *value);

/* These end the request. The bytes must last for the program's life. */
void reply_bytes(struct evhttp_request *request, const char *type, const char *bytes,
                 size_t length);
void reply_text(struct evhttp_request *request, int status, const char *text);
void reply_nothing(struct evhttp_request *request, int status);

/* Sends the headers of an event stream, after which the socket closes. */
void reply_begin_stream(struct evhttp_request *request);
