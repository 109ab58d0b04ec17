#include "common/os/secret.h"

#include "common/memory.h"
#include "common/os/file.h"
#include "common/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { SECRET_BYTES = 16 };

static void need_sodium(void)
{
    if (sodium_init() < 0)
        abort();
}

static struct secret in_hex(const unsigned char bytes[SECRET_BYTES])
{
    struct secret secret;

    sodium_bin2hex(secret.text, sizeof secret.text, bytes, SECRET_BYTES);
    return secret;
}

struct secret secret_new(void)
{
    unsigned char bytes[SECRET_BYTES];

    need_sodium();
    randombytes_buf(bytes, sizeof bytes);
    return in_hex(bytes);
}

struct rng secret_rng(void)
{
    struct rng rng;

    need_sodium();
    randombytes_buf(&rng, sizeof rng);
    return rng;
}

struct rng secret_rng_of(const char *seed)
{
    unsigned char bytes[sizeof(struct rng)];
    struct rng rng = {0};

    need_sodium();
    crypto_generichash(bytes, sizeof bytes, (const unsigned char *)seed, strlen(seed), NULL, 0);
    for (size_t i = 0; i < sizeof bytes; i++)
        rng.words[i / 8] |= (uint64_t)bytes[i] << i % 8 * 8;
    return rng;
}

void secret_code(char *code, size_t length)
{
    static const char alphabet[] = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
    struct rng rng = secret_rng();

    for (size_t i = 0; i < length; i++)
        code[i] = alphabet[rng_below(&rng, sizeof alphabet - 1)];
    code[length] = '\0';
}

struct secret secret_hash(const char *key)
{
    unsigned char hash[SECRET_BYTES];

    need_sodium();
    crypto_generichash(hash, sizeof hash, (const unsigned char *)key, strlen(key), NULL, 0);
    return in_hex(hash);
}

/* Hashing first hides the secret's length too. */
bool secret_equal(const char *guess, const char *secret)
{
    struct secret a = secret_hash(guess), b = secret_hash(secret);
    return sodium_memcmp(&a, &b, sizeof a) == 0;
}

/* A secret of nothing but spaces stays as it is, or the empty text would match it. */
static char *trimmed_copy(const char *text)
{
    const char *start = text;
    size_t length = text_trim(&start);

    return length ? allocated(strndup(start, length)) : xstrdup(text);
}

bool secret_equal_trimmed(const char *guess, const char *secret)
{
    char *a = trimmed_copy(guess), *b = trimmed_copy(secret);
    bool equal = secret_equal(a, b);

    free(b);
    free(a);
    return equal;
}

char *secret_read_file(const char *path, struct why *why)
{
    char *line = file_read_first_line(path, 4 * (size_t)PASSWORD_MAX + 16, why);

    for (size_t end = line ? strlen(line) : 0; end > 0 && strchr(" \t", line[end - 1]); end--)
        if (line[end - 1] == '\t') /* trailing spaces stay, but a tab cannot be sent */
            line[end - 1] = '\0';
    if (!line || text_is_line(line, PASSWORD_MAX))
        return line;
    if (*line)
        why_set(why, "%s: the first line must be UTF-8 text of at most %d characters, with no tabs",
                path, PASSWORD_MAX);
    else
        why_set(why, "%s: the first line is empty", path);
    free(line);
    return NULL;
}

char *secret_keep_file(const char *path, struct why *why)
{
    const struct secret fresh = secret_new();
    char line[sizeof fresh.text];

    memcpy(line, fresh.text, sizeof line);
    line[sizeof line - 1] = '\n';
    if (!file_exists(path) && !file_write(path, line, sizeof line, FILE_PRIVATE, why))
        return NULL;
    return secret_read_file(path, why);
}
