#include "client/tui/kit/canvas.h"

#include "common/memory.h"
#include "common/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static int32_t next_safe(const char **text)
{
    int32_t point = text_next(text);

    return point == TEXT_INVALID || text_is_control(point) || text_changes_layout(point) ? '?'
                                                                                         : point;
}

/* A character that the locale cannot show gets a stand-in of one column. */
static int point_width(int32_t point)
{
    int width = wcwidth(point);
    return width < 0 ? 1 : width;
}

int text_width(const char *text)
{
    int width = 0;

    while (*text)
        width += point_width(next_safe(&text));
    return width;
}

size_t text_wrap(const char *text, int width, const char **next)
{
    const char *end = text, *space = NULL;

    for (int used = 0; *end && *end != '\n';) {
        const char *after = end;
        if (*end == ' ')
            space = end;
        used += point_width(next_safe(&after));
        if (used > width && end > text) {
            end = space && space > text ? space : end;
            *next = end + strspn(end, " ");
            return end - text;
        }
        end = after;
    }
    *next = end + (*end == '\n');
    return end - text;
}

size_t text_encode(int32_t point, char bytes[5])
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);

    bytes[0] = (char)(leads[more] | point >> 6 * more);
    for (int i = 1; i <= more; i++)
        bytes[i] = (char)(0x80 | (point >> 6 * (more - i) & 0x3f));
    bytes[more + 1] = '\0';
    return more + 1;
}

void canvas_begin(struct canvas *canvas, int width, int height, int64_t now)
{
    size_t count = (size_t)width * height;
    struct cell *cells = xrealloc(canvas->cells, (count + 1) * sizeof *cells);

    for (size_t i = 0; i < count; i++)
        cells[i] = (struct cell){.points = {' '}};
    *canvas = (struct canvas){width, height, cells, now, .expires_ms = -1};
}

void canvas_release(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

void canvas_expire(struct canvas *canvas, int ms)
{
    if (canvas->expires_ms < 0 || ms < canvas->expires_ms)
        canvas->expires_ms = int_max(ms, 0);
}

struct cell *canvas_cell(const struct canvas *canvas, int x, int y)
{
    bool inside = x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
    return inside ? &canvas->cells[y * canvas->width + x] : NULL;
}

static void set_point(struct cell *cell, int32_t point)
{
    memset(cell->points, 0, sizeof cell->points);
    cell->points[0] = point;
}

/* Half of a wide character cannot be shown, so covering one half blanks the other. */
static void put(struct canvas *canvas, int x, int y, unsigned style, int32_t point)
{
    struct cell *cell = canvas_cell(canvas, x, y), *right = canvas_cell(canvas, x + 1, y);

    if (!cell)
        return;
    if (!cell->points[0] && point)
        set_point(cell - 1, ' ');
    if (right && !right->points[0])
        set_point(right, ' ');
    set_point(cell, point);
    cell->style = style & PAPER_MASK ? style : style | (cell->style & PAPER_MASK);
}

static void add_accent(struct cell *cell, int32_t point)
{
    for (int i = 1; cell && i < CELL_POINTS; i++)
        if (!cell->points[i]) {
            cell->points[i] = point;
            return;
        }
}

/* Draws up to `end`, or as far as fits before the column `limit`. */
static int draw_run(struct canvas *canvas, int x, int y, int limit, unsigned style,
                    const char *text, const char *end)
{
    struct cell *last = NULL;

    while (text < end) {
        int32_t point = next_safe(&text);
        int width = point_width(point);
        if (x + width > int_min(limit, canvas->width))
            break;
        if (width == 0) {
            add_accent(last, point);
        } else if (x >= 0) {
            put(canvas, x, y, style, point);
            if (width == 2)
                put(canvas, x + 1, y, style, 0);
            last = canvas_cell(canvas, x, y);
        }
        x += width;
    }
    return x;
}

int canvas_text(struct canvas *canvas, int x, int y, unsigned style, const char *text)
{
    return draw_run(canvas, x, y, canvas->width, style, text, text + strlen(text));
}

int canvas_fit(struct canvas *canvas, int x, int y, int width, unsigned style, const char *text)
{
    if (text_width(text) <= width)
        return canvas_text(canvas, x, y, style, text);
    if (width <= 0)
        return x;
    x = draw_run(canvas, x, y, x + width - 1, style, text, text + strlen(text));
    return canvas_text(canvas, x, y, style, "…");
}

int canvas_format(struct canvas *canvas, int x, int y, int width, unsigned style,
                  const char *format, ...)
{
    char text[2048];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return canvas_fit(canvas, x, y, width, style, text);
}

void canvas_centre(struct canvas *canvas, int x, int y, int width, unsigned style, const char *text)
{
    canvas_fit(canvas, x + int_max(0, width - text_width(text)) / 2, y, width, style, text);
}

int canvas_wrap(struct canvas *canvas, struct rect area, unsigned style, const char *text)
{
    int rows = 0;

    for (const char *next; *text; text = next, rows++) {
        size_t length = text_wrap(text, area.width, &next);
        if (rows < area.height)
            draw_run(canvas, area.x, area.y + rows, area.x + area.width, style, text,
                     text + length);
    }
    return rows;
}

static struct rect clipped(const struct canvas *canvas, struct rect area)
{
    int x = int_max(area.x, 0), y = int_max(area.y, 0);

    return (struct rect){x, y, int_min(area.x + area.width, canvas->width) - x,
                         int_min(area.y + area.height, canvas->height) - y};
}

void canvas_fill(struct canvas *canvas, struct rect area, unsigned style, const char *character)
{
    int32_t point = next_safe(&character);

    area = clipped(canvas, area);
    canvas_tint(canvas, area, 0);
    canvas_region(canvas, area, TARGET_NONE, 0);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            put(canvas, x, y, style, point);
}

void canvas_tint(struct canvas *canvas, struct rect area, unsigned paper)
{
    area = clipped(canvas, area);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            struct cell *cell = &canvas->cells[y * canvas->width + x];
            cell->style = (cell->style & ~(unsigned)PAPER_MASK) | paper;
        }
}

struct rect canvas_box(struct canvas *canvas, struct rect area, unsigned style, const char *title)
{
    int right = area.x + area.width - 1, bottom = area.y + area.height - 1;

    canvas_fill(canvas, area, style, "─");
    canvas_fill(canvas, (struct rect){area.x, area.y + 1, area.width, area.height - 2}, style, "│");
    canvas_fill(canvas, (struct rect){area.x + 1, area.y + 1, area.width - 2, area.height - 2},
                style & PAPER_MASK, " ");
    canvas_text(canvas, area.x, area.y, style, "╭");
    canvas_text(canvas, right, area.y, style, "╮");
    canvas_text(canvas, area.x, bottom, style, "╰");
    canvas_text(canvas, right, bottom, style, "╯");
    if (title)
        canvas_format(canvas, area.x + 1, area.y, area.width - 2, BOLD, " %s ", title);
    return (struct rect){area.x + 2, area.y + 1, area.width - 4, area.height - 2};
}

void canvas_region(struct canvas *canvas, struct rect area, int target, int value)
{
    area = clipped(canvas, area);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            canvas->cells[y * canvas->width + x].target = target;
            canvas->cells[y * canvas->width + x].value = value;
        }
}

struct input canvas_pointer(const struct canvas *canvas, int key, int x, int y)
{
    const struct cell *cell = canvas_cell(canvas, x, y);

    if (!cell)
        return (struct input){key};
    if (cell->target == TARGET_KEY)
        return (struct input){key == K_CLICK ? cell->value : key};
    return (struct input){key, cell->target, cell->value};
}
