/* Lessons and puzzles in lines of text. Nothing happens between moves, so it simply waits. */
#include "client/app/words.h"
#include "client/plain/plain.h"
#include "client/plain/print.h"
#include "common/os/command_line.h"
#include "common/os/shell.h"

#include <stdlib.h>
#include <strings.h>

enum outcome { GO_ON, NEXT, QUIT };

static void say_plies_after(const struct attempt *attempt, int ply)
{
    while (++ply < attempt->stream.state_count)
        say_ply(&attempt->stream, ply, attempt->seat);
}

static void show_position(const struct attempt *attempt)
{
    const struct transcript *stream = &attempt->stream;
    int ply = stream->state_count - 1;

    print_board(stream, ply, attempt->seat);
    if (attempt_shows(attempt, "paths") || attempt_shows(attempt, "sonar"))
        game_text(stream->game)->print_aids(stream, ply, attempt->seat, stdout);
    say("%s", attempt->say.text);
}

static enum outcome play(struct study *study, const char *action)
{
    struct attempt *attempt = &study->attempt;
    int ply = attempt->stream.state_count - 1;
    struct why why;

    if (!study_play(study, action, &why)) {
        say("Sorry: %s.", why.text);
        return GO_ON;
    }
    say_plies_after(attempt, ply);
    if (attempt->status == ATTEMPT_RIGHT) {
        show_position(attempt);
        return GO_ON;
    }
    say("%s", attempt->say.text);
    if (attempt->status == ATTEMPT_SOLVED)
        return NEXT;
    attempt_retry(attempt);
    say("That move is taken back. Try again, or type solution.");
    return GO_ON;
}

static enum outcome take_line(struct study *study, const char *line)
{
    const char *word = line + (*line == '/');

    if (strcasecmp(word, "quit") == 0 || strcasecmp(word, "exit") == 0)
        return QUIT;
    if (strcasecmp(word, "skip") == 0)
        return NEXT;
    if (strcasecmp(word, "solution") == 0) {
        say("The solution: %s", study_reveal(study));
    } else if (strcasecmp(word, "legal") == 0) {
        say_actions(attempt_legal(&study->attempt));
    } else if (strcasecmp(word, "board") == 0) {
        show_position(&study->attempt);
    } else if (strcasecmp(word, "help") == 0) {
        print_rules(study->game);
        say("Or type: solution, skip, board, legal, quit.");
    } else if (*line) {
        return play(study, line);
    }
    return GO_ON;
}

/* A line too long for the buffer is no action, and its rest is dropped. */
static enum outcome read_move(struct study *study)
{
    struct phrase line;
    size_t length = 0;
    int byte;

    say("Your move:");
    if (fflush(stdout) != 0)
        return QUIT;
    while ((byte = getchar()) != EOF && byte != '\n')
        if (length + 1 < sizeof line.text)
            line.text[length++] = (char)(byte == '\t' ? ' ' : byte ? byte : '?');
    line.text[length] = '\0';
    if (byte == EOF && length == 0)
        return QUIT;
    return take_line(study, text_trimmed(line.text + text_bom_length(line.text, length)).text);
}

static enum outcome do_exercise(struct study *study)
{
    const struct phrase score = study_score(study);
    enum outcome outcome = GO_ON;

    putchar('\n');
    say("%s. %s%s%s%s", study->game->title, study_title(study).text, *score.text ? " (" : "",
        score.text, *score.text ? ")" : "");
    say_plies_after(&study->attempt, 0);
    show_position(&study->attempt);
    while (outcome == GO_ON)
        outcome = read_move(study);
    return outcome;
}

static bool wait_for_exercise(const struct study *study)
{
    while (study->link)
        event_base_loop(study->app->base, EVLOOP_ONCE);
    return study->attempt.exercise != NULL;
}

static void say_course_is_over(const struct game *game)
{
    char *program = shell_command("highwave");

    say("That was the last lesson. Now try: %s play %s --plain", program, game->name);
    free(program);
}

int plain_study(struct app *app, const struct game *game, enum study_kind kind)
{
    struct study study = {app, game, kind};

    print_warning(app);
    fputs(game_text(game)->actions, stdout);
    say("Type an action, or: solution, skip, help, quit.");
    study_begin(&study);
    while (wait_for_exercise(&study) && do_exercise(&study) == NEXT) {
        if (study_is_at_last_lesson(&study)) {
            say_course_is_over(game);
            break;
        }
        study_next(&study);
    }
    int status = study.attempt.exercise ? EXIT_SUCCESS : command_failure(&study.error);
    study_end(&study);
    return status;
}
