#include "server/change.h"

#include "common/memory.h"
#include "server/connection.h"
#include "server/log.h"

#include <stdlib.h>

void change_stage(struct server *server, struct change *change)
{
    if (change->asker)
        change->asker->awaits_commit = true;
    TAILQ_INSERT_TAIL(&server->changes, change, in_server);
    server_wake(server);
}

bool change_is_staged(const struct server *server, change_writer *write)
{
    const struct change *change;

    TAILQ_FOREACH (change, &server->changes, in_server)
        if (change->write == write)
            return true;
    return false;
}

struct answer {
    struct change change;
    json_t *message;
    char *log_line;
};

static void send_answer(struct change *change, struct server *server, bool stored)
{
    struct answer *answer = (struct answer *)change;

    (void)server;
    if (stored && answer->log_line)
        server_log("%s", answer->log_line);
    if (stored)
        connection_answer(change->asker, json_incref(answer->message));
    json_decref(answer->message);
    free(answer->log_line);
}

void change_answer(struct connection *asker, json_t *answer, const char *log_line)
{
    struct answer *staged = xmalloc(sizeof *staged);

    *staged =
        (struct answer){{NULL, send_answer, asker}, answer, log_line ? xstrdup(log_line) : NULL};
    change_stage(asker->server, &staged->change);
}

struct hold {
    struct change change;
    struct connection *connection;
};

static void end_hold(struct change *change, struct server *server, bool stored)
{
    struct connection *connection = ((struct hold *)change)->connection;

    (void)server, (void)stored;
    connection->awaits_commit = false;
    if (connection_has_work(connection))
        scheduler_wake(connection);
}

void change_hold(struct connection *connection)
{
    struct hold *hold = xmalloc(sizeof *hold);

    *hold = (struct hold){{NULL, end_hold}, connection};
    connection->awaits_commit = true;
    change_stage(connection->server, &hold->change);
}

static bool write_all(struct server *server)
{
    const struct change *change;

    if (!store_begin(server->store))
        return false;
    TAILQ_FOREACH (change, &server->changes, in_server)
        if (change->write && !change->write(change, server->store))
            return false;
    return store_commit(server->store);
}

static void release_asker(struct connection *asker, bool stored)
{
    if (!stored)
        connection_answer(asker,
                          message_error(ERROR_STORAGE_FAILED,
                                        "the server could not write to its disk; try again"));
    asker->awaits_commit = false;
    if (framer_pending(&asker->input) > 0 || asker->input_ended)
        scheduler_wake(asker);
}

static void commit_batch(struct server *server)
{
    server_now(server);
    bool stored = write_all(server);
    server_credit_wait(server);

    if (!stored && !server->storage_is_failing)
        server_log("cannot write to %s: %s", server->config.data, store_error(server->store));
    if (stored && server->storage_is_failing)
        server_log("writing to %s works again", server->config.data);
    server->storage_is_failing = !stored;
    if (!stored)
        store_rollback(server->store);

    /* What a finish() stages goes on the emptied list, for the next batch. */
    struct change *next = TAILQ_FIRST(&server->changes);
    TAILQ_INIT(&server->changes);
    while (next) {
        struct change *change = next;
        next = TAILQ_NEXT(change, in_server);
        if (change->asker)
            release_asker(change->asker, stored);
        if (change->finish)
            change->finish(change, server, stored);
        free(change);
    }
}

void changes_commit(struct server *server)
{
    while (!TAILQ_EMPTY(&server->changes))
        commit_batch(server);
}

bool change_commit_alone(struct server *server, struct change *change)
{
    changes_commit(server);
    change_stage(server, change);
    commit_batch(server);
    return !server->storage_is_failing;
}
