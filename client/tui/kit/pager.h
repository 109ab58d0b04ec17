/* Scrolling text: paragraphs that are wrapped to whatever width they are drawn at. Zero one to
 * begin, and release it with pager_clear(). */
#pragma once

#include "client/tui/kit/canvas.h"

struct pager {
    bool follows; /* keeps to its end as text is added, unless the reader has scrolled away */
    int margin;   /* columns kept for the paragraphs' labels */
    int count;
    struct paragraph *paragraphs;
    int top, rows, width, height; /* as last drawn */
    bool scrolled_away;

    /* Returns the text of a lazy paragraph. The pager frees it. */
    char *(*write)(void *context, int number);
    void *context;
};

/* Both texts are copied. The label may be NULL. */
void pager_add(struct pager *pager, unsigned style, const char *label, const char *text);

/* Adds a paragraph whose text is asked for, with write(), only when it is first visible. */
void pager_add_lazy(struct pager *pager, unsigned style, const char *label, int number);

/* Keeps only the first `count` paragraphs. */
void pager_truncate(struct pager *pager, int count);
void pager_clear(struct pager *pager);

void pager_draw(struct pager *pager, struct canvas *canvas, struct rect area);
void pager_scroll(struct pager *pager, int rows);

/* The arrows, the page keys, the wheel, Ctrl+K and Ctrl+J. False for anything else. */
bool pager_input(struct pager *pager, struct input input);
