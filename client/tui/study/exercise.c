/* The screen of a lesson or a puzzle: a board, the task beside it, and the answer to each move. */
#include "client/app/study/course.h"
#include "client/tui/board_view.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/screens.h"
#include "common/memory.h"

#include <stdlib.h>

struct study_screen {
    struct ui *ui;
    struct server_target server;
    struct study study;
    struct board_view view; /* open while there is an exercise */
    struct why message;     /* shown until the next input */
};

static void show_position(struct study_screen *screen, bool live)
{
    const struct attempt *attempt = &screen->study.attempt;
    struct scene *scene = &screen->view.scene;

    json_replace(&scene->legal, json_incref(attempt_legal(attempt)));
    scene->plays = scene->legal != NULL;
    board_view_show(&screen->view,
                    (struct viewpoint){&attempt->stream, attempt->seat, attempt->seat},
                    attempt->stream.state_count - 1, live, NULL, 0);
}

static void play(void *self, const char *action)
{
    struct study_screen *screen = self;
    struct why why;

    if (!study_play(&screen->study, action, &why)) {
        dialog_notice(screen->ui, "Cannot play that", why.text);
        return;
    }
    show_position(screen, true);
    if (screen->study.attempt.status == ATTEMPT_SOLVED)
        board_view_sound(&screen->view, SOUND_WIN);
}

static void show_exercise(void *self)
{
    struct study_screen *screen = self;
    const struct attempt *attempt = &screen->study.attempt;

    board_view_close(&screen->view);
    ui_redraw(screen->ui);
    if (!attempt->exercise)
        return;
    screen->view.scene =
        (struct scene){screen->ui, .between_people = true, .play = play, .context = screen};
    screen->view.aids =
        (struct aids){attempt_shows(attempt, "paths"), attempt_shows(attempt, "threats"),
                      attempt_shows(attempt, "sonar")};
    board_view_open(&screen->view, &attempt->stream);
    show_position(screen, false);
}

static void draw_fetching(const struct study *study, struct canvas *canvas, struct rect body)
{
    const struct phrase text = study->link ? text_format("Making a puzzle…")
                                           : text_format("No puzzle: %s.", study->error.text);

    canvas_wrap(canvas, rect_centred(body, int_min(text_width(text.text), 60), 4), INK_PLAIN,
                text.text);
    footer_draw(canvas, INK_PLAIN, NULL,
                (const struct button[]){{K_ENTER, "Try again", .hidden = study->link != NULL},
                                        {K_ESCAPE, "Leave"},
                                        {0}});
}

static void guide_solved(const struct study *study, struct guide *guide)
{
    if (study_is_at_last_lesson(study)) {
        guide_say(guide, PAPER_SELECTED | BOLD, "That was the last lesson. Now win a match!");
        guide_key(guide, K_ENTER, "Play the computer");
        guide_key(guide, 'z', "Puzzles");
        return;
    }
    guide_say(guide, PAPER_SELECTED | BOLD, "Solved%s",
              study->kind == STUDY_PUZZLES && !study->counts
                  ? ". With help or a second try, it does not add to your streak."
                  : "!");
    guide_key(guide, K_ENTER, study->kind == STUDY_LESSONS ? "Next lesson" : "Next puzzle");
}

static void draw_footer(const struct study_screen *screen, struct canvas *canvas)
{
    struct guide guide = {0};

    if (screen->view.scene.legal) {
        screen->view.type->guide(screen->view.board, &guide);
    } else if (screen->study.attempt.status == ATTEMPT_WRONG) {
        guide_say(&guide, INK_WARN | BOLD, "That is not it.");
        guide_key(&guide, K_ENTER, "Try again");
        guide_key(&guide, 'h', "Show the solution");
    } else {
        guide_solved(&screen->study, &guide);
    }
    if (*screen->message.text)
        guide_say(&guide, INK_GOOD | BOLD, "%s", screen->message.text);
    footer_draw(canvas, guide.style, guide.message, guide.keys);
}

