/* A pending write to the store. Until it is committed it changes nothing in memory and no client
 * hears of it. So a failed write needs no undoing, and a crash loses nothing that was announced. */
#pragma once

#include "server/server.h"

/* The first member of a struct from xmalloc(), which is freed after finish(). */
struct change {
    bool (*write)(const struct change *change, struct store *store);
    /* Applies and announces it; may be NULL. If it was not stored, the asker has had an error.
     * It may stage further changes, but only if `stored`, or a full disk would loop for ever. */
    void (*finish)(struct change *change, struct server *server, bool stored);
    struct connection *asker; /* NULL if no request caused it */
    TAILQ_ENTRY(change) in_server;
};

/* Takes over the change. The asker's next request waits for the commit. */
void change_stage(struct server *server, struct change *change);

/* Commits all that are staged in one transaction, and then in another any that those stage. */
void changes_commit(struct server *server);
