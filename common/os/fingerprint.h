/* What a server is known by: the SHA-256 of its public key, in lower-case hexadecimal. */
#pragma once

#include "common/why.h"

/* An invitation has only the first digits, which are enough that no other key can be found. */
enum { FINGERPRINT_DIGITS = 64, FINGERPRINT_SHORT_DIGITS = 32 };

struct fingerprint {
    char text[FINGERPRINT_DIGITS + 1];
};

/* The key is a SubjectPublicKeyInfo in DER. */
struct fingerprint fingerprint_of(const unsigned char *public_key, size_t length);

/* A whole or a short one, in any letter case. Spaces and colons do not count. */
bool fingerprint_parse(const char *text, struct fingerprint *fingerprint, struct why *why);

/* Is `given` the fingerprint `whole`, or a short form of it? */
bool fingerprint_fits(const char *given, const struct fingerprint *whole);
