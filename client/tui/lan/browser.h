/* What the screens that page through a server's lists share: the connection and its password, the
 * page on show, and the line that says what has gone wrong. */
#pragma once

#include "client/app/lobby.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/list.h"
#include "client/tui/kit/ui.h"

/* As many as the smallest window shows. */
enum { BROWSER_PAGE = 15 };

struct browser;

/* Asks for the page that begins at `cursor` (NULL for the first), with browser_take_page(). */
typedef void page_asker(struct browser *browser, const json_t *cursor);

/* The first member of its screen. */
struct browser {
    struct ui *ui;
    struct venue venue;
    struct lobby *lobby; /* NULL if it could not even be opened */
    page_asker *ask;
    const char *rows_key, *identity_key; /* in an answer, and in a row */

    json_t *page;    /* the newest answer; NULL while the first is awaited */
    json_t *cursors; /* of the pages after the first, up to this one */
    int awaited;     /* answers; only the last is worth showing */
    struct list list;
    struct why trouble;
};

/* Call it once the screen is pushed and the rest of the browser is set. */
void browser_open(struct browser *browser, const struct venue *venue);
void browser_release(struct browser *browser);

void browser_refresh(struct browser *browser);
void browser_restart(struct browser *browser); /* for another list: back to its first page */
void browser_take_page(void *context, const json_t *answer, const struct why *why);

/* Lent; NULL if there is none. */
const json_t *browser_row(const struct browser *browser, int index);
const json_t *browser_selected(const struct browser *browser);

/* The page's number with its keys, at the right of the toolbar's row. */
void browser_draw_pages(const struct browser *browser, struct canvas *canvas, int y);

/* `empty` stands in place of no rows. */
void browser_draw_rows(struct browser *browser, struct canvas *canvas, struct rect area,
                       row_drawer *draw_row, const char *empty);

/* The message gives way to any trouble. */
void browser_draw_footer(const struct browser *browser, struct canvas *canvas, const char *message,
                         const struct button *buttons);

/* Takes the keys of the list and of the pages. */
enum list_event browser_input(struct browser *browser, struct input input);
