#include "common/os/fingerprint.h"

#include "common/text.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

struct fingerprint fingerprint_of(const unsigned char *public_key, size_t length)
{
    unsigned char hash[crypto_hash_sha256_BYTES];
    struct fingerprint fingerprint;

    crypto_hash_sha256(hash, public_key, length);
    sodium_bin2hex(fingerprint.text, sizeof fingerprint.text, hash, sizeof hash);
    return fingerprint;
}

bool fingerprint_parse(const char *text, struct fingerprint *fingerprint, struct why *why)
{
    const char *rest = text;
    size_t count = 0;

    *fingerprint = (struct fingerprint){""};
    for (; text_trim(&rest); rest++) {
        if (*rest == ':')
            continue;
        if (!isxdigit((unsigned char)*rest) || count == FINGERPRINT_DIGITS)
            break;
        fingerprint->text[count++] = (char)tolower((unsigned char)*rest);
    }
    return (!text_trim(&rest) && count >= FINGERPRINT_SHORT_DIGITS) ||
           refuse(why, "'%.100s' is not a fingerprint, which is %d to %d digits from 0 to f", text,
                  FINGERPRINT_SHORT_DIGITS, FINGERPRINT_DIGITS);
}

bool fingerprint_fits(const char *given, const struct fingerprint *whole)
{
    return strlen(given) >= FINGERPRINT_SHORT_DIGITS &&
           strncmp(given, whole->text, strlen(given)) == 0;
}
