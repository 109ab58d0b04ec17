/* A server and a match, as a person types or pastes them. Every prompt and flag that asks for an
 * address or a code reads it here, so that all of them take the same forms. */
#pragma once

#include "common/os/address.h"
#include "proto/message.h"

struct destination {
    struct address address;
    char code[MATCH_CODE_SIZE]; /* empty unless a URL names a match */
    bool only_watch;            /* the URL ends in /watch */
};

/* Is it the URL of a server's page, such as http://HOST:7456/#CODE, with or without the http://? */
bool destination_is_url(const char *text);

/* HOST, HOST:PORT or a URL, which may have ?fingerprint=DIGITS. */
bool destination_parse(const char *text, struct destination *destination, struct why *why);

/* For --fingerprint; `digits` is NULL if that was not given. */
bool destination_expect(struct address *address, const char *digits, struct why *why);

/* clang-format off */
#define FINGERPRINT_FLAG(target) \
    {"fingerprint", "DIGITS", "from the host's screen; any other server is refused", \
     .text = &(target)}
/* clang-format on */

/* CODE, #CODE or a URL, in any letter case. Spaces and dashes in it do not count, nor does the
 * punctuation of a sentence around it. The page takes the same. */
bool destination_parse_code(const char *text, char code[MATCH_CODE_SIZE], struct why *why);
