#include "client/tui/kit/ui.h"

#include "client/tui/kit/dialog.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>

enum { BANNER_MIN_MS = 5000, BANNER_MAX_MS = 60000, ROWS_ABOVE_BANNER_MIN = 3 };

struct screen {
    const struct screen_type *type;
    void *self;
    bool closed, covered;
    struct screen *below;
};

struct ui {
    struct app *app;
    struct screen *screens; /* the top first, closed ones among them */
    void (*changed)(void *context);
    void *context;
    char *exit_message, *failure;
    char *banner;
    int64_t banner_age, banner_since; /* as of the last frame */
    bool is_banner_placed;            /* in this frame */
    bool bell, too_small, typing;
    int shortcut_key;
    void (*shortcut)(struct ui *ui);
    const void *exit_dialog;
};

struct ui *ui_new(struct app *app)
{
    struct ui *ui = xcalloc(1, sizeof *ui);

    ui->app = app;
    return ui;
}

static struct screen *first_open(struct screen *screen)
{
    while (screen && screen->closed)
        screen = screen->below;
    return screen;
}

/* A screen's release may close or push others, so each search starts again from the top. */
static bool release_one(struct ui *ui)
{
    struct screen **link = &ui->screens;

    while (*link && !(*link)->closed)
        link = &(*link)->below;
    struct screen *screen = *link;
    if (!screen)
        return false;
    *link = screen->below;
    if (screen->self == ui->exit_dialog)
        ui->exit_dialog = NULL;
    if (screen->type->release)
        screen->type->release(screen->self);
    free(screen);
    return true;
}

static void release_closed(struct ui *ui)
{
    for (;;) {
        while (release_one(ui))
            continue;
        struct screen *top = ui->screens;
        if (!top || !top->covered)
            return;
        top->covered = false;
        if (top->type->uncovered)
            top->type->uncovered(top->self);
    }
}

void ui_free(struct ui *ui)
{
    ui->changed = NULL;
    for (struct screen *screen = ui->screens; screen; screen = screen->below)
        screen->closed = true;
    release_closed(ui);
    free(ui->exit_message);
    free(ui->failure);
    free(ui->banner);
    free(ui);
}

struct app *ui_app(const struct ui *ui)
{
    return ui->app;
}

void ui_push(struct ui *ui, const struct screen_type *type, void *self)
{
    struct screen *screen = xmalloc(sizeof *screen), *top = first_open(ui->screens);

    if (top)
        top->covered = true;
    *screen = (struct screen){type, self, .below = ui->screens};
    ui->screens = screen;
    ui_redraw(ui);
}

static struct screen *find_open(const struct ui *ui, const void *self)
{
    struct screen *screen = first_open(ui->screens);

    while (screen && screen->self != self)
        screen = first_open(screen->below);
    return screen;
}

static void close_above(struct ui *ui, const struct screen *kept)
{
    for (struct screen *screen = ui->screens; screen != kept; screen = screen->below)
        screen->closed = true;
    ui_redraw(ui);
}

void ui_close(struct ui *ui, const void *self)
{
    const struct screen *screen = find_open(ui, self);

    if (screen)
        close_above(ui, screen->below);
}

void ui_uncover(struct ui *ui, const void *self)
{
    const struct screen *screen = find_open(ui, self);

    if (screen)
        close_above(ui, screen);
}

void ui_remove(struct ui *ui, const void *self)
{
    struct screen *screen = find_open(ui, self);

    if (screen)
        screen->closed = true;
    ui_redraw(ui);
}

bool ui_is_top(const struct ui *ui, const void *self)
{
    const struct screen *top = first_open(ui->screens);
    return top && top->self == self;
}

void *ui_find(const struct ui *ui, const struct screen_type *type)
{
    for (struct screen *screen = first_open(ui->screens); screen;
         screen = first_open(screen->below))
        if (screen->type == type)
            return screen->self;
    return NULL;
}

void ui_redraw(struct ui *ui)
{
    if (ui->changed)
        ui->changed(ui->context);
}

void ui_set_shortcut(struct ui *ui, int key, void (*action)(struct ui *ui))
{
    ui->shortcut_key = key;
    ui->shortcut = action;
}

void ui_bell(struct ui *ui)
{
    ui->bell = true;
    ui_redraw(ui);
}

void ui_show_banner(struct ui *ui, const char *text)
{
    free(ui->banner);
    ui->banner = text ? xstrdup(text) : NULL;
    ui->banner_age = ui->banner_since = 0;
    ui_redraw(ui);
}

bool ui_take_bell(struct ui *ui)
{
    bool bell = ui->bell;

    ui->bell = false;
    return bell;
}

void ui_set_exit_message(struct ui *ui, const char *line)
{
    free(ui->exit_message);
    ui->exit_message = xstrdup(line);
}

const char *ui_exit_message(const struct ui *ui)
{
    return ui->exit_message;
}

void ui_fail(struct ui *ui, const void *self, const char *reason)
{
    const struct screen *screen = find_open(ui, self);

    if (screen && !first_open(screen->below) && !ui->failure)
        ui->failure = xstrdup(reason);
}

