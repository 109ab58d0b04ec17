/* What the screens that page through a server's lists share: the connection and its password, the
 * page on show, and the line that says what has gone wrong. */
#pragma once

#include "client/app/lobby.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/list.h"
#include "client/tui/kit/ui.h"

/* As many as the smallest window shows. */
enum { PAGE_ROWS = 15 };

struct paged_list;

/* Asks for the page that begins at `cursor` (NULL for the first), with paged_list_take_page(). */
typedef void page_asker(struct paged_list *pages, const json_t *cursor);

/* It must be the first member of its screen's struct: callbacks cast one to the other. */
struct paged_list {
    struct ui *ui;
    struct server_target server;
    struct lobby *lobby; /* NULL if it could not even be opened */
    page_asker *ask;
    const char *rows_key, *identity_key; /* the answer's list, and a row's unique field */

    json_t *page;    /* the newest answer; NULL while the first is awaited */
    json_t *cursors; /* of the pages after the first, up to this one */
    int awaited;     /* answers still to come; only the last is shown */
    struct list list;
    struct why error;
};

/* Call it after the screen is pushed, with `ui`, `ask` and the two keys set. */
void paged_list_open(struct paged_list *pages, const struct server_target *server);
void paged_list_release(struct paged_list *pages);

void paged_list_refresh(struct paged_list *pages);
void paged_list_restart(struct paged_list *pages); /* for another list: back to its first page */
void paged_list_take_page(void *context, const json_t *answer, const struct why *why);

/* Lent; NULL if there is none. */
const json_t *paged_list_row(const struct paged_list *pages, int index);
const json_t *paged_list_selected(const struct paged_list *pages);

/* The page's number with its keys, at the right of the toolbar's row. */
void paged_list_draw_pages(const struct paged_list *pages, struct canvas *canvas, int y);

/* `empty` is the text to show when there are no rows. */
void paged_list_draw_rows(struct paged_list *pages, struct canvas *canvas, struct rect area,
                          row_drawer *draw_row, const char *empty);

/* An error, if there is one, is shown instead of the message. The buttons must include Esc, which
 * is the only one that works, and so is shown, while the link is not up. */
void paged_list_draw_footer(const struct paged_list *pages, struct canvas *canvas,
                            const char *message, const struct button *buttons);

/* Takes the keys of the list and of the pages. */
enum list_event paged_list_input(struct paged_list *pages, struct input input);
