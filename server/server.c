#include "server/server.h"

#include "common/memory.h"
#include "server/change.h"
#include "server/connection.h"
#include "server/deadline.h"
#include "server/news.h"
#include "server/pruner.h"
#include "server/restore.h"
#include "server/tournament/registry.h"

#include <stdlib.h>

/* A zero-length timer, not event_active(), which would run again without polling the sockets. */
void server_wake(struct server *server)
{
    if (!evtimer_pending(server->next_pass, NULL))
        event_add(server->next_pass, &(struct timeval){0, 0});
}

bool server_pass(struct server *server)
{
    scheduler_serve(server);
    changes_commit(server);
    connections_flush(server);

    bool more = !TAILQ_EMPTY(&server->due);
    if (more)
        server_wake(server);
    else
        evtimer_del(server->next_pass);
    return more;
}

static void on_pass(evutil_socket_t unused, short what, void *server)
{
    (void)unused, (void)what;
    server_pass(server);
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
    server->next_pass = allocated(evtimer_new(base, on_pass, server));
    server->rest_over = allocated(evtimer_new(base, on_pass, server));
    server->news = news_timer_new(server);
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
    event_free(server->next_pass);
    event_free(server->rest_over);
    event_free(server->news);
    json_decref(server->daily_puzzles);
    free(server->host_key);
    free(server);
}
