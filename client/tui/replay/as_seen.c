#include "client/tui/replay/as_seen.h"

#include "common/text.h"
#include "proto/message.h"

#include <stdlib.h>

static bool replay_ply(const struct transcript *log, int index, struct referee *referee,
                       struct ply *ply, struct why *why)
{
    json_auto_t *state = transcript_state(log, index), *chance = json_array();
    json_t *event;
    size_t i;

    json_array_foreach (json_object_get(state, "events"), i, event)
        if (text_listed(json_text(event, "event"), log->game->chances))
            json_array_append(chance, event);
    return referee_replay(referee, json_string_value(json_object_get(state, "action")), chance, ply,
                          why) ||
           refuse_in(why, "move %d: ", index);
}

bool log_as_seen(const struct transcript *log, int seat, struct transcript *seen, struct why *why)
{
    json_auto_t *first = transcript_state(log, 0);
    struct referee *referee = referee_new(log->game, log->settings, transcript_any_bot(log),
                                          json_object_get(first, "view"), why);
    bool ok = referee && transcript_add(seen, log->start, why);

    for (int index = 0; ok && index < log->state_count; index++) {
        struct ply ply = {0};
        ok = index == 0 || replay_ply(log, index, referee, &ply, why);
        json_auto_t *state = ok ? message_state(referee, &ply, seat) : NULL;
        ok = ok && transcript_add(seen, state, why);
        ply_clear(&ply);
    }
    free(referee);
    return ok;
}