const char *ui_failure(const struct ui *ui)
{
    return ui->failure;
}

void ui_on_change(struct ui *ui, void (*changed)(void *context), void *context)
{
    ui->changed = changed;
    ui->context = context;
}

static void quit(void *ui)
{
    close_above(ui, NULL);
}

/* Pressing Ctrl+C or Ctrl+E again while the dialog is open confirms it. */
void ui_ask_to_exit(struct ui *ui)
{
    char *questions = NULL;

    for (struct screen *screen = ui->screens; screen && !ui->exit_dialog; screen = screen->below) {
        const struct phrase question = screen->type->exit_question
                                           ? screen->type->exit_question(screen->self)
                                           : (struct phrase){""};
        char *before = questions;
        if (!*question.text)
            continue;
        questions = before ? xformat("%s\n\n%s", before, question.text) : xstrdup(question.text);
        free(before);
    }
    if (!questions) {
        quit(ui);
        return;
    }
    dialog_confirm(ui, "Exit highwave?", questions, quit, ui);
    ui->exit_dialog = ui->screens->self;
    free(questions);
}

void ui_input(struct ui *ui, struct input input)
{
    release_closed(ui);
    if (ui->banner && (ui->banner_age >= BANNER_MIN_MS || input.target == TARGET_BANNER))
        ui_show_banner(ui, NULL);
    if (input.target == TARGET_BANNER)
        return;
    if (input.key == CONTROL('C') || input.key == CONTROL('E'))
        ui_ask_to_exit(ui);
    else if (ui->screens && ui->shortcut && input.key == ui->shortcut_key && !ui->typing)
        ui->shortcut(ui);
    else if (ui->screens && !ui->too_small)
        ui->screens->type->input(ui->screens->self, input);
    ui_redraw(ui);
}

/* Dims what is under an overlay and removes its clickable regions. Boards keep their colours. */
static void fade(struct canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        struct cell *cell = &canvas->cells[i];
        unsigned paper = cell->style & PAPER_MASK;
        if (!paper || paper == PAPER_SELECTED)
            cell->style = INK_FAINT;
        cell->target = TARGET_NONE;
    }
}

static void draw_from(const struct screen *screen, struct canvas *canvas)
{
    if (screen->type->overlay && screen->below) {
        draw_from(screen->below, canvas);
        fade(canvas);
    }
    screen->type->draw(screen->self, canvas);
}

static void draw_too_small(struct canvas *canvas)
{
    const struct phrase text =
        text_format("This window is too small: %dx%d. Make it %dx%d or more, or press Ctrl+C "
                    "twice to exit.",
                    canvas->width, canvas->height, CANVAS_WIDTH_MIN, CANVAS_HEIGHT_MIN);

    canvas_wrap(canvas, (struct rect){0, 0, canvas->width, canvas->height}, BOLD, text.text);
}

/* False if it would not leave `rows_kept` of the area. */
static bool draw_banner(struct ui *ui, struct canvas *canvas, struct rect *area, int rows_kept)
{
    struct rect text = {area->x + 1, 0, area->width - 2, 0};

    ui->banner_since = ui->banner_since ? ui->banner_since : canvas->now;
    ui->banner_age = canvas->now - ui->banner_since;
    text.height = canvas_wrap(NULL, text, 0, ui->banner);
    if (ui->banner_age >= BANNER_MAX_MS || area->height - text.height < rows_kept)
        return false;
    canvas_expire(canvas, (int)((ui->banner_age < BANNER_MIN_MS ? BANNER_MIN_MS : BANNER_MAX_MS) -
                                ui->banner_age));
    area->height -= text.height;
    text.y = area->y + area->height;

    const struct rect whole = {area->x, text.y, area->width, text.height};
    canvas_fill(canvas, whole, PAPER_ALERT, " ");
    canvas_wrap(canvas, text, BOLD, ui->banner);
    canvas_region(canvas, whole, TARGET_BANNER, 0);
    return true;
}

/* Not under a dialog, which would cover it. */
void ui_place_banner(struct ui *ui, struct canvas *canvas, struct rect *area)
{
    if (ui->banner && !ui->is_banner_placed && !ui->screens->type->overlay)
        ui->is_banner_placed = draw_banner(ui, canvas, area, ROWS_ABOVE_BANNER_MIN);
}

bool ui_draw(struct ui *ui, struct canvas *canvas)
{
    release_closed(ui);
    ui->too_small = canvas->width < CANVAS_WIDTH_MIN || canvas->height < CANVAS_HEIGHT_MIN;
    ui->is_banner_placed = false;
    if (ui->too_small)
        draw_too_small(canvas);
    else if (ui->screens)
        draw_from(ui->screens, canvas);
    if (ui->banner && !ui->too_small && !ui->is_banner_placed)
        draw_banner(ui, canvas, &(struct rect){0, 0, canvas->width, canvas->height - 2}, 0);
    ui->typing = canvas->typing;
    return ui->screens != NULL;
}
