#include "client/tui/kit/pager.h"

#include "client/tui/kit/bars.h"
#include "common/memory.h"

#include <stdlib.h>

enum { WHEEL_ROWS = 3, SCROLLBAR_WIDTH = 2 };

struct paragraph {
    char *label, *text; /* a lazy paragraph's text is NULL until it is first visible */
    int number;         /* passed to the pager's write() */
    unsigned style;
    int rows; /* at the pager's width; 0 until measured */
};

void pager_add_lazy(struct pager *pager, unsigned style, const char *label, int number)
{
    pager->paragraphs = xrealloc(pager->paragraphs, (pager->count + 1) * sizeof *pager->paragraphs);
    pager->paragraphs[pager->count++] =
        (struct paragraph){xstrdup(label ? label : ""), NULL, number, style};
}

void pager_add(struct pager *pager, unsigned style, const char *label, const char *text)
{
    pager_add_lazy(pager, style, label, 0);
    pager->paragraphs[pager->count - 1].text = xstrdup(text);
}

void pager_truncate(struct pager *pager, int count)
{
    while (pager->count > count) {
        struct paragraph *last = &pager->paragraphs[--pager->count];
        free(last->label);
        free(last->text);
    }
}

void pager_clear(struct pager *pager)
{
    pager_truncate(pager, 0);
    free(pager->paragraphs);
    *pager = (struct pager){.follows = pager->follows, .margin = pager->margin};
}

/* A paragraph with no label starts at the left edge, unless it is one of a log's. */
static int indent_of(const struct pager *pager, const struct paragraph *paragraph)
{
    return *paragraph->label || pager->follows ? pager->margin : 0;
}

static int rows_of(const struct pager *pager, const struct paragraph *paragraph, int width)
{
    struct rect room = {.width = width - indent_of(pager, paragraph)};

    return paragraph->text ? int_max(1, canvas_wrap(NULL, room, 0, paragraph->text)) : 1;
}

static void measure(struct pager *pager, int width)
{
    pager->rows = 0;
    for (int i = 0; i < pager->count; i++) {
        struct paragraph *paragraph = &pager->paragraphs[i];
        if (!paragraph->rows || width != pager->width)
            paragraph->rows = rows_of(pager, paragraph, width);
        pager->rows += paragraph->rows;
    }
    pager->width = width;
}

/* Fills in the lazy paragraphs that are visible. It works upwards, so that a paragraph that turns
 * out longer moves the text above it and leaves the text below in place. */
static void fill_visible(struct pager *pager)
{
    int end = pager->rows;

    for (int i = pager->count - 1; i >= 0 && end > pager->top; i--) {
        struct paragraph *paragraph = &pager->paragraphs[i];
        end -= paragraph->rows;
        if (paragraph->text || end >= pager->top + pager->height)
            continue;
        paragraph->text = pager->write(pager->context, paragraph->number);
        paragraph->rows = rows_of(pager, paragraph, pager->width);
        pager->rows += paragraph->rows - 1;
        pager->top = int_clamp(pager->top + paragraph->rows - 1, 0, pager->rows - pager->height);
    }
}

/* `row` is where it starts, counted from the top of the area, and may be above that. */
static void draw_paragraph(const struct pager *pager, const struct paragraph *paragraph,
                           struct canvas *canvas, struct rect area, int row)
{
    int indent = indent_of(pager, paragraph), width = pager->width - indent;
    const char *text = paragraph->text;

    if (row >= 0)
        canvas_fit(canvas, area.x, area.y + row, indent,
                   pager->follows ? INK_FAINT : INK_ACCENT | BOLD, paragraph->label);
    for (; row < 0; row++)
        text_wrap(text, width, &text);
    canvas_wrap(canvas, (struct rect){area.x + indent, area.y + row, width, area.height - row},
                paragraph->style, text);
}

void pager_draw(struct pager *pager, struct canvas *canvas, struct rect area)
{
    measure(pager, area.width - SCROLLBAR_WIDTH);
    pager->height = area.height;
    if (pager->follows && !pager->scrolled_away)
        pager->top = pager->rows;
    pager->top = int_clamp(pager->top, 0, pager->rows - area.height);
    fill_visible(pager);
    canvas_region(canvas, area, TARGET_PAGER, 0);
    for (int i = 0, row = -pager->top; i < pager->count && row < area.height; i++) {
        if (row + pager->paragraphs[i].rows > 0)
            draw_paragraph(pager, &pager->paragraphs[i], canvas, area, row);
        row += pager->paragraphs[i].rows;
    }
    scrollbar_draw(canvas, area, pager->top, pager->rows, CONTROL('K'), CONTROL('J'));
}

void pager_scroll(struct pager *pager, int rows)
{
    int last = pager->rows - pager->height;

    pager->top = int_clamp(pager->top + rows, 0, last);
    pager->scrolled_away = pager->top < last;
}

bool pager_input(struct pager *pager, struct input input)
{
    int page = int_max(1, pager->height - 1);
    const struct {
        int back, on, rows;
    } steps[] = {{K_UP, K_DOWN, 1},
                 {CONTROL('K'), CONTROL('J'), WHEEL_ROWS},
                 {K_WHEEL_UP, K_WHEEL_DOWN, WHEEL_ROWS},
                 {K_PAGE_UP, K_PAGE_DOWN, page}};

    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (input.key == steps[i].back || input.key == steps[i].on) {
            pager_scroll(pager, input.key == steps[i].on ? steps[i].rows : -steps[i].rows);
            return true;
        }
    return false;
}
