/* A server with no TLS answers at once, because every ClientHello holds a newline: 10 is the number
 * of the extension that lists the groups. */
#include "client/net/handshake.h"

#include "common/json.h"
#include "common/memory.h"
#include "common/os/address.h"
#include "proto/message.h"

#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct handshake {
    const char *host;
    SSL *session; /* NULL once the stream has it, and the socket */
    struct event *ready;
    handshake_done *done;
    void *context;
};

static SSL_CTX *shared_context(void)
{
    static SSL_CTX *context;

    if (!context) {
        context = allocated(SSL_CTX_new(TLS_client_method()));
        SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
        /* The first is the server's choice, which saves a round trip. */
        SSL_CTX_set1_groups_list(context, "X25519:P-256:P-384");
        SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
    }
    return context;
}

/* The system's certificates take 50 ms to read, so that waits for one that names the host. */
static bool is_certified(SSL *session, X509 *certificate, const char *host)
{
    static bool has_roots;

    if ((address_is_numeric(host) ? X509_check_ip_asc(certificate, host, 0)
                                  : X509_check_host(certificate, host, 0, 0, NULL)) != 1)
        return false;
    has_roots = has_roots || SSL_CTX_set_default_verify_paths(shared_context());

    X509_STORE_CTX *check = allocated(X509_STORE_CTX_new());
    bool ok = X509_STORE_CTX_init(check, SSL_CTX_get_cert_store(shared_context()), certificate,
                                  SSL_get_peer_cert_chain(session)) &&
              X509_STORE_CTX_set_default(check, "ssl_server") && X509_verify_cert(check) == 1;
    X509_STORE_CTX_free(check);
    return ok;
}

static struct handshake_result success(struct handshake *handshake)
{
    struct handshake_result result = {HANDSHAKE_DONE};
    X509 *certificate = SSL_get0_peer_certificate(handshake->session);
    unsigned char *der = NULL;
    int length = certificate ? i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &der) : 0;

    if (length <= 0)
        return (struct handshake_result){HANDSHAKE_FAILED, .why = {"the server showed no key"}};
    result.identity.fingerprint = fingerprint_of(der, (size_t)length);
    result.identity.is_certified = is_certified(handshake->session, certificate, handshake->host);
    OPENSSL_free(der);
    /* Unless callbacks are deferred, the end can be told before the last bytes. */
    result.stream = allocated(bufferevent_openssl_socket_new(
        event_get_base(handshake->ready), -1, handshake->session, BUFFEREVENT_SSL_OPEN,
        BEV_OPT_CLOSE_ON_FREE | BEV_OPT_DEFER_CALLBACKS));
    handshake->session = NULL;
    return result;
}

/* A full server says so in plain text, whether or not it has TLS. */
static bool reply_is_tls(int socket, struct handshake_result *result)
{
    char reply[512];
    ssize_t got = recv(socket, reply, sizeof reply, MSG_PEEK);

    if (got > 0 && (*reply == SSL3_RT_HANDSHAKE || *reply == SSL3_RT_ALERT))
        return true;
    const char *end = got > 0 ? memchr(reply, '\n', (size_t)got) : NULL;
    json_auto_t *message = end ? json_read_object(reply, (size_t)(end - reply), NULL) : NULL;
    bool is_full = message_is_error(message, ERROR_SERVER_FULL);
    result->outcome = is_full ? HANDSHAKE_FAILED : got > 0 ? HANDSHAKE_NO_TLS : HANDSHAKE_CLOSED;
    why_set(&result->why, "%s",
            is_full ? message_cause(message) : "the server closed the connection");
    return false;
}

static void on_ready(evutil_socket_t socket, short what, void *argument)
{
    struct handshake *handshake = argument;
    struct handshake_result result = {HANDSHAKE_FAILED};
    bool is_first_reply = what == EV_READ && SSL_get_rfd(handshake->session) != socket;

    if (is_first_reply && !reply_is_tls(socket, &result)) {
        handshake->done(handshake->context, &result);
        return;
    }
    if (is_first_reply)
        SSL_set_rfd(handshake->session, socket);
    ERR_clear_error();
    int status = SSL_get_error(handshake->session, SSL_connect(handshake->session));
    const char *cause = ERR_reason_error_string(ERR_peek_error());
    if (status == SSL_ERROR_WANT_READ || status == SSL_ERROR_WANT_WRITE) {
        event_assign(handshake->ready, event_get_base(handshake->ready), socket,
                     status == SSL_ERROR_WANT_READ ? EV_READ : EV_WRITE, on_ready, handshake);
        event_add(handshake->ready, NULL);
        return;
    }
    if (status == SSL_ERROR_NONE)
        result = success(handshake);
    else
        why_set(&result.why, "the TLS handshake failed: %s",
                cause ? cause : "the server closed the connection");
    ERR_clear_error();
    handshake->done(handshake->context, &result);
}

/* OpenSSL reads from an empty buffer until the reply is known to be TLS. */
struct handshake *handshake_start(struct event_base *base, int socket, const char *host,
                                  handshake_done *done, void *context)
{
    struct handshake *handshake = xmalloc(sizeof *handshake);

    *handshake = (struct handshake){host, allocated(SSL_new(shared_context())), .done = done,
                                    .context = context};
    SSL_set0_rbio(handshake->session, allocated(BIO_new(BIO_s_mem())));
    SSL_set_wfd(handshake->session, socket);
    if (!address_is_numeric(host))
        SSL_set_tlsext_host_name(handshake->session, host);
    handshake->ready = allocated(event_new(base, socket, EV_WRITE, on_ready, handshake));
    event_add(handshake->ready, NULL);
    return handshake;
}

void handshake_free(struct handshake *handshake)
{
    if (!handshake)
        return;
    event_free(handshake->ready);
    if (handshake->session)
        close(SSL_get_wfd(handshake->session));
    SSL_free(handshake->session);
    free(handshake);
}

size_t handshake_write_now(struct bufferevent *stream, const char *bytes, size_t length)
{
    SSL *session = bufferevent_openssl_get_ssl(stream);
    ssize_t sent = session ? SSL_write(session, bytes, (int)length)
                           : send(bufferevent_getfd(stream), bytes, length, MSG_NOSIGNAL);

    return sent < 0 ? 0 : (size_t)sent;
}
