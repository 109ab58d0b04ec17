/* The server's own key is Ed25519, made with libsodium. Starting OpenSSL takes 3 MiB and 5 ms, and
 * this way that waits for the first handshake. */
#include "server/tls.h"

#include "common/memory.h"
#include "common/os/file.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { PEM_SIZE_MAX = 1 << 20 };

struct tls {
    const char *certificate_path, *key_path;
    unsigned char own_key[crypto_sign_SEEDBYTES];
    SSL_CTX *context; /* with the server's own key, NULL until it is needed */
    struct fingerprint fingerprint;
};

/* Other groups would let a peer hold up the loop: P-384 costs ten times as much as these. With no
 * automatic retry, one read handles one record, however many a peer has sent. */
static SSL_CTX *context_new(void)
{
    SSL_CTX *context = allocated(SSL_CTX_new(TLS_server_method()));

    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");
    SSL_CTX_set1_groups_list(context, "X25519:P-256");
    SSL_CTX_set_options(context,
                        SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET | SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
    return context;
}

/* Clients look only at its key, so it names no host and never ends. */
static X509 *sign_own_certificate(EVP_PKEY *key)
{
    X509 *certificate = allocated(X509_new());
    X509_NAME *name = X509_get_subject_name(certificate);

    X509_set_version(certificate, X509_VERSION_3);
    ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1);
    ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "20000101000000Z");
    ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z");
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"highwave server",
                               -1, -1, 0);
    X509_set_issuer_name(certificate, name);
    X509_set_pubkey(certificate, key);
    X509_sign(certificate, key, NULL);
    return certificate;
}

static SSL_CTX *context_of_own_key(const struct tls *tls)
{
    SSL_CTX *context = context_new();
    EVP_PKEY *key = allocated(
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, tls->own_key, sizeof tls->own_key));
    X509 *certificate = sign_own_certificate(key);

    SSL_CTX_use_cert_and_key(context, certificate, key, NULL, true);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return context;
}

/* The DER of an Ed25519 public key is twelve fixed bytes and the key (RFC 8410). */
static struct fingerprint fingerprint_of_own_key(const struct tls *tls)
{
    unsigned char der[12 + crypto_sign_PUBLICKEYBYTES] = {0x30, 0x2a, 0x30, 0x05, 0x06, 0x03,
                                                          0x2b, 0x65, 0x70, 0x03, 0x21, 0x00};
    unsigned char unused[crypto_sign_SECRETKEYBYTES];

    crypto_sign_seed_keypair(der + 12, unused, tls->own_key);
    return fingerprint_of(der, sizeof der);
}

static bool load_own_key(struct tls *tls, struct store *store, struct why *why)
{
    if (sodium_init() < 0)
        abort();
    randombytes_buf(tls->own_key, sizeof tls->own_key);
    if (!store_own_key(store, tls->own_key, sizeof tls->own_key))
        return refuse(why, "cannot keep the server's key in its database: %s", store_error(store));
    tls->fingerprint = fingerprint_of_own_key(tls);
    return true;
}

static BIO *read_pem(const char *path, struct why *why)
{
    size_t length;
    char *text = file_read_text(path, PEM_SIZE_MAX, &length, why);
    BIO *pem = text ? allocated(BIO_new(BIO_s_mem())) : NULL;

    if (pem) {
        BIO_write(pem, text, (int)length);
        BIO_set_mem_eof_return(pem, 0);
    }
    free(text);
    return pem;
}

static bool use_certificates(SSL_CTX *context, const char *path, struct why *why)
{
    BIO *pem = read_pem(path, why);
    int count = 0;
    bool usable = true;

    if (!pem)
        return false;
    for (X509 *next; usable && (next = PEM_read_bio_X509(pem, NULL, NULL, "")); X509_free(next))
        usable = count++ ? SSL_CTX_add1_chain_cert(context, next)
                         : SSL_CTX_use_certificate(context, next);
    BIO_free(pem);
    const char *cause = ERR_reason_error_string(ERR_peek_last_error());
    if (!usable || ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE)
        return refuse(why, "%s: a certificate is unusable (%s)", path, cause ? cause : "damaged");
    return count > 0 || refuse(why, "%s holds no certificate in PEM format", path);
}

/* The empty passphrase keeps OpenSSL from asking for one at the terminal. */
static bool use_key(SSL_CTX *context, const struct tls *tls, struct why *why)
{
    BIO *pem = read_pem(tls->key_path, why);

    if (!pem)
        return false;
    EVP_PKEY *key = PEM_read_bio_PrivateKey(pem, NULL, NULL, "");
    bool ok = key && X509_check_private_key(SSL_CTX_get0_certificate(context), key) &&
              SSL_CTX_use_PrivateKey(context, key);
    if (!key)
        why_set(why, "%s holds no private key in PEM format, or one that needs a passphrase",
                tls->key_path);
    else if (!ok)
        why_set(why, "%s is not the key of the first certificate in %s", tls->key_path,
                tls->certificate_path);
    EVP_PKEY_free(key);
    BIO_free(pem);
    return ok;
}

bool tls_reload(struct tls *tls, struct why *why)
{
    SSL_CTX *context = context_new();
    bool ok = use_certificates(context, tls->certificate_path, why) && use_key(context, tls, why);

    ERR_clear_error();
    SSL_CTX_free(ok ? tls->context : context);
    if (!ok)
        return false;
    unsigned char *der = NULL;
    int length = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(SSL_CTX_get0_certificate(context)), &der);
    tls->context = context;
    tls->fingerprint = fingerprint_of(allocated(der), (size_t)length);
    OPENSSL_free(der);
    return true;
}

struct tls *tls_open(struct store *store, const char *certificate_path, const char *key_path,
                     struct why *why)
{
    struct tls *tls = xmalloc(sizeof *tls);

    *tls = (struct tls){certificate_path, key_path};
    if (load_own_key(tls, store, why) && (!certificate_path || tls_reload(tls, why)))
        return tls;
    tls_close(tls);
    return NULL;
}

void tls_close(struct tls *tls)
{
    if (tls)
        SSL_CTX_free(tls->context);
    free(tls);
}

bool tls_is_from_files(const struct tls *tls)
{
    return tls->certificate_path != NULL;
}

const char *tls_fingerprint(const struct tls *tls)
{
    return tls->fingerprint.text;
}

SSL *tls_session_new(struct tls *tls)
{
    if (!tls->context)
        tls->context = context_of_own_key(tls);
    return allocated(SSL_new(tls->context));
}

struct secret tls_derive_secret(const struct tls *tls, const char *text)
{
    unsigned char hash[sizeof(struct secret) / 2];
    struct secret secret;

    crypto_generichash(hash, sizeof hash, (const unsigned char *)text, strlen(text), tls->own_key,
                       sizeof tls->own_key);
    sodium_bin2hex(secret.text, sizeof secret.text, hash, sizeof hash);
    return secret;
}
