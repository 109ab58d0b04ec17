/* The server's identity in TLS: its own key, or a certificate and a key from files. */
#pragma once

#include "common/os/fingerprint.h"
#include "server/store/store.h"

#include <openssl/types.h>

/* The first byte of every handshake. No line of the protocol or of HTTP begins with it. */
enum { TLS_FIRST_BYTE = 0x16 };

/* The paths are lent, and both NULL for the server's own key. That is made and stored on the first
 * start in either case. */
struct tls *tls_open(struct store *store, const char *certificate_path, const char *key_path,
                     struct why *why);
void tls_close(struct tls *tls);

/* Reads the files again, for later handshakes. After false, the old certificate stays. */
bool tls_reload(struct tls *tls, struct why *why);

/* Browsers do not take the server's own key, so HTTPS needs this to be true. */
bool tls_is_from_files(const struct tls *tls);

const char *tls_fingerprint(const struct tls *tls);

/* For one accepted socket. The caller owns it, and it outlives a reload. */
SSL *tls_session_new(struct tls *tls);

/* What only this server can work out from the text. It is the same after a restart or a restore. */
struct secret tls_derive_secret(const struct tls *tls, const char *text);
