#include "server/stream.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

/* A message for several viewers, which is encoded only once. */
struct shared {
    json_t *message;
    char *line;
    size_t length;
};

static struct shared share(json_t *message)
{
    struct shared shared = {allocated(message)};

    shared.line = message_line(message, &shared.length);
    return shared;
}

static void shared_clear(struct shared *shared)
{
    json_decref(shared->message);
    free(shared->line);
}

static void send_shared(struct connection *viewer, const struct shared *shared,
                        const struct connection *asker)
{
    if (viewer == asker && viewer->request_id)
        connection_answer(viewer, json_copy(shared->message));
    else
        connection_send_text(viewer, shared->line, shared->length);
}

/* A viewer who is not up to date skips live messages: its catch-up reads them from the store. */
static bool is_up_to_date(const struct connection *viewer)
{
    return viewer->state == CONNECTION_READY && !viewer->catch_up;
}

void stream_tell(struct match *match, json_t *message, struct connection *asker)
{
    struct shared shared = share(message);
    struct connection *viewer;

    TAILQ_FOREACH (viewer, &match->viewers, in_match)
        if (is_up_to_date(viewer))
            send_shared(viewer, &shared, asker);
    shared_clear(&shared);
}

static json_t *with_clock(const struct match *match, json_t *state)
{
    if (match_clock_runs(&match->clock))
        match_clock_write(&match->clock, match_turn(match), match_time_used(match), state);
    return state;
}

/* The seat to move gets `legal` too. It is never the asker, who has just moved. */
static void send_newest(struct connection *viewer, const struct shared *state,
                        const struct connection *asker)
{
    char legal[LEGAL_TEXT_MAX];

    if (!place_is_seat(viewer->place) || viewer->place != match_turn(viewer->match)) {
        send_shared(viewer, state, asker);
        return;
    }
    connection_send_text(viewer, state->line, state->length - strlen("}\n"));
    connection_send_text(viewer, legal, message_legal_text(viewer->match->referee, legal));
}

void stream_send_newest(struct connection *viewer, json_t *state)
{
    struct shared shared = share(with_clock(viewer->match, state));

    send_newest(viewer, &shared, NULL);
    shared_clear(&shared);
}

void stream_tell_state(struct match *match, const struct ply *ply, struct connection *asker)
{
    struct shared states[VIEWERS] = {0};
    struct connection *viewer;

    TAILQ_FOREACH (viewer, &match->viewers, in_match) {
        if (!is_up_to_date(viewer))
            continue;
        enum viewer kind =
            match->record.game->has_secrets ? place_viewer(viewer->place) : VIEW_WATCHER;
        if (!states[kind].line)
            states[kind] = share(with_clock(match, message_state(match->referee, ply, kind)));
        send_newest(viewer, &states[kind], asker);
    }
    for (int kind = 0; kind < VIEWERS; kind++)
        shared_clear(&states[kind]);
}

void stream_tell_chat(struct server *server, int64_t match_id, json_t *message,
                      struct connection *asker)
{
    struct shared shared = share(message);
    struct connection *listener;

    TAILQ_FOREACH (listener, &server->connections, in_server)
        if (listener->chat_match_id == match_id || listener == asker)
            send_shared(listener, &shared, asker);
    shared_clear(&shared);
}
