#include "server/host_key.h"

#include "common/memory.h"
#include "server/change.h"

#include <stdlib.h>
#include <time.h>

enum { TICKET_SECONDS = 10 * 60, TEMPORARY_KEY_SECONDS = 12 * 3600 };

struct key_change {
    struct change change;
    enum host_key_kind kind;
    struct secret hash, spent_hash;
};

/* The real key is part of the hash, so a new host.key ends all that the old one gave out. */
static struct secret hash_of(const struct server *server, const char *key)
{
    char *both = xformat("%s\n%s", server->host_key, key);
    const struct secret hash = secret_hash(both);

    free(both);
    return hash;
}

enum host_key_kind host_key_kind(struct server *server, const char *key)
{
    int64_t kind = HOST_KEY_WRONG;

    if (secret_equal_trimmed(key, server->host_key))
        return HOST_KEY_REAL;
    if (store_find_host_key(server->store, hash_of(server, key).text, time(NULL), &kind) ==
        LOOKUP_FAILED)
        return HOST_KEY_UNKNOWN;
    return kind == HOST_KEY_TICKET || kind == HOST_KEY_TEMPORARY ? (enum host_key_kind)kind
                                                                 : HOST_KEY_WRONG;
}

static bool write_key(const struct change *base, struct store *store)
{
    const struct key_change *change = (const struct key_change *)base;
    int64_t now = time(NULL);

    return store_drop_host_keys(store, change->spent_hash.text, now) &&
           store_add_host_key(
               store, change->hash.text, (int)change->kind,
               now + (change->kind == HOST_KEY_TICKET ? TICKET_SECONDS : TEMPORARY_KEY_SECONDS));
}

struct secret host_key_issue(struct server *server, enum host_key_kind kind, const char *spent)
{
    struct key_change *change = xmalloc(sizeof *change);
    const struct secret key = secret_new();

    *change = (struct key_change){{write_key}, kind, hash_of(server, key.text)};
    if (spent)
        change->spent_hash = hash_of(server, spent);
    change_stage(server, &change->change);
    return key;
}

bool host_key_is_staged(const struct server *server)
{
    return change_is_staged(server, write_key);
}
