#include "server/tls_session.h"

#include "server/caps.h"

#include <event2/event.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

/* A step that answers the peer is one that has done the costly arithmetic. */
struct tls_step tls_session_step(SSL *session)
{
    const uint64_t written = BIO_number_written(SSL_get_wbio(session));

    ERR_clear_error();
    const int outcome = SSL_get_error(session, SSL_accept(session));
    const struct tls_step step = {
        .is_done = outcome == SSL_ERROR_NONE,
        .waits_for = outcome == SSL_ERROR_WANT_READ    ? EV_READ
                     : outcome == SSL_ERROR_WANT_WRITE ? EV_WRITE
                                                       : 0,
        .is_http = ERR_GET_REASON(ERR_peek_error()) == SSL_R_HTTP_REQUEST,
        .work = BIO_number_written(SSL_get_wbio(session)) > written ? TLS_HANDSHAKE_WORK : 1,
    };
    ERR_clear_error();
    return step;
}

/* Marking the session as shut down ends the read that is under way. */
static void on_record(int is_ours, int version, int kind, const void *bytes, size_t length,
                      SSL *session, void *argument)
{
    struct record_limit *limit = argument;

    (void)version;
    if (is_ours || (kind != SSL3_RT_HEADER && kind != SSL3_RT_INNER_CONTENT_TYPE) || length == 0 ||
        *(const unsigned char *)bytes == SSL3_RT_APPLICATION_DATA ||
        ++limit->count <= TLS_CONTROL_RECORDS_MAX)
        return;
    SSL_set_shutdown(session, SSL_RECEIVED_SHUTDOWN);
    limit->on_exceeded(limit->context);
}

void tls_session_limit_records(SSL *session, struct record_limit *limit)
{
    SSL_set_msg_callback(session, limit ? on_record : NULL);
    SSL_set_msg_callback_arg(session, limit);
}