static void draw(void *self, struct canvas *canvas)
{
    static const struct {
        unsigned style;
        const char *title;
    } cards[] = {[ATTEMPT_OPEN] = {INK_ACCENT, "Your task"},
                 [ATTEMPT_RIGHT] = {INK_GOOD, "Right so far"},
                 [ATTEMPT_SOLVED] = {INK_GOOD, "Right"},
                 [ATTEMPT_WRONG] = {INK_BAD, "Not quite"}};
    struct study_screen *screen = self;
    struct study *study = &screen->study;
    enum attempt_status status = study->attempt.status;
    struct rect body =
        header_draw(canvas, study->game->title, study_title(study).text, study_score(study).text);
    bool scrolls = screen->view.scene.ply >= 2 * SEATS; /* in the smallest window */
    const struct button toolbar[] = {
        {'h', "Solution", .hidden = status == ATTEMPT_SOLVED},
        {'n', "Skip", .hidden = status == ATTEMPT_SOLVED},
        {'c', "All lessons", .hidden = study->kind != STUDY_LESSONS},
        {CONTROL('K'), "Earlier moves", .hidden = !scrolls},
        {CONTROL('J'), "Later", .hidden = !scrolls},
        {'?', "Help"},
        {'q', "Leave"},
        {0},
    };

    if (!screen->view.board) {
        draw_fetching(study, canvas, body);
        return;
    }
    struct rect sidebar = board_view_draw_board(&screen->view, canvas, toolbar);
    card_draw(canvas, &sidebar, cards[status].style | BOLD, cards[status].title,
              study->attempt.say.text, NULL);
    board_view_draw_log(&screen->view, canvas, sidebar, false);
    draw_footer(screen, canvas);
    if (screen->view.scene.legal && (screen->view.aids.sonar || screen->view.aids.warned))
        study_note_aid(study);
}

static void open_lesson(void *self, int lesson)
{
    study_open_lesson(&((struct study_screen *)self)->study, lesson);
    show_exercise(self);
}

static void choose_lesson(struct study_screen *screen)
{
    const struct study *study = &screen->study;
    json_t *items = json_array();
    const json_t *lesson;
    size_t i;

    json_array_foreach (course_lessons(study->game), i, lesson) {
        bool done = course_is_done(&study->app->preferences, study->game, (int)i);
        json_array_append_new(items, json_sprintf("%zu  %s\t%s", i + 1, json_text(lesson, "title"),
                                                  done ? "done" : ""));
    }
    dialog_choose(screen->ui, "Lessons", items, study->lesson, open_lesson, screen);
}

static void go_on(struct study_screen *screen)
{
    if (study_is_at_last_lesson(&screen->study)) {
        ui_close(screen->ui, screen);
        new_match_quick(screen->ui, screen->study.game, NULL);
        return;
    }
    study_next(&screen->study);
    show_exercise(screen);
}

static void reveal(struct study_screen *screen)
{
    const char *action = study_reveal(&screen->study);

    show_position(screen, false);
    screen->view.type->suggest(screen->view.board, action);
    why_set(&screen->message, "The solution: %s. Enter plays it.", action);
}

static bool exercise_input(struct study_screen *screen, struct input input)
{
    struct study *study = &screen->study;
    bool solved = study->attempt.status == ATTEMPT_SOLVED;

    if (screen->view.type->input(screen->view.board, input))
        return true;
    if (input.key == 'n' || (input.key == K_ENTER && solved)) {
        go_on(screen);
    } else if (input.key == K_ENTER || input.key == 'u') {
        attempt_retry(&study->attempt);
        show_position(screen, false);
    } else if (input.key == 'h' && !solved) {
        reveal(screen);
    } else if (input.key == 'c' && study->kind == STUDY_LESSONS) {
        choose_lesson(screen);
    } else if (input.key == 'z' && study->kind == STUDY_LESSONS) {
        ui_close(screen->ui, screen);
        study_show(screen->ui, NULL, study->game, STUDY_PUZZLES);
    } else {
        return false;
    }
    return true;
}

static void take_input(void *self, struct input input)
{
    struct study_screen *screen = self;

    *screen->message.text = '\0';
    if (board_view_input(&screen->view, input) ||
        (screen->view.board && exercise_input(screen, input)))
        return;
    if (input.key == K_ESCAPE || input.key == 'q')
        ui_close(screen->ui, screen);
    else if (input.key == K_ENTER && !screen->study.link)
        go_on(screen);
}

static void release(void *self)
{
    struct study_screen *screen = self;

    board_view_close(&screen->view);
    study_end(&screen->study);
    free(screen);
}

void study_show(struct ui *ui, const struct server_target *server, const struct game *game,
                enum study_kind kind)
{
    static const struct screen_type type = {draw, take_input, .release = release};
    struct study_screen *screen = xmalloc(sizeof *screen);

    *screen = (struct study_screen){ui, server ? *server : (struct server_target){0},
                                    .view.scene.ui = ui};
    screen->study = (struct study){ui_app(ui),    game,  kind, server ? &screen->server : NULL,
                                   show_exercise, screen};
    study_begin(&screen->study);
    show_exercise(screen);
    ui_push(ui, &type, screen);
}
