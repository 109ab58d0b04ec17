#include "server/stream.h"

#include "common/memory.h"
#include "server/connection.h"

#include <stdlib.h>

struct encoded {
    char *line;
    size_t length;
};

static struct encoded encode(json_t *message)
{
    struct encoded encoded;

    encoded.line = message_line(allocated(message), &encoded.length);
    json_decref(message);
    return encoded;
}

/* The others will read it from the store. */
static bool is_up_to_date(const struct connection *viewer)
{
    return !viewer->catch_up && !viewer->seat_is_reserved;
}

void stream_tell(struct match *match, json_t *message, struct connection *asker)
{
    struct encoded encoded = encode(message);
    struct connection *viewer;

    TAILQ_FOREACH (viewer, &match->viewers, in_match)
        if (is_up_to_date(viewer))
            connection_send_line(viewer, encoded.line, encoded.length, NULL, viewer == asker);
    free(encoded.line);
}

json_t *stream_newest_fields(const struct match *match, int place)
{
    const struct referee *referee = match->referee;
    int turn = match_turn(match);

    if (turn == NO_SEAT || (place != turn && !match->move_ms))
        return NULL;

    json_t *fields = json_object();
    if (place == turn)
        json_object_set_new_nocheck(fields, "legal", referee->game->legal(referee->state, turn));
    if (match->move_ms) {
        int64_t left = match->move_ms - (match->turn_began ? clock_ms() - match->turn_began : 0);
        json_object_set_new_nocheck(fields, "ms_left", json_integer(left > 0 ? left : 0));
    }
    return fields;
}

void stream_tell_state(struct match *match, const struct ply *ply, struct connection *asker)
{
    struct encoded states[VIEWERS] = {0};
    struct connection *viewer;

    TAILQ_FOREACH (viewer, &match->viewers, in_match) {
        if (!is_up_to_date(viewer))
            continue;
        enum viewer kind =
            match->record.game->has_secrets ? place_viewer(viewer->place) : VIEW_WATCHER;
        if (!states[kind].line)
            states[kind] = encode(message_state(match->referee, ply, kind));
        connection_send_line(viewer, states[kind].line, states[kind].length,
                             stream_newest_fields(match, viewer->place), viewer == asker);
    }
    for (int kind = 0; kind < VIEWERS; kind++)
        free(states[kind].line);
}

void stream_tell_table(struct server *server, int64_t table, json_t *message,
                       struct connection *asker)
{
    struct encoded encoded = encode(message);
    struct connection *listener;

    TAILQ_FOREACH (listener, &server->connections, in_server)
        if (listener->table == table && !listener->seat_is_reserved)
            connection_send_line(listener, encoded.line, encoded.length, NULL, listener == asker);
    free(encoded.line);
}
