/* What the game's port and the HTTPS port both do with an accepted socket's TLS session. */
#pragma once

#include <openssl/types.h>
#include <stdbool.h>

struct tls_step {
    bool is_done;
    short waits_for; /* EV_READ or EV_WRITE; 0 if the handshake is done or has failed */
    bool is_http;    /* it failed because the peer sent plain HTTP */
    int work;        /* in the scheduler's units */
};

/* Takes the handshake as far as the socket allows. */
struct tls_step tls_session_step(SSL *session);

struct record_limit {
    void (*on_exceeded)(void *context); /* called inside a read, so it must free nothing */
    void *context;
    int count;
};

/* Records with no data in them never reach the limits on input, so they have one of their own.
 * `limit` is lent, until this is called again with NULL. */
void tls_session_limit_records(SSL *session, struct record_limit *limit);
