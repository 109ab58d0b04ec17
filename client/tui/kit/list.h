/* A scrolling list with one row selected, and a form, which is a list of labelled values. They
 * store only the selection and the scroll position; the caller keeps the rows. Zero one to begin.
 */
#pragma once

#include "client/tui/kit/canvas.h"
#include "common/text.h"

#include <jansson.h>

struct list {
    int selected;
    bool click_selects;     /* a first click only selects, for a list with more than one action */
    int count, top, height; /* as last drawn */
};

enum list_event {
    LIST_IGNORED, /* not a key of the list's: the screen may use it */
    LIST_MOVED,
    LIST_CHOSEN,   /* Enter or a click, on `selected` */
    LIST_PREVIOUS, /* forms only: step the selected value */
    LIST_NEXT,
};

/* Draws in `row`, whose paper is set already. */
typedef void row_drawer(void *context, struct canvas *canvas, struct rect row, int index);

void list_draw(struct list *list, struct canvas *canvas, struct rect area, int count,
               row_drawer *draw_row, void *context);
enum list_event list_input(struct list *list, struct input input);

/* Selects the one of `rows` that has the same value under `key` as `row`, if any has. So the
 * selection stays with its row as others come and go, and no act hits the wrong one. */
void list_follow(struct list *list, const json_t *rows, const char *key, const json_t *row);

struct form_row {
    struct phrase label;
    const char *help;    /* for the owner to show in its footer */
    bool steps;          /* Left and Right change it */
    struct phrase value; /* empty for a button */
};

void form_draw(struct list *list, struct canvas *canvas, struct rect area,
               const struct form_row *rows, int count);
enum list_event form_input(struct list *list, struct input input);

/* 1 for LIST_NEXT, -1 for LIST_PREVIOUS, and else 0. */
static inline int form_step(enum list_event event)
{
    return (event == LIST_NEXT) - (event == LIST_PREVIOUS);
}
