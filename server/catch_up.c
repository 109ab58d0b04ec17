#include "server/catch_up.h"

#include "common/memory.h"
#include "server/growth.h"
#include "server/log.h"
#include "server/presence.h"
#include "server/replay.h"
#include "server/stream.h"

#include <limits.h>
#include <stdlib.h>

struct catch_up {
    int64_t match_id;
    enum viewer viewer;
    struct referee *referee; /* at the last ply sent */
};

static bool is_at_newest(const struct connection *connection)
{
    return connection->match &&
           connection->match->referee->ply == connection->catch_up->referee->ply;
}

static void send_state(void *argument, const struct referee *referee, const struct ply *ply)
{
    struct connection *connection = argument;
    json_t *state = message_state(referee, ply, connection->catch_up->viewer);

    if (is_at_newest(connection))
        stream_send_newest(connection, state);
    else
        connection_send(connection, state);
}

/* Part of the stream is already sent. After a temporary error we close, so that the client
 * reconnects and starts over. After damage that would not help, so it only leaves the match. */
static void give_up(struct connection *connection)
{
    const struct store *store = connection->server->store;

    if (growth_admits_log(connection))
        server_log("cannot read a match for %s: %s", connection->address, store_error(store));
    if (store_error_is_temporary(store)) {
        connection_send(connection,
                        message_error(ERROR_STORAGE_FAILED, "the server could not read the match"));
        connection_close(connection);
        return;
    }
    catch_up_end(connection);
    presence_leave(connection);
    connection_send(connection, message_match_gone(ERROR_DAMAGED,
                                                   "the server's copy of this match is damaged"));
}

static void go_live_if_at_newest(struct connection *connection)
{
    if (!is_at_newest(connection))
        return;
    catch_up_end(connection);
    presence_brief(connection);
}

void catch_up_begin(struct connection *connection, const struct match_record *record,
                    enum viewer viewer)
{
    struct referee *referee = replay_begin(connection->server->store, record);

    if (!referee) {
        give_up(connection);
        return;
    }
    connection->catch_up = xmalloc(sizeof *connection->catch_up);
    *connection->catch_up = (struct catch_up){record->id, viewer, referee};
    connection_send(connection, record_start(record));
    send_state(connection, referee, &(struct ply){0});
    go_live_if_at_newest(connection);
}

/* The store has no more plies, so the match must have ended there. */
static bool finish(struct connection *connection)
{
    const struct catch_up *catch_up = connection->catch_up;
    struct store *store = connection->server->store;
    struct match_record record;

    if (store_load_match(store, catch_up->match_id, &record) != LOOKUP_FOUND)
        return false;
    int last = record.status == MATCH_FINISHED ? record.plies : INT_MAX;
    bool whole = replay_reached(store, catch_up->referee, last);
    if (whole) {
        connection_send(connection, record_over(&record));
        catch_up_end(connection);
        presence_brief_finished(connection);
    }
    record_clear(&record);
    return whole;
}

int catch_up_step(struct connection *connection)
{
    const struct catch_up *catch_up = connection->catch_up;
    int from = catch_up->referee->ply;
    bool ok = replay_plies(connection->server->store, catch_up->match_id, catch_up->referee, 1,
                           send_state, connection);

    if (ok && catch_up->referee->ply > from)
        go_live_if_at_newest(connection);
    else if (!ok || !finish(connection))
        give_up(connection);
    return 1;
}

void catch_up_end(struct connection *connection)
{
    if (connection->catch_up)
        free(connection->catch_up->referee);
    free(connection->catch_up);
    connection->catch_up = NULL;
}

int64_t catch_up_match_id(const struct connection *connection)
{
    return connection->catch_up ? connection->catch_up->match_id : 0;
}
