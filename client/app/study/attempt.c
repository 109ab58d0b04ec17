#include "client/app/study/attempt.h"

#include "common/memory.h"

void attempt_clear(struct attempt *attempt)
{
    json_decref(attempt->exercise);
    json_decref(attempt->actions);
    transcript_clear(&attempt->stream);
    *attempt = (struct attempt){0};
}

/* Takes over the actions. */
static bool play_out(struct attempt *attempt, json_t *exercise, json_t *actions, struct why *why)
{
    static const char *const verdicts[] = {"open", "right", "solved", "wrong"};
    struct attempt next = {json_incref(exercise), actions};
    json_auto_t *answer = exercise_play((struct exercise_attempt){exercise, actions, true}, why);

    if (!answer || !exercise_transcript(answer, &next.stream, why)) {
        attempt_clear(&next);
        return false;
    }
    const json_t *solution = json_array_get(json_object_get(answer, "solution"), 0);
    next.seat = json_int(answer, "seat", 0);
    next.status = text_index(json_text(answer, "verdict"), verdicts, COUNT_OF(verdicts));
    next.say = text_format("%s", json_text(answer, "say"));
    if (solution)
        text_clean(next.solution.text, sizeof next.solution.text, json_string_value(solution));
    attempt_clear(attempt);
    *attempt = next;
    return true;
}

bool attempt_begin(struct attempt *attempt, json_t *exercise, struct why *why)
{
    return play_out(attempt, exercise, json_array(), why);
}

bool attempt_play(struct attempt *attempt, const char *action, struct why *why)
{
    if (!text_is_line(action, EXERCISE_SENTENCE_MAX))
        return refuse(why, "that is not an action");

    json_t *actions = json_copy(attempt->actions);
    json_array_append_new(actions, json_string(action));
    return play_out(attempt, attempt->exercise, actions, why);
}

void attempt_retry(struct attempt *attempt)
{
    if (attempt->status != ATTEMPT_WRONG)
        return;

    json_t *actions = json_copy(attempt->actions);
    json_array_remove(actions, json_array_size(actions) - 1);
    play_out(attempt, attempt->exercise, actions, NULL);
}

json_t *attempt_legal(const struct attempt *attempt)
{
    return json_object_get(attempt->stream.newest, "legal");
}

bool attempt_shows(const struct attempt *attempt, const char *aid)
{
    const json_t *name;
    size_t i;

    json_array_foreach (json_object_get(attempt->exercise, "show"), i, name)
        if (text_equal(json_string_value(name), aid))
            return true;
    return false;
}
