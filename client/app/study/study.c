#include "client/app/study/study.h"

#include "client/app/study/course.h"
#include "client/app/wording.h"
#include "proto/request_learning.h"

enum { PUZZLES_PER_DIFFICULTY = 3 };

static int lesson_count(const struct game *game)
{
    return (int)json_array_size(course_lessons(game));
}

static void hang_up(struct study *study)
{
    link_close(study->link);
    study->link = NULL;
}

static void end_fetch(struct study *study)
{
    hang_up(study);
    if (study->fetched)
        study->fetched(study->context);
}

static void ask_for_puzzle(struct study *study)
{
    int streak = study->app->preferences.games[game_index(study->game)].streak;
    int difficulty = DIFFICULTY_MIN + streak / PUZZLES_PER_DIFFICULTY;
    bool daily = study->kind == STUDY_DAILY;

    study->difficulty = difficulty < DIFFICULTY_MAX ? difficulty : DIFFICULTY_MAX;
    link_send(study->link, get_puzzle_request_write((struct get_puzzle_request){
                               study->game, daily ? 0 : study->difficulty, daily}));
}

static void take_puzzle(struct study *study, const json_t *puzzle)
{
    json_t *exercise = json_object_get(puzzle, "exercise");

    study->day = text_format("%.10s", json_text(puzzle, "day"));
    study->counts = study->kind == STUDY_PUZZLES;
    if (json_is(exercise, "game", study->game->name))
        attempt_begin(&study->attempt, exercise, &study->error);
    else
        why_set(&study->error, "the server sent no puzzle of %s", study->game->title);
}

static void on_message(void *context, json_t *message)
{
    struct study *study = context;

    if (message_is(message, "welcome") && json_int(message, "revision", 1) >= 2) {
        ask_for_puzzle(study);
        return;
    }
    if (message_is(message, "welcome"))
        why_set(&study->error,
                "this server is too old to make puzzles; those in the menu need none");
    else if (message_is(message, "puzzle"))
        take_puzzle(study, message);
    else if (message_is(message, "error") || message_is(message, "job_failed"))
        wording_refusal(message, &study->error);
    else
        return;
    end_fetch(study);
}

static void on_status(void *context, enum link_status status, const struct why *why)
{
    struct study *study = context;

    if (status != LINK_DOWN && status != LINK_FAILED)
        return;
    study->error = *why;
    end_fetch(study);
}

/* Each puzzle has a connection of its own, so nothing has to be kept up while the user thinks. */
static void fetch_puzzle(struct study *study)
{
    struct server_target solo;

    study_end(study);
    if (study->server || app_solo(study->app, &solo, &study->error))
        study->link = app_connect(
            study->app, study->server ? study->server : &solo, study->app->preferences.name,
            (struct link_handlers){on_message, on_status, study}, &study->error);
}

void study_open_lesson(struct study *study, int lesson)
{
    study->lesson = lesson;
    attempt_begin(&study->attempt, json_array_get(course_lessons(study->game), lesson),
                  &study->error);
}

void study_begin(struct study *study)
{
    int lesson = 0;

    if (study->kind != STUDY_LESSONS) {
        fetch_puzzle(study);
        return;
    }
    while (course_is_done(&study->app->preferences, study->game, lesson) &&
           lesson < lesson_count(study->game))
        lesson++;
    study_open_lesson(study, lesson < lesson_count(study->game) ? lesson : 0);
}

void study_end(struct study *study)
{
    hang_up(study);
    attempt_clear(&study->attempt);
}

bool study_is_at_last_lesson(const struct study *study)
{
    return study->kind == STUDY_LESSONS && study->lesson + 1 >= lesson_count(study->game);
}

static void end_streak(struct study *study)
{
    if (study->kind == STUDY_PUZZLES)
        preferences_count_puzzle(&study->app->preferences, study->game, false);
    study->counts = false;
}

void study_next(struct study *study)
{
    if (study->kind == STUDY_LESSONS) {
        study_open_lesson(study, study_is_at_last_lesson(study) ? 0 : study->lesson + 1);
        return;
    }
    if (study->attempt.exercise && study->attempt.status != ATTEMPT_SOLVED)
        end_streak(study);
    if (study->attempt.exercise)
        study->kind = STUDY_PUZZLES;
    fetch_puzzle(study);
}

bool study_play(struct study *study, const char *action, struct why *why)
{
    struct preferences *preferences = &study->app->preferences;
    struct attempt *attempt = &study->attempt;

    if (!attempt_play(attempt, action, why))
        return false;
    if (attempt->status == ATTEMPT_WRONG)
        end_streak(study);
    else if (attempt->status == ATTEMPT_SOLVED && study->kind == STUDY_LESSONS)
        preferences_count_lesson(preferences, study->game, json_text(attempt->exercise, "name"));
    else if (attempt->status == ATTEMPT_SOLVED && study->counts)
        preferences_count_puzzle(preferences, study->game, true);
    return true;
}

const char *study_reveal(struct study *study)
{
    end_streak(study);
    attempt_retry(&study->attempt);
    return study->attempt.solution.text;
}

void study_note_aid(struct study *study)
{
    study->counts = false;
}

struct phrase study_title(const struct study *study)
{
    const char *title = json_text(study->attempt.exercise, "title");

    if (study->kind == STUDY_LESSONS)
        return text_format("Lesson %d of %d: %s", study->lesson + 1, lesson_count(study->game),
                           title);
    if (!study->attempt.exercise)
        return text_format("Puzzles");
    if (study->kind == STUDY_DAILY)
        return text_format("Puzzle of the day, %s: %s", study->day.text, title);
    return text_format("Puzzle, level %d of %d: %s", study->difficulty, DIFFICULTY_MAX, title);
}

struct phrase study_describe_progress(const struct preferences *preferences,
                                      const struct game *game, enum study_kind kind)
{
    const struct progress *progress = &preferences->games[game_index(game)];

    if (kind == STUDY_LESSONS)
        return text_format("%d of %d done", course_count_done(preferences, game),
                           lesson_count(game));
    if (kind == STUDY_DAILY)
        return (struct phrase){""};
    return text_format("streak %d, best %d", progress->streak, progress->best_streak);
}

struct phrase study_score(const struct study *study)
{
    return study_describe_progress(&study->app->preferences, study->game, study->kind);
}
