#include "server/pruner.h"

#include "common/memory.h"
#include "server/catch_up.h"
#include "server/change.h"
#include "server/job.h"
#include "server/log.h"
#include "server/news.h"
#include "server/rematch.h"

#include <stdlib.h>

enum { SLICE_MS = 50, SWEEP_MS = 3600 * 1000, MATCHES_PER_SLICE = 16, PLIES_PER_SLICE = 1000 };

struct pruner {
    struct server *server;
    struct alarm *alarm;
    int64_t after; /* this sweep has dealt with the ids up to this one */
    int pruned;
};

struct slice {
    struct change change;
    int64_t ids[MATCHES_PER_SLICE];
    int count;
    int *deleted; /* how many of them, from the first, are wholly gone */
};

/* Such a match waits for the next sweep. */
static bool is_in_use(struct server *server, int64_t id)
{
    const struct connection *connection;

    TAILQ_FOREACH (connection, &server->connections, in_server)
        if (connection->chat_match_id == id || catch_up_match_id(connection) == id ||
            job_match_id(connection) == id)
            return true;
    return rematch_find(server, id) != NULL;
}

static bool write_slice(const struct change *change, struct store *store)
{
    const struct slice *slice = (const struct slice *)change;

    for (int plies = PLIES_PER_SLICE; *slice->deleted < slice->count; ++*slice->deleted) {
        if (!store_delete_match(store, slice->ids[*slice->deleted], &plies))
            return false;
        if (plies == 0)
            break;
    }
    return true;
}

/* False at the end of the sweep, which a failure brings on. */
static bool prune_slice(struct pruner *pruner)
{
    struct server *server = pruner->server;
    const int64_t before = pruner->after;
    int64_t ids[MATCHES_PER_SLICE];
    int deleted = 0;
    struct slice slice = {{write_slice}, .deleted = &deleted};

    changes_commit(server); /* what is staged may be about to use one of the matches */
    int found = store_find_expired(server->store, server->config.retention, &pruner->after, ids,
                                   MATCHES_PER_SLICE);
    if (found < 0)
        server_log("cannot look for old matches: %s", store_error(server->store));
    for (int i = 0; i < found; i++)
        if (!is_in_use(server, ids[i]))
            slice.ids[slice.count++] = ids[i];
    if (slice.count == 0)
        return found >= 0 && pruner->after > before;

    struct slice *staged = xmalloc(sizeof *staged);
    *staged = slice;
    if (!change_commit_alone(server, &staged->change))
        return false;
    pruner->pruned += deleted;
    if (deleted < slice.count)
        pruner->after = slice.ids[deleted] - 1;
    return true;
}

static void on_alarm(void *argument)
{
    struct pruner *pruner = argument;
    bool goes_on = prune_slice(pruner);

    alarm_set(pruner->alarm, server_now(pruner->server) + (goes_on ? SLICE_MS : SWEEP_MS));
    if (goes_on)
        return;
    if (pruner->pruned > 0) {
        server_log("old matches pruned: %d", pruner->pruned);
        news_note(pruner->server, NEWS_LOBBY);
    }
    pruner->after = pruner->pruned = 0;
}

struct pruner *pruner_start(struct server *server)
{
    if (!server->config.retention.guest_days && !server->config.retention.private_days)
        return NULL;

    struct pruner *pruner = xmalloc(sizeof *pruner);
    *pruner = (struct pruner){server, alarm_new(server, on_alarm, pruner)};
    alarm_set(pruner->alarm, server_now(server) + SLICE_MS);
    return pruner;
}

void pruner_stop(struct pruner *pruner)
{
    if (pruner)
        alarm_free(pruner->alarm);
    free(pruner);
}
