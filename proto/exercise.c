#include "proto/exercise.h"

#include "common/text.h"
#include "proto/message.h"

#include <stdlib.h>

enum verdict { VERDICT_OPEN, VERDICT_RIGHT, VERDICT_SOLVED, VERDICT_WRONG };

static const struct {
    const char *name, *usual_sentence;
} verdicts[] = {
    [VERDICT_OPEN] = {"open", "Find the best move."},
    [VERDICT_RIGHT] = {"right", "That is right. Go on."},
    [VERDICT_SOLVED] = {"solved", "That is right."},
    [VERDICT_WRONG] = {"wrong", "That is not it. Try again."},
};

struct play {
    struct referee *referee;
    int seat; /* the learner's */
    json_t *settings, *stream;
    size_t stream_bytes;
    const json_t *step; /* where in the tree the learner is: the exercise, or a right answer */
    enum verdict verdict;
    const char *say; /* NULL for the verdict's usual sentence */
};

static bool tell(struct play *play, json_t *message, struct why *why)
{
    play->stream_bytes += json_dumpb(message, NULL, 0, JSON_COMPACT);
    json_array_append_new(play->stream, message);
    return play->stream_bytes <= EXERCISE_STREAM_MAX ||
           refuse(why, "the exercise's stream is over %d KiB", EXERCISE_STREAM_MAX >> 10);
}

/* `action` is NULL if the exercise has something other than text there. */
static bool make_move(struct play *play, const char *action, struct why *why)
{
    struct ply ply;

    if (!action)
        return refuse(why, "an action must be a string");
    if (!referee_replay(play->referee, action, NULL, &ply, why))
        return false;
    bool ok = tell(play, message_state(play->referee, &ply, play->seat), why);
    ply_clear(&ply);
    return ok;
}

static json_t *read_setup(const struct game *game, const json_t *exercise, const json_t *settings,
                          struct why *why)
{
    const struct setting *start = settings_start(game);
    json_t *setup = NULL;

    if (start && json_object_get(settings, start->name))
        return game->roll_setup(settings, &(struct rng){0}, why);
    return field_object(exercise, "setup", FIELD_REQUIRED, &setup, why) ? json_incref(setup) : NULL;
}

static json_t *start_message(const struct play *play)
{
    json_t *players = json_array();

    for (int seat = 0; seat < SEATS; seat++)
        json_array_append_new(players,
                              json_pack("{ss sb}", "name", seat == play->seat ? "you" : "opponent",
                                        "bot", seat != play->seat));
    return message_start("EXERCISE", play->referee->game, "1970-01-01T00:00:00Z", play->settings,
                         players);
}

static bool set_up(struct play *play, const json_t *exercise, struct why *why)
{
    const struct game *game = game_find(json_text(exercise, "game"), why);
    json_t *given = NULL;

    if (!game || !field_object(exercise, "settings", FIELD_OPTIONAL, &given, why) ||
        !(play->settings = settings_complete(game, given, why)))
        return false;
    json_auto_t *setup = read_setup(game, exercise, play->settings, why);
    play->referee = setup ? referee_new(game, play->settings, true, setup, why) : NULL;
    return play->referee && tell(play, start_message(play), why) &&
           tell(play, message_state(play->referee, &(struct ply){0}, play->seat), why);
}

static bool read_sentence(const json_t *object, const char *key, const char **sentence,
                          struct why *why)
{
    return field_string(object, key, FIELD_OPTIONAL, sentence, why) &&
           (!*sentence || text_is_line(*sentence, EXERCISE_SENTENCE_MAX) ||
            refuse_key(why, key, "has 1 to %d characters, and no control characters",
                       EXERCISE_SENTENCE_MAX));
}

static bool has_answers(const json_t *step)
{
    return json_object_size(json_object_get(step, "answers")) > 0;
}

static bool check_learner_moves(const struct play *play, struct why *why)
{
    return referee_turn(play->referee) != NO_SEAT ||
           refuse(why, "the match is over where the learner should move");
}

static bool begin(struct play *play, const json_t *exercise, struct why *why)
{
    json_t *history = NULL, *action;
    size_t i;

    if (!field_array(exercise, "history", FIELD_OPTIONAL, &history, why))
        return false;
    if (json_array_size(history) > EXERCISE_HISTORY_MAX)
        return refuse_key(why, "history", "has at most %d moves", EXERCISE_HISTORY_MAX);
    if (!has_answers(exercise))
        return refuse_key(why, "answers", "must be an object with at least one action");
    play->seat = (int)(json_array_size(history) % SEATS);
    play->step = exercise;
    if (!set_up(play, exercise, why))
        return false;
    json_array_foreach (history, i, action)
        if (!make_move(play, json_string_value(action), why))
            return refuse_in_entry(why, "history", i);
    return check_learner_moves(play, why) && read_sentence(exercise, "text", &play->say, why);
}

