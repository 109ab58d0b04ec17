#include "client/tui/kit/dialog.h"

#include "client/tui/kit/bars.h"
#include "client/tui/kit/field.h"
#include "client/tui/kit/list.h"
#include "common/memory.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { DIALOG_WIDTH = 62, BORDERS = 4 };

struct dialog {
    struct ui *ui;
    struct screen_type type;
    char *title, *text;
    void *context;

    void (*confirmed)(void *context);
    void (*closed)(void *context);

    bool (*accept)(void *context, const char *text, struct why *why);
    struct text_field field;
    struct why refusal;
    bool numeric;

    void (*chosen)(void *context, int index);
    struct list list;
    json_t *items;
    int width; /* of the box: long items widen it */
};

static void release(void *self)
{
    struct dialog *dialog = self;

    if (dialog->closed)
        dialog->closed(dialog->context);
    json_decref(dialog->items);
    free(dialog->title);
    free(dialog->text);
    sodium_memzero(&dialog->field, sizeof dialog->field);
    free(dialog);
}

static struct dialog *open_dialog(struct ui *ui, struct screen_type type, const char *title,
                                  const char *text, void *context)
{
    struct dialog *dialog = xmalloc(sizeof *dialog);

    type.release = release;
    type.overlay = true;
    *dialog =
        (struct dialog){ui, type, xstrdup(title), xstrdup(text), context, .width = DIALOG_WIDTH};
    ui_push(ui, &dialog->type, dialog);
    return dialog;
}

static int rows_of(const char *text)
{
    return canvas_wrap(NULL, (struct rect){.width = DIALOG_WIDTH - BORDERS}, 0, text);
}

/* Draws the box, its text and its buttons, and gives the rows left between those two. */
static struct rect draw_box(const struct dialog *dialog, struct canvas *canvas, int rows,
                            const struct button *buttons)
{
    struct rect screen = {0, 1, canvas->width, canvas->height - 2};
    int text_rows = rows_of(dialog->text);
    struct rect box = rect_centred(screen, dialog->width, text_rows + rows + 5);
    struct rect inside = canvas_box(canvas, box, INK_ACCENT, dialog->title);

    /* The keys of the screen beneath do not work now. */
    canvas_fill(canvas, (struct rect){0, canvas->height - 1, canvas->width, 1}, INK_PLAIN, " ");
    buttons_draw(canvas, (struct rect){inside.x - 1, inside.y + inside.height - 1, inside.width, 1},
                 buttons);
    inside.y++;
    inside.height -= 3;
    canvas_wrap(canvas, inside, INK_PLAIN, dialog->text);
    inside.y += text_rows;
    inside.height -= text_rows;
    return inside;
}

static void draw_notice(void *self, struct canvas *canvas)
{
    draw_box(self, canvas, 0, (const struct button[]){{K_ENTER, "OK"}, {0}});
}

static void notice_input(void *self, struct input input)
{
    struct dialog *dialog = self;

    if (input.key == K_ENTER || input.key == K_ESCAPE || input.key == ' ' || input.key == K_CLICK)
        ui_remove(dialog->ui, dialog);
}

void dialog_notice(struct ui *ui, const char *title, const char *text)
{
    open_dialog(ui, (struct screen_type){draw_notice, notice_input}, title, text, NULL);
}

static void draw_confirm(void *self, struct canvas *canvas)
{
    draw_box(self, canvas, 0, (const struct button[]){{'y', "Yes"}, {'n', "No"}, {0}});
}

static void confirm_input(void *self, struct input input)
{
    struct dialog *dialog = self;
    bool yes = input.key == 'y' || input.key == 'Y';

    if (yes || input.key == 'n' || input.key == 'N' || input.key == K_ESCAPE)
        ui_remove(dialog->ui, dialog);
    if (yes)
        dialog->confirmed(dialog->context);
}

void dialog_confirm(struct ui *ui, const char *title, const char *question,
                    void (*confirmed)(void *context), void *context)
{
    open_dialog(ui, (struct screen_type){draw_confirm, confirm_input}, title, question, context)
        ->confirmed = confirmed;
}

void dialog_confirm_cost(struct ui *ui, const char *title, struct phrase cost,
                         void (*confirmed)(void *context), void *context)
{
    if (*cost.text)
        dialog_confirm(ui, title, cost.text, confirmed, context);
    else
        confirmed(context);
}

