#include "common/text.h"
#include "proto/compare.h"
#include "proto/log_file.h"
#include "proto/message.h"

#include <stdlib.h>

/* Drops the events that this version does not know, and returns those that dice decided. */
static json_t *sort_events(const struct game *game, json_t *state)
{
    json_t *known = json_array(), *chance = json_array(), *event;
    size_t i;

    json_array_foreach (json_object_get(state, "events"), i, event) {
        const char *name = json_text(event, "event");
        if (text_listed(name, game->chances))
            json_array_append(chance, event);
        if (text_listed(name, game->chances) || text_listed(name, game->events) ||
            text_equal(name, "timeout") || !*name)
            json_array_append(known, event);
    }
    json_object_set_new(state, "events", known);
    return chance;
}

static bool replay_move(const struct transcript *log, struct referee *referee, const char *action,
                        const json_t *chance, struct ply *ply, struct why *why)
{
    if (!action && !json_int(log->settings, "move_seconds", 0))
        return refuse(why, "the action is missing, and with no clock a move cannot be lost");
    if (!referee_replay(referee, action, chance, ply, why))
        return refuse_in(why, "after '%.40s': ", action ? action : "a lost move");
    return true;
}

static bool verify_state(const struct transcript *log, struct referee *referee, int index,
                         struct why *why)
{
    json_auto_t *state = transcript_state(log, index), *chance = sort_events(log->game, state);
    const char *action = NULL;
    struct ply ply = {0};

    if (!field_string(state, "action", FIELD_OPTIONAL, &action, why))
        return false;
    if (index == 0 && action)
        return refuse(why, "ply 0 cannot have an action");
    if (index > 0 && !replay_move(log, referee, action, chance, &ply, why))
        return false;

    json_auto_t *expected = message_state(referee, &ply, VIEW_LOG);
    json_object_del(expected, "action"); /* it was just played, however it was spelled */
    ply_clear(&ply);
    return compare_logged(state, expected, log->game->unordered, why);
}

static bool verify_over(const struct transcript *log, const struct referee *referee,
                        struct why *why)
{
    const char *reason = json_text(log->over, "reason");
    enum end_reason known = end_reason_find(reason);
    bool has_winner = json_int(log->over, "winner", NO_SEAT) != NO_SEAT;

    if (referee->result != RESULT_NONE) {
        json_auto_t *expected = message_over(referee->result, referee->reason);
        return compare_logged(log->over, expected, NULL, why);
    }
    if (text_equal(reason, log->game->end_reason) || known == END_MOVE_LIMIT)
        return refuse(why, "the reason is \"%s\", but by the rules the match goes on", reason);
    if (end_reasons[known].winner == (has_winner ? WINNER_NEVER : WINNER_ALWAYS))
        return refuse(why, "a match that is \"%s\" has %s winner", reason, has_winner ? "no" : "a");
    return true;
}

/* A saved start leaves nothing to chance, so ply 0 must be exactly it. */
static bool verify_saved_start(const struct transcript *log, const json_t *view, struct why *why)
{
    const struct setting *start = settings_start(log->game);
    const json_t *saved = start ? json_object_get(log->settings, start->name) : NULL;

    return !saved || compare_logged(view, saved, log->game->unordered, why) ||
           refuse_in(why, "ply 0 is not the %s of the settings: ", start->name);
}

/* Leaves *line at the line that it checked last. */
static bool verify_lines(const struct transcript *log, size_t *line, struct why *why)
{
    json_auto_t *first = transcript_state(log, 0);
    const json_t *setup = json_object_get(first, "view");
    struct referee *referee =
        referee_new(log->game, log->settings, transcript_any_bot(log), setup, why);
    bool ok = referee && verify_saved_start(log, setup, why);

    *line = log->states[0].line_number;
    for (int i = 0; ok && i < log->state_count; i++) {
        *line = log->states[i].line_number;
        ok = verify_state(log, referee, i, why);
    }
    if (ok && log->over) {
        *line = log->over_line_number;
        ok = verify_over(log, referee, why);
    } else if (ok) {
        ok = refuse(why, "the log is incomplete: no \"over\" follows");
    }
    free(referee);
    return ok;
}

bool log_verify(const struct transcript *log, struct why *why)
{
    size_t line;
    return verify_lines(log, &line, why) || refuse_in(why, "line %zu: ", line);
}
