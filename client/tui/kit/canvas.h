/* One frame, as styled cells and clickable regions. It knows no terminal, so tests can read it.
 *
 * All text is UTF-8, and is laid out by its width on the screen. Controls and bad bytes become '?',
 * so nothing drawn can carry an escape code. Whatever falls outside the canvas is dropped. Draw
 * with the characters that style_ascii() knows, and the ASCII look needs no more thought. */
#pragma once

#include "client/tui/kit/input.h"
#include "client/tui/kit/style.h"

#include <stddef.h>

enum { CANVAS_WIDTH_MIN = 80, CANVAS_HEIGHT_MIN = 24, CELL_POINTS = 3 };

struct rect {
    int x, y, width, height;
};

struct cell {
    int32_t points[CELL_POINTS]; /* a character and its accents; none in a wide one's right half */
    unsigned style;
    int target, value;
};

struct canvas {
    int width, height;
    struct cell *cells;
    int64_t now;    /* clock_ms() of this frame */
    int expires_ms; /* when it must be drawn again, or -1 */
    bool typing;    /* a text field is on show, so global shortcut keys are off */
};

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

/* Returns `low` if it is above `high`. */
static inline int int_clamp(int value, int low, int high)
{
    return int_max(low, int_min(value, high));
}

/* Blanks a zeroed or used canvas for a new frame. */
void canvas_begin(struct canvas *canvas, int width, int height, int64_t now);
void canvas_release(struct canvas *canvas);

/* For clocks and animations: asks for the next frame. With no such call the client sleeps. */
void canvas_expire(struct canvas *canvas, int ms);

/* NULL outside the canvas. */
struct cell *canvas_cell(const struct canvas *canvas, int x, int y);

/* These give the column after the text. Text over `width` is cut, and ends in an ellipsis. */
int canvas_text(struct canvas *canvas, int x, int y, unsigned style, const char *text);
int canvas_fit(struct canvas *canvas, int x, int y, int width, unsigned style, const char *text);
__attribute__((format(printf, 6, 7))) int canvas_format(struct canvas *canvas, int x, int y,
                                                        int width, unsigned style,
                                                        const char *format, ...);
void canvas_centre(struct canvas *canvas, int x, int y, int width, unsigned style,
                   const char *text);

/* Wraps at spaces and at '\n'. Gives the rows that the whole text needs; a height of 0 only
 * measures, and then `canvas` may be NULL. */
int canvas_wrap(struct canvas *canvas, struct rect area, unsigned style, const char *text);

/* Replaces all that was there, paper and regions too, with one character. */
void canvas_fill(struct canvas *canvas, struct rect area, unsigned style, const char *character);

/* Changes only the paper. */
void canvas_tint(struct canvas *canvas, struct rect area, unsigned paper);

/* A blank box with a border. The title may be NULL. Gives the area inside, less a margin. */
struct rect canvas_box(struct canvas *canvas, struct rect area, unsigned style, const char *title);

/* Makes an area clickable; a later region covers an earlier one. */
void canvas_region(struct canvas *canvas, struct rect area, int target, int value);

/* Translates a click or a wheel step at a cell into the input for the region there. */
struct input canvas_pointer(const struct canvas *canvas, int key, int x, int y);

int text_width(const char *text);

/* How many bytes of the text go on one wrapped row. *next is where the next row starts. */
size_t text_wrap(const char *text, int width, const char **next);

/* Writes a code point as UTF-8, with a NUL after it, and gives its length. */
size_t text_encode(int32_t point, char bytes[5]);
