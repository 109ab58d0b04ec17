#include "server/news.h"

#include "common/memory.h"
#include "server/connection.h"

enum { NEWS_MS = 200 };

static void on_due(evutil_socket_t unused, short what, void *argument)
{
    struct server *server = argument;
    struct connection *connection;

    (void)unused, (void)what;
    TAILQ_FOREACH (connection, &server->connections, in_server) {
        unsigned told = connection->wants_news & server->news_due;
        if (told & NEWS_LOBBY)
            connection_send(connection, message_new("lobby_changed"));
        if (told & NEWS_AVAILABLE)
            connection_send(connection, message_new("available_changed"));
        connection->wants_news &= ~told;
    }
    server->news_due = 0;
}

struct event *news_timer_new(struct server *server)
{
    return allocated(evtimer_new(server->base, on_due, server));
}

void news_note(struct server *server, enum news news)
{
    if (!server->news_due)
        event_add_ms(server->news, NEWS_MS);
    server->news_due |= news;
}

void news_tell_status(struct server *server, const struct match_record *record)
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
