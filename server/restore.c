#include "server/restore.h"

#include "common/memory.h"
#include "server/match.h"
#include "server/presence.h"
#include "server/replay.h"

#include <limits.h>
#include <stdlib.h>

static bool restore_one(struct server *server, int64_t id)
{
    struct match_record record;

    if (store_load_match(server->store, id, &record) != LOOKUP_FOUND)
        return false;

    struct match *match = match_new(server, &record, NULL);
    struct referee *referee = replay_begin(server->store, &record);
    bool ok = referee && replay_plies(server->store, id, referee, INT_MAX, NULL, NULL) &&
              (referee->result == RESULT_NONE ||
               store_note_damage(server->store, "a running match is over by the rules"));
    if (record.status == MATCH_RUNNING)
        match->referee = referee;
    else
        free(referee);
    if (ok)
        presence_all_away(match);
    return ok;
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

bool restore_matches(struct server *server, struct why *why)
{
    if (store_last_match_id(server->store, &server->last_match_id) &&
        restore_all(server, MATCH_OPEN) && restore_all(server, MATCH_RUNNING))
        return true;
    const char *data = server->config.data, *cause = store_error(server->store);
    if (store_error_is_temporary(server->store))
        return refuse(why, "the database in %s cannot be read (%s)", data, cause);
    return refuse(why, "the database in %s is damaged (%s); restore a backup of it", data, cause);
}