static void draw_digits(struct canvas *canvas, struct rect row)
{
    struct button digits[12] = {[10] = {K_BACKSPACE, ""}};

    for (int i = 0; i < 10; i++)
        digits[i] = (struct button){'0' + i, ""};
    buttons_draw(canvas, row, digits);
}

static void draw_prompt(void *self, struct canvas *canvas)
{
    struct dialog *dialog = self;
    struct rect room =
        draw_box(dialog, canvas, 2 + dialog->numeric + rows_of(dialog->refusal.text),
                 (const struct button[]){{K_ENTER, "OK"}, {K_ESCAPE, "Cancel"}, {0}});

    text_field_draw(&dialog->field, canvas, (struct rect){room.x, room.y + 1, room.width, 1});
    room.y += 2;
    if (dialog->numeric)
        draw_digits(canvas, (struct rect){room.x - 1, room.y++, room.width, 1});
    canvas_wrap(canvas,
                (struct rect){room.x, room.y, room.width, room.height - 2 - dialog->numeric},
                INK_BAD | BOLD, dialog->refusal.text);
}

static void prompt_input(void *self, struct input input)
{
    struct dialog *dialog = self;

    if (input.key == K_ESCAPE ||
        (input.key == K_ENTER &&
         dialog->accept(dialog->context, dialog->field.text, &dialog->refusal)))
        ui_remove(dialog->ui, dialog);
    else if (input.key == K_ENTER)
        dialog->field.selected = true;
    else
        text_field_input(&dialog->field, input);
}

void dialog_prompt(struct ui *ui, const struct prompt *prompt)
{
    struct dialog *dialog = open_dialog(ui, (struct screen_type){draw_prompt, prompt_input},
                                        prompt->title, prompt->question, prompt->context);

    dialog->accept = prompt->accept;
    dialog->numeric = prompt->numeric;
    dialog->field = (struct text_field){.max_points = prompt->max_points, .secret = prompt->secret};
    text_field_set(&dialog->field, prompt->initial ? prompt->initial : "");
}

static void draw_item(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct dialog *dialog = self;
    const char *item = json_string_value(json_array_get(dialog->items, index));
    int length = (int)strcspn(item, "\t");
    const char *note = item + length + (item[length] == '\t');
    int end = canvas_format(canvas, row.x, row.y, row.width, INK_PLAIN, "%.*s", length, item) + 2;
    int x = int_max(end, row.x + row.width - text_width(note));

    canvas_fit(canvas, x, row.y, row.x + row.width - x, INK_FAINT, note);
}

static void draw_choice(void *self, struct canvas *canvas)
{
    struct dialog *dialog = self;
    struct rect room =
        draw_box(dialog, canvas, dialog->list.count,
                 (const struct button[]){{K_ENTER, "Choose"}, {K_ESCAPE, "Cancel"}, {0}});

    list_draw(&dialog->list, canvas, room, dialog->list.count, draw_item, dialog);
}

static void choice_input(void *self, struct input input)
{
    struct dialog *dialog = self;
    bool chosen = list_input(&dialog->list, input) == LIST_CHOSEN;

    if (chosen || input.key == K_ESCAPE || input.key == K_CLICK)
        ui_remove(dialog->ui, dialog);
    if (chosen)
        dialog->chosen(dialog->context, dialog->list.selected);
}

void dialog_choose(struct ui *ui, const char *title, json_t *items, int selected,
                   void (*chosen)(void *context, int index), void *context)
{
    struct dialog *dialog =
        open_dialog(ui, (struct screen_type){draw_choice, choice_input}, title, "", context);
    int count = (int)json_array_size(items);

    for (int i = 0; i < count; i++)
        dialog->width = int_max(
            dialog->width, text_width(json_string_value(json_array_get(items, i))) + 2 * BORDERS);
    dialog->items = items;
    dialog->chosen = chosen;
    dialog->list = (struct list){.selected = int_clamp(selected, 0, count - 1), .count = count};
}

static void draw_wait(void *self, struct canvas *canvas)
{
    footer_draw(canvas, BOLD, ((struct dialog *)self)->text,
                (const struct button[]){{K_ESCAPE, "Cancel"}, {0}});
}

static void wait_input(void *self, struct input input)
{
    if (input.key == K_ESCAPE)
        ui_remove(((struct dialog *)self)->ui, self);
}

void *dialog_wait(struct ui *ui, const char *text, void (*closed)(void *context), void *context)
{
    struct dialog *dialog =
        open_dialog(ui, (struct screen_type){draw_wait, wait_input}, "", text, context);

    dialog->closed = closed;
    return dialog;
}
