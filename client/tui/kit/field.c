#include "client/tui/kit/field.h"

#include "common/text.h"

#include <string.h>

void text_field_set(struct text_field *field, const char *text)
{
    field->caret = strlen(text_clean(field->text, sizeof field->text, text));
    field->selected = field->caret > 0;
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static size_t before(const char *text, size_t at)
{
    while (at > 0 && continues_character(text[--at]))
        continue;
    return at;
}

static size_t after(const char *text, size_t at)
{
    const char *rest = text + at;

    text_next(&rest);
    return rest - text;
}

static int count_points(const char *text, size_t length)
{
    int count = 0;

    for (size_t i = 0; i < length; i++)
        count += !continues_character(text[i]);
    return count;
}

static void cut(struct text_field *field, size_t from, size_t to)
{
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
}

static void insert(struct text_field *field, int32_t point)
{
    char bytes[5], *at = field->text + field->caret;
    size_t length = text_encode(point, bytes), used = strlen(field->text);

    if (used + length >= sizeof field->text ||
        (field->max_points && count_points(field->text, used) >= field->max_points))
        return;
    memmove(at + length, at, strlen(at) + 1);
    memcpy(at, bytes, length);
    field->caret += length;
}

bool text_field_input(struct text_field *field, struct input input)
{
    bool typed = input.key < K_BACKSPACE && !text_is_control(input.key);
    bool erases = input.key == K_BACKSPACE || input.key == K_DELETE;

    if (input.key == CONTROL('U') || (field->selected && (typed || erases)))
        cut(field, 0, strlen(field->text));
    if (typed)
        insert(field, input.key);
    else if (input.key == K_BACKSPACE)
        cut(field, before(field->text, field->caret), field->caret);
    else if (input.key == K_DELETE)
        cut(field, field->caret, after(field->text, field->caret));
    else if (input.key == K_LEFT || input.key == K_RIGHT)
        field->caret = (input.key == K_LEFT ? before : after)(field->text, field->caret);
    else if (input.key == K_HOME || input.key == K_END)
        field->caret = input.key == K_HOME ? 0 : strlen(field->text);
    else if (input.key != CONTROL('U'))
        return false;
    field->selected = false;
    return true;
}

void text_field_draw(const struct text_field *field, struct canvas *canvas, struct rect row)
{
    char shown[FIELD_SIZE] = "", head[FIELD_SIZE] = "";
    size_t caret = field->caret, start = 0;

    if (field->secret) {
        memset(shown, '*', count_points(field->text, strlen(field->text)));
        caret = count_points(field->text, caret);
    } else {
        memcpy(shown, field->text, sizeof shown);
    }
    memcpy(head, shown, caret);
    while (head[start] && text_width(head + start) > row.width - 2)
        start = after(head, start);

    canvas->typing = true;
    canvas_fill(canvas, row, UNDERLINE, " ");
    canvas_fit(canvas, row.x, row.y, row.width, field->selected ? PAPER_SELECTED : UNDERLINE,
               shown + start);
    struct cell *cell = canvas_cell(canvas, row.x + text_width(head + start), row.y);
    if (cell)
        cell->style = REVERSE;
}
