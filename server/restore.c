#include "server/restore.h"

#include "common/memory.h"
#include "server/log.h"
#include "server/match.h"
#include "server/presence.h"
#include "server/replay.h"

#include <limits.h>
#include <stdlib.h>

static bool can_go_on(const struct match_record *record, const struct referee *referee)
{
    return referee->result == RESULT_NONE && referee->ply < referee->max_moves &&
           (record->status == MATCH_RUNNING ? record_is_full(record)
                                            : (record->rematch_of || !record_is_full(record)) &&
                                                  referee->ply == record->fork_ply);
}

/* A match that cannot be replayed is set aside: it is not loaded, so nothing writes to its rows,
 * and the next start tries it again. Only a fault of the machine makes this return false. */
static bool restore_one(struct server *server, int64_t id)
{
    struct store *store = server->store;
    struct referee *referee = NULL;
    struct match_record record;

    if (store_load_match(store, id, &record) == LOOKUP_FOUND &&
        (referee = replay_begin(store, &record)) &&
        replay_plies(store, id, referee, INT_MAX, NULL, NULL) &&
        (can_go_on(&record, referee) ||
         store_note_damage(store, "its status does not fit its settings, seats or moves"))) {
        if (record.status == MATCH_RUNNING && record.rated == RATED_UNKNOWN)
            record.rated = rating_at_stake(&record);
        struct peer *peer = record_own_bots(&record) ? peer_of_restored(&server->peers) : NULL;
        struct match *match = match_new(server, &record, peer);
        if (record.status == MATCH_RUNNING)
            match->referee = referee;
        else if (record.is_fork)
            match->fork_position = referee;
        else
            free(referee);
        return store_load_clock(store, id, &match->clock);
    }
    free(referee);
    record_clear(&record);
    if (store_error_is_temporary(store))
        return false;
    server_log("%s: set aside, because it cannot be replayed: %s", record.code, store_error(store));
    return true;
}

/* The store lists the newest first, and the server keeps the oldest first. */
static bool restore_all(struct server *server, enum match_status status)
{
    struct match_filter filter = {status, .unlisted_too = true, .before = INT64_MAX};
    int64_t *ids = NULL;
    int count = 0;

    for (int room = 256; count >= 0; room *= 4) {
        ids = xrealloc(ids, room * sizeof *ids);
        if ((count = store_list_matches(server->store, filter, ids, room)) < room)
            break;
    }
    bool ok = count >= 0;
    while (ok && count > 0)
        ok = restore_one(server, ids[--count]);
    free(ids);
    return ok;
}

/* Nobody can come back until all are restored, so grace starts only then. */
bool restore_matches(struct server *server, struct why *why)
{
    if (store_last_match_id(server->store, &server->last_match_id) &&
        restore_all(server, MATCH_OPEN) && restore_all(server, MATCH_RUNNING)) {
        for (struct match *match = match_next(server, NULL); match;
             match = match_next(server, match))
            presence_all_away(match);
        return true;
    }
    const char *data = server->config.data, *cause = store_error(server->store);
    if (store_error_is_temporary(server->store))
        return refuse(why, "the database in %s cannot be read (%s)", data, cause);
    return refuse(why, "the database in %s is damaged (%s); restore a backup of it", data, cause);
}
