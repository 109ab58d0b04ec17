/* A pending write to the store. Until it is committed it changes nothing in memory and no client
 * hears of it. So a failed write needs no undoing, and a crash loses nothing that was announced. */
#pragma once

#include "server/server.h"

typedef bool change_writer(const struct change *change, struct store *store);

/* The first member of a struct from xmalloc(), which is freed after finish(). */
struct change {
    change_writer *write; /* NULL for one that only waits for the commit */
    /* Applies and announces it; may be NULL. If it was not stored, the asker has had an error.
     * It may stage further changes, but only if `stored`, or a full disk would loop for ever. */
    void (*finish)(struct change *change, struct server *server, bool stored);
    struct connection *asker; /* NULL if no request caused it */
    TAILQ_ENTRY(change) in_server;
};

/* Takes over the change. The asker's next request waits for the commit. */
void change_stage(struct server *server, struct change *change);

bool change_is_staged(const struct server *server, change_writer *write);

/* Stages an answer, which it takes over, to what is staged with it. `log_line` may be NULL. */
void change_answer(struct connection *asker, json_t *answer, const char *log_line);

/* Makes a connection's next request wait for the commit, as an asker's does. */
void change_hold(struct connection *connection);

/* Commits it now, in a transaction of its own, and says whether it was stored. Not during a pass.
 */
bool change_commit_alone(struct server *server, struct change *change);

/* Commits all that are staged in one transaction, and then in another any that those stage. */
void changes_commit(struct server *server);
