#include "server/server.h"

#include "common/memory.h"
#include "server/change.h"
#include "server/connection.h"
#include "server/deadline.h"
#include "server/pruner.h"
#include "server/restore.h"
#include "server/tournament/registry.h"

#include <stdlib.h>

enum { LOBBY_NEWS_MS = 200 };

/* A zero-length timer, not event_active(), which would run again without polling the sockets. */
void server_wake(struct server *server)
{
    if (!evtimer_pending(server->next_turn, NULL))
        event_add(server->next_turn, &(struct timeval){0, 0});
}

bool server_turn(struct server *server)
{
    scheduler_serve(server);
    changes_commit(server);
    connections_flush(server);

    bool more = !TAILQ_EMPTY(&server->due);
    if (more)
        server_wake(server);
    else
        evtimer_del(server->next_turn);
    return more;
}

static void on_turn(evutil_socket_t unused, short what, void *server)
{
    (void)unused, (void)what;
    server_turn(server);
}

void server_note_lobby_change(struct server *server)
{
    if (!evtimer_pending(server->lobby_news, NULL))
        event_add_ms(server->lobby_news, LOBBY_NEWS_MS);
}

static void on_lobby_news(evutil_socket_t unused, short what, void *argument)
{
    struct server *server = argument;
    struct connection *connection;

    (void)unused, (void)what;
    TAILQ_FOREACH (connection, &server->connections, in_server) {
        if (connection->wants_lobby_news)
            connection_send(connection, message_new("lobby_changed"));
        connection->wants_lobby_news = false;
    }
}

void server_note_status_change(struct server *server, const struct match_record *record)
{
    struct connection *connection;

    TAILQ_FOREACH (connection, &server->connections, in_server) {
        int64_t player = connection->player_id;
        if (connection->followed && (json_object_get(connection->followed, record->code) ||
                                     (player && (player == record->seats[0].player_id ||
                                                 player == record->seats[1].player_id)))) {
            connection_send(connection, message_new("my_matches_changed"));
            json_replace(&connection->followed, NULL);
        }
    }
}

static char *load_host_key(const char *folder, struct why *why)
{
    char *path = xformat("%s/host.key", folder), *key = secret_keep_file(path, why);

    free(path);
    return key;
}

struct server *server_open(struct event_base *base, const struct server_config *config,
                           struct why *why)
{
    struct server *server = xmalloc(sizeof *server);

    *server = (struct server){.config = *config, .base = base};
    server->daily_puzzles = json_object();
    peers_init(&server->peers);
    TAILQ_INIT(&server->connections);
    TAILQ_INIT(&server->due);
    TAILQ_INIT(&server->backlog);
    TAILQ_INIT(&server->unflushed);
    TAILQ_INIT(&server->open_matches);
    TAILQ_INIT(&server->running_matches);
    TAILQ_INIT(&server->tournaments);
    TAILQ_INIT(&server->changes);
    server->on_match_end = tournaments_note_result;
    server->timekeeper = timekeeper_new(server, deadlines_retell);
    server->next_turn = allocated(evtimer_new(base, on_turn, server));
    server->rest_over = allocated(evtimer_new(base, on_turn, server));
    server->lobby_news = allocated(evtimer_new(base, on_lobby_news, server));
    if ((server->store = store_open(config->data, STORE_SERVE, why)) &&
        sanctions_load(server, why) && restore_matches(server, why) &&
        tournaments_restore(server, why) && (server->host_key = load_host_key(config->data, why))) {
        challenges_start(server);
        server->pruner = pruner_start(server);
        return server;
    }
    server_close(server);
    return NULL;
}

void server_close(struct server *server)
{
    if (!server)
        return;
    changes_commit(server);
    pruner_stop(server->pruner);
    tournaments_free(server);
    matches_free(server);
    connections_free(server);
    challenges_stop(server);
    free(server->sanctions.list);
    peers_clear(&server->peers);
    store_close(server->store);
    timekeeper_free(server->timekeeper);
    event_free(server->next_turn);
    event_free(server->rest_over);
    event_free(server->lobby_news);
    json_decref(server->daily_puzzles);
    free(server->host_key);
    free(server);
}
