#include "server/stream.h"

#include <stdlib.h>

/* A viewer who is not up to date skips live messages: its catch-up reads them from the store. */
static bool is_up_to_date(const struct connection *viewer)
{
    return viewer->state == CONNECTION_READY && !viewer->catch_up;
}

void stream_tell(struct match *match, json_t *message, struct connection *asker)
{
    struct encoded encoded = encode(message);
    struct connection *viewer;

    TAILQ_FOREACH (viewer, &match->viewers, in_match)
        if (is_up_to_date(viewer))
            connection_send_encoded(viewer, encoded, viewer == asker);
    free(encoded.line);
}

static int ms_left(const struct match *match)
{
    int64_t used = match->turn_began ? clock_ms() - match->turn_began : 0;

    if (!match->move_ms)
        return -1;
    return used < match->move_ms ? (int)(match->move_ms - used) : 0;
}

void stream_send_newest(struct connection *viewer, struct encoded state, bool as_answer)
{
    char fields[NEWEST_FIELDS_MAX];

    state.more = fields;
    state.more_length = message_newest_fields(viewer->match->referee, place_viewer(viewer->place),
                                              ms_left(viewer->match), fields);
    connection_send_encoded(viewer, state, as_answer);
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
        stream_send_newest(viewer, states[kind], viewer == asker);
    }
    for (int kind = 0; kind < VIEWERS; kind++)
        free(states[kind].line);
}

void stream_tell_chat(struct server *server, int64_t match_id, json_t *message,
                      struct connection *asker)
{
    struct encoded encoded = encode(message);
    struct connection *listener;

    TAILQ_FOREACH (listener, &server->connections, in_server)
        if (listener->chat_match_id == match_id)
            connection_send_encoded(listener, encoded, listener == asker);
    free(encoded.line);
}
