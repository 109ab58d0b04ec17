#include "proto/log_replay.h"

#include "common/text.h"
#include "proto/message.h"

#include <stdlib.h>

static json_t *chance_events(const struct game *game, const json_t *state)
{
    json_t *chance = json_array(), *event;
    size_t i;

    json_array_foreach (json_object_get(state, "events"), i, event)
        if (text_listed(json_text(event, "event"), game->chances))
            json_array_append(chance, event);
    return chance;
}

bool log_replay_move(const struct transcript *log, struct referee *referee, const json_t *state,
                     struct ply *ply, struct why *why)
{
    json_auto_t *chance = chance_events(log->game, state);
    const char *action = NULL;

    if (!field_string(state, "action", FIELD_OPTIONAL, &action, why))
        return false;
    if (json_int(state, "ply", 0) == 0)
        return !action || refuse(why, "ply 0 cannot have an action");

    return referee_replay(referee, action, chance, ply, why) ||
           refuse_in(why, "after '%.40s': ", action ? action : "a lost move");
}

bool log_replay(const struct transcript *log, log_visitor *visit, void *context, struct why *why)
{
    json_auto_t *first = transcript_state(log, 0);
    struct referee *referee = referee_new(log->game, log->settings, transcript_any_bot(log),
                                          json_object_get(first, "view"), why);
    size_t line = log->states[0].line_number;
    bool ok = referee != NULL;

    for (int i = 0; ok && i < log->state_count; i++) {
        json_auto_t *logged = transcript_state(log, i);
        struct ply ply = {0};
        line = log->states[i].line_number;
        ok = log_replay_move(log, referee, logged, &ply, why) &&
             visit(context, referee, &ply, logged, why);
        ply_clear(&ply);
    }
    free(referee);
    return ok || (line && refuse_in(why, "line %zu: ", line));
}

bool log_tell_seat(struct transcript *seen, int seat, const struct referee *referee,
                   const struct ply *ply, struct why *why)
{
    json_auto_t *state = message_state(referee, ply, seat);

    return transcript_add(seen, state, why);
}

struct seat_stream {
    int seat;
    struct transcript *seen;
};

static bool tell_seat(void *context, const struct referee *referee, const struct ply *ply,
                      json_t *logged, struct why *why)
{
    const struct seat_stream *stream = context;

    (void)logged;
    return log_tell_seat(stream->seen, stream->seat, referee, ply, why);
}

bool log_as_seen(const struct transcript *log, int seat, struct transcript *seen, struct why *why)
{
    return transcript_add(seen, log->start, why) &&
           log_replay(log, tell_seat, &(struct seat_stream){seat, seen}, why);
}
