#include "client/tui/kit/bars.h"

enum { ROWS_ABOVE_CARD_MIN = 4 };

struct rect rect_body(const struct canvas *canvas)
{
    return (struct rect){0, 1, canvas->width, canvas->height - 3};
}

struct rect header_draw(struct canvas *canvas, const char *title, const char *detail,
                        const char *right)
{
    int right_x = canvas->width - 1 - (right ? text_width(right) : 0);

    canvas_fill(canvas, (struct rect){0, 0, canvas->width, 1}, PAPER_BAR, " ");
    int x = canvas_fit(canvas, 1, 0, right_x - 2, BOLD, title) + 2;
    if (detail)
        canvas_fit(canvas, x, 0, right_x - x - 2, INK_PLAIN, detail);
    if (right)
        canvas_text(canvas, right_x, 0, INK_PLAIN, right);
    return rect_body(canvas);
}

void footer_draw(struct canvas *canvas, unsigned style, const char *message,
                 const struct button *buttons)
{
    int y = canvas->height - 2;

    canvas_fill(canvas, (struct rect){0, y, canvas->width, 2}, INK_PLAIN, " ");
    if (message && *message) {
        canvas_tint(canvas, (struct rect){0, y, canvas->width, 1}, style & PAPER_MASK);
        canvas_fit(canvas, 1, y, canvas->width - 2, style, message);
    }
    buttons_draw(canvas, (struct rect){0, y + 1, canvas->width, 1}, buttons);
}

/* Includes the space on either side, which is highlighted when the button is on. */
static int button_width(const struct button *button)
{
    int key = text_width(key_label(button->key).text), label = text_width(button->label);
    return 2 + key + (key && label) + label;
}

static void button_draw(struct canvas *canvas, int x, int y, const struct button *button)
{
    struct rect area = {x, y, button_width(button), 1};

    if (button->on)
        canvas_tint(canvas, area, PAPER_SELECTED);
    if (button->key == K_NONE) {
        canvas_text(canvas, x + 1, y, INK_FAINT, button->label);
        return;
    }
    x = canvas_text(canvas, x + 1, y, INK_ACCENT | BOLD, key_label(button->key).text);
    canvas_text(canvas, x + 1, y, INK_PLAIN, button->label);
    canvas_region(canvas, area, TARGET_KEY, button->key);
}

int buttons_draw(struct canvas *canvas, struct rect area, const struct button *buttons)
{
    int x = 0, row = 0;

    for (const struct button *button = buttons; button->label; button++) {
        if (button->hidden)
            continue;
        /* The space after the last label may hang over the edge. */
        if (x > 0 && x + button_width(button) - 1 > area.width) {
            if (row + 1 == area.height)
                break;
            x = 0;
            row++;
        }
        button_draw(canvas, area.x + x, area.y + row, button);
        x += button_width(button);
    }
    return row + 1;
}

int tab_of_key(int key, int current, int count)
{
    if (key == K_TAB)
        return (current + 1) % count;
    return key >= '1' && key < '1' + count ? key - '1' : -1;
}

void card_draw(struct canvas *canvas, struct rect *area, unsigned style, const char *title,
               const char *text, const struct button *buttons)
{
    struct canvas nowhere = {0};
    struct rect room = {.width = area->width - 4};
    int text_rows = canvas_wrap(NULL, room, 0, text);
    int button_rows =
        buttons ? buttons_draw(&nowhere, (struct rect){0, 0, room.width + 1, 3}, buttons) : 0;
    int height = int_min(text_rows + button_rows + 2, area->height - ROWS_ABOVE_CARD_MIN);

    if (height < button_rows + 3)
        return;
    area->height -= height;
    room = canvas_box(canvas, (struct rect){area->x, area->y + area->height, area->width, height},
                      style, title);
    room.height -= button_rows;
    canvas_wrap(canvas, room, INK_PLAIN, text);
    if (buttons)
        buttons_draw(canvas,
                     (struct rect){room.x - 1, room.y + room.height, room.width + 1, button_rows},
                     buttons);
}

void scrollbar_draw(struct canvas *canvas, struct rect area, int top, int total, int up_key,
                    int down_key)
{
    if (total <= area.height || area.height <= 0)
        return;

    int x = area.x + area.width - 1, half = area.height / 2;
    int length = int_max(1, area.height * area.height / total);
    int start = (area.height - length) * top / (total - area.height);
    for (int row = 0; row < area.height; row++) {
        bool thumb = row >= start && row < start + length;
        canvas_text(canvas, x, area.y + row, thumb ? INK_ACCENT : INK_FAINT, thumb ? "█" : "│");
        canvas_region(canvas, (struct rect){x, area.y + row, 1, 1}, TARGET_KEY,
                      row < half ? up_key : down_key);
    }
}

struct rect rect_centred(struct rect within, int width, int height)
{
    width = int_min(width, within.width);
    height = int_min(height, within.height);
    return (struct rect){within.x + (within.width - width) / 2,
                         within.y + (within.height - height) / 2, width, height};
}
