#include "client/tui/kit/list.h"

#include "client/tui/kit/bars.h"

enum { LABEL_GAP = 2, VALUE_WIDTH = 16 };

void list_draw(struct list *list, struct canvas *canvas, struct rect area, int count,
               row_drawer *draw_row, void *context)
{
    int width = area.width - (count > area.height ? 2 : 0);

    list->count = count;
    list->height = area.height;
    list->selected = int_clamp(list->selected, 0, count - 1);
    list->top = int_clamp(list->top, list->selected - area.height + 1, list->selected);
    list->top = int_clamp(list->top, 0, count - area.height);
    for (int index = list->top; index < int_min(count, list->top + area.height); index++) {
        struct rect row = {area.x, area.y + index - list->top, width, 1};
        if (index == list->selected) {
            canvas_tint(canvas, row, PAPER_SELECTED);
            canvas_text(canvas, row.x, row.y, BOLD, "›");
        }
        canvas_region(canvas, row, TARGET_ROW, index);
        draw_row(context, canvas, (struct rect){row.x + 2, row.y, width - 3, 1}, index);
    }
    scrollbar_draw(canvas, area, list->top, count, K_PAGE_UP, K_PAGE_DOWN);
}

static enum list_event select_row(struct list *list, int index)
{
    list->selected = int_clamp(index, 0, list->count - 1);
    return LIST_MOVED;
}

enum list_event list_input(struct list *list, struct input input)
{
    int before = list->selected;

    if (list->count == 0)
        return LIST_IGNORED;
    switch (input.key) {
    case K_UP:
    case K_BACKTAB:
        return select_row(list, (before + list->count - 1) % list->count);
    case K_DOWN:
        return select_row(list, (before + 1) % list->count);
    case K_WHEEL_UP:
        return select_row(list, before - 1);
    case K_WHEEL_DOWN:
        return select_row(list, before + 1);
    case K_PAGE_UP:
        return select_row(list, before - list->height);
    case K_PAGE_DOWN:
        return select_row(list, before + list->height);
    case K_HOME:
        return select_row(list, 0);
    case K_END:
        return select_row(list, list->count - 1);
    case K_ENTER:
        return LIST_CHOSEN;
    case K_CLICK:
        if (input.target != TARGET_ROW)
            return LIST_IGNORED;
        select_row(list, input.value);
        return list->click_selects && input.value != before ? LIST_MOVED : LIST_CHOSEN;
    default:
        return LIST_IGNORED;
    }
}

void list_follow(struct list *list, const json_t *rows, const char *key, const json_t *row)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (json_equal(json_object_get(json_array_get(rows, i), key), json_object_get(row, key)))
            list->selected = (int)i;
}

struct form_layout {
    const struct form_row *rows;
    int label_width;
};

static void draw_form_row(void *context, struct canvas *canvas, struct rect area, int index)
{
    const struct form_layout *form = context;
    const struct form_row *row = &form->rows[index];
    int x = area.x + form->label_width + LABEL_GAP, room = area.x + area.width - x - 4;

    canvas_fit(canvas, area.x, area.y, area.width, *row->value.text ? INK_PLAIN : INK_ACCENT | BOLD,
               row->label.text);
    int end = canvas_fit(canvas, x + 2, area.y, room, BOLD, row->value.text);
    if (!row->steps)
        return;
    canvas_text(canvas, x, area.y, INK_ACCENT, "‹");
    canvas_region(canvas, (struct rect){x - 1, area.y, 3, 1}, TARGET_PREVIOUS, index);
    end = int_max(end, x + 2 + int_min(room, VALUE_WIDTH));
    canvas_text(canvas, end + 1, area.y, INK_ACCENT, "›");
    canvas_region(canvas, (struct rect){end, area.y, 3, 1}, TARGET_NEXT, index);
}

void form_draw(struct list *list, struct canvas *canvas, struct rect area,
               const struct form_row *rows, int count)
{
    struct form_layout form = {rows, 0};

    for (int i = 0; i < count; i++)
        if (*rows[i].value.text)
            form.label_width = int_max(form.label_width, text_width(rows[i].label.text));
    list_draw(list, canvas, area, count, draw_form_row, &form);
}

enum list_event form_input(struct list *list, struct input input)
{
    if (input.key == K_CLICK && (input.target == TARGET_PREVIOUS || input.target == TARGET_NEXT)) {
        list->selected = input.value;
        return input.target == TARGET_NEXT ? LIST_NEXT : LIST_PREVIOUS;
    }
    if (input.key == K_LEFT || input.key == K_RIGHT)
        return input.key == K_RIGHT ? LIST_NEXT : LIST_PREVIOUS;
    return list_input(list, input.key == K_TAB ? (struct input){K_DOWN} : input);
}
