#include "common/text.h"
#include "proto/compare.h"
#include "proto/log_file.h"
#include "proto/log_replay.h"
#include "proto/message.h"

/* The result that the rules give for the moves so far. */
struct verifier {
    const struct transcript *log;
    enum result result;
    const char *reason;
};

/* Ignores kinds of event that a later version may have added. */
static void drop_unknown_events(const struct game *game, json_t *state)
{
    json_t *events = json_object_get(state, "events");

    for (size_t i = json_array_size(events); i-- > 0;) {
        const char *name = json_text(json_array_get(events, i), "event");
        if (*name && !text_listed(name, game->chances) && !text_listed(name, game->events) &&
            !text_equal(name, "timeout"))
            json_array_remove(events, i);
    }
}

static bool verify_over(const struct verifier *verifier, struct why *why)
{
    const struct transcript *log = verifier->log;
    const char *reason = json_text(log->over, "reason");
    enum end_reason known = end_reason_find(reason);
    bool has_winner = message_seat_of(log->over, "winner") != NO_SEAT;

    if (verifier->result != RESULT_NONE) {
        json_auto_t *expected = message_over(verifier->result, verifier->reason);
        return compare_logged(log->over, expected, NULL, why);
    }
    if (text_equal(reason, log->game->end_reason) || known == END_MOVE_LIMIT)
        return refuse(why, "the reason is \"%s\", but by the rules the match goes on", reason);
    if (known == END_OUT_OF_TIME && !json_int(log->settings, "clock_seconds", 0))
        return refuse(why, "the reason is \"%s\", but the match has no match clock", reason);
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

static bool verify_state(void *context, const struct referee *referee, const struct ply *ply,
                         json_t *logged, struct why *why)
{
    struct verifier *verifier = context;
    const struct transcript *log = verifier->log;
    json_auto_t *expected = message_state(referee, ply, VIEW_LOG);

    if (referee->ply > 0 && !*ply->action.text && !json_int(log->settings, "move_seconds", 0))
        return refuse(why, "the action is missing, and with no clock a move cannot be lost");
    *verifier = (struct verifier){log, referee->result, referee->reason};
    json_object_del(expected, "action"); /* it was just played, however it was spelled */
    drop_unknown_events(log->game, logged);
    return (referee->ply > 0 || verify_saved_start(log, json_object_get(logged, "view"), why)) &&
           compare_logged(logged, expected, log->game->unordered, why);
}

bool log_verify(const struct transcript *log, struct why *why)
{
    struct verifier verifier = {log};

    if (!log_replay(log, verify_state, &verifier, why))
        return false;
    if (!log->over)
        return refuse(why, "line %zu: the log is incomplete: no \"over\" follows",
                      log->states[log->state_count - 1].line_number);
    return verify_over(&verifier, why) || refuse_in(why, "line %zu: ", log->over_line_number);
}