/* Shows what a wrong move allows, in a game that can name the threats to a seat. */
static bool punish(struct play *play, struct why *why)
{
    const struct referee *referee = play->referee;

    if (referee_turn(referee) == NO_SEAT || referee->game->has_secrets)
        return true;
    json_auto_t *view = referee->game->view(referee->state, play->seat),
                *question = json_pack("{ss si}", "ask", "threats", "seat", play->seat);
    const struct knowledge known = {play->settings, view, NULL, referee_turn(referee)};
    json_auto_t *threats = referee->game->query(&known, question, NULL);
    const json_t *first = json_array_get(json_object_get(threats, "actions"), 0);
    return !first || make_move(play, json_string_value(first), why);
}

static bool take_wrong(struct play *play, const char *action, struct why *why)
{
    play->verdict = VERDICT_WRONG;
    return read_sentence(play->step, "otherwise", &play->say, why) &&
           read_sentence(json_object_get(play->step, "mistakes"), action, &play->say, why) &&
           punish(play, why);
}

static bool take_right(struct play *play, const json_t *answer, struct why *why)
{
    const json_t *reply = json_object_get(answer, "reply");

    if (!read_sentence(play->step, "right", &play->say, why) ||
        !read_sentence(answer, "say", &play->say, why))
        return false;
    play->verdict = has_answers(answer) ? VERDICT_RIGHT : VERDICT_SOLVED;
    play->step = answer;
    if (!reply && play->verdict == VERDICT_RIGHT)
        return refuse(why, "an answer with \"answers\" of its own needs a \"reply\"");
    if (reply && !make_move(play, json_string_value(reply), why))
        return refuse_under(why, "reply");
    return play->verdict == VERDICT_SOLVED || check_learner_moves(play, why);
}

static bool take_action(struct play *play, const json_t *action, struct why *why)
{
    if (play->verdict >= VERDICT_SOLVED)
        return refuse(why, "no action can follow one that is wrong or that solves the exercise");
    if (!make_move(play, json_string_value(action), why)) {
        if (json_is_string(action) && play->stream_bytes <= EXERCISE_STREAM_MAX)
            why_set_kind(why, WHY_ILLEGAL_ACTION);
        return false;
    }

    const json_t *state = json_array_get(play->stream, json_array_size(play->stream) - 1);
    const char *exact = json_text(state, "action");
    const json_t *answer = json_object_get(json_object_get(play->step, "answers"), exact);
    play->say = NULL;
    return answer ? take_right(play, answer, why) : take_wrong(play, exact, why);
}

static void close_stream(struct play *play)
{
    const struct referee *referee = play->referee;

    if (referee->result != RESULT_NONE) {
        json_array_append_new(play->stream, message_over(referee->result, referee->reason));
    } else if (play->verdict < VERDICT_SOLVED) {
        json_object_set_new(json_array_get(play->stream, json_array_size(play->stream) - 1),
                            "legal", message_legal(referee));
    }
}

/* The first answer at each step. */
static json_t *solution_from(const json_t *step)
{
    json_t *solution = json_array();

    while (has_answers(step)) {
        void *first = json_object_iter(json_object_get(step, "answers"));
        struct action action;
        text_clean(action.text, sizeof action.text, json_object_iter_key(first));
        json_array_append_new(solution, json_string(action.text));
        step = json_object_iter_value(first);
    }
    return solution;
}

static json_t *play_out(struct play *play, struct exercise_attempt attempt, struct why *why)
{
    json_t *action;
    size_t i;

    if (json_array_size(attempt.actions) > EXERCISE_ACTIONS_MAX) {
        why_set(why, "\"actions\" has at most %d moves", EXERCISE_ACTIONS_MAX);
        return NULL;
    }
    if (!begin(play, attempt.exercise, why)) {
        why_prefix(why, "in the exercise: ");
        return NULL;
    }
    json_array_foreach (attempt.actions, i, action)
        if (!take_action(play, action, why))
            return NULL;
    close_stream(play);
    return json_pack("{ss si ss ss so* sO}", "type", "exercise", "seat", play->seat, "verdict",
                     verdicts[play->verdict].name, "say",
                     play->say ? play->say : verdicts[play->verdict].usual_sentence, "solution",
                     attempt.reveal ? solution_from(play->step) : NULL, "stream", play->stream);
}

json_t *exercise_play(struct exercise_attempt attempt, struct why *why)
{
    struct play play = {.stream = json_array()};
    json_t *message = play_out(&play, attempt, why);

    free(play.referee);
    json_decref(play.settings);
    json_decref(play.stream);
    return message;
}

bool exercise_transcript(const json_t *message, struct transcript *stream, struct why *why)
{
    json_t *entry;
    size_t i;

    json_array_foreach (json_object_get(message, "stream"), i, entry)
        if (!transcript_add(stream, entry, why))
            return false;
    return stream->newest || refuse(why, "the exercise has no position");
}
