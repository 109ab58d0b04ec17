/* Everything that comes from the system's random source, and the safe handling of it. */
#pragma once

#include "common/rng.h"
#include "common/why.h"

#include <stddef.h>

enum { PASSWORD_MAX = 1024 };

/* 128 bits in hexadecimal: a seat's token, a player's key, the host's key. */
struct secret {
    char text[33];
};

struct secret secret_new(void);

/* A freshly seeded generator. Use one for each roll, so that no roll says anything of another. */
struct rng secret_rng(void);

/* The same generator for the same text. Texts that are alike give unrelated ones. */
struct rng secret_rng_of(const char *seed);

/* `length` capitals and digits that are hard to mistake for each other, and a NUL. */
void secret_code(char *code, size_t length);

/* The time taken does not tell how much of a guess was right. */
bool secret_equal(const char *guess, const char *secret);

/* The same for a password or key that people type or paste: white space around either does not
 * count. Only this comparison trims. Clients send a password as they got it, since a server of
 * version 0.1 compares it exactly. */
bool secret_equal_trimmed(const char *guess, const char *secret);

/* A hash to store in place of a key. It is a fast one, so it is not for passwords. */
struct secret secret_hash(const char *key);

/* The first line of a file or pipe, which must not be empty. The caller frees it. */
char *secret_read_file(const char *path, struct why *why);

/* The same, but a file that is missing is first made, private and with a new secret. */
char *secret_keep_file(const char *path, struct why *why);
