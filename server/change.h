/* Something to be stored. Until its commit it touches neither memory nor any client, so a failed
 * write needs no undoing, and nothing is ever told that a crash could take back. */
#pragma once

#include "server/server.h"

/* The first member of a struct from xmalloc(), which is freed after finish(). */
struct change {
    bool (*write)(const struct change *change, struct store *store);
    /* Applies and tells it. If it was not stored, the asker has already been told so. */
    void (*finish)(struct change *change, struct server *server, bool stored);
    struct connection *asker; /* NULL for a timer's */
    TAILQ_ENTRY(change) in_server;
};

/* Takes it over. The asker's next request waits for the commit. */
void change_stage(struct server *server, struct change *change);

/* All that are staged, in one transaction. */
void changes_commit(struct server *server);
