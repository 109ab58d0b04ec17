#include "client/tui/lan/paged_list.h"

#include "client/app/wording.h"
#include "client/tui/kit/dialog.h"
#include "common/json.h"
#include "common/text.h"

#include <stdio.h>

static int row_count(const struct paged_list *pages)
{
    return (int)json_array_size(json_object_get(pages->page, pages->rows_key));
}

const json_t *paged_list_row(const struct paged_list *pages, int index)
{
    return json_array_get(json_object_get(pages->page, pages->rows_key), index);
}

const json_t *paged_list_selected(const struct paged_list *pages)
{
    return paged_list_row(pages, pages->list.selected);
}

static bool is_up(const struct paged_list *pages)
{
    return pages->lobby && pages->lobby->status == LINK_UP;
}

static size_t depth(const struct paged_list *pages)
{
    return json_array_size(pages->cursors);
}

void paged_list_refresh(struct paged_list *pages)
{
    if (!is_up(pages))
        return;
    pages->awaited++;
    pages->ask(pages, json_array_get(pages->cursors, depth(pages) - 1));
}

static void show_another_page(struct paged_list *pages)
{
    json_replace(&pages->page, NULL);
    pages->list.selected = 0;
    paged_list_refresh(pages);
}

void paged_list_restart(struct paged_list *pages)
{
    json_array_clear(pages->cursors);
    show_another_page(pages);
}

void paged_list_take_page(void *context, const json_t *answer, const struct why *why)
{
    struct paged_list *pages = context;

    ui_redraw(pages->ui);
    if (--pages->awaited > 0)
        return;
    if (!answer) {
        pages->error = *why;
        return;
    }
    json_t *page = json_deep_copy(answer);
    list_follow(&pages->list, json_object_get(page, pages->rows_key), pages->identity_key,
                paged_list_selected(pages));
    json_replace(&pages->page, page);
    if (row_count(pages) == 0 && json_array_remove(pages->cursors, depth(pages) - 1) == 0)
        show_another_page(pages);
}

static void on_news(void *context, enum lobby_news news);

static void reconnect(struct paged_list *pages)
{
    lobby_close(pages->lobby);
    pages->awaited = 0;
    pages->error.text[0] = '\0';
    pages->lobby = lobby_open(ui_app(pages->ui), &pages->server, on_news, pages, &pages->error);
}

static bool accept_password(void *context, const char *text, struct why *why)
{
    struct paged_list *pages = context;

    if (snprintf(pages->server.password, sizeof pages->server.password, "%s", text) > PASSWORD_MAX)
        return refuse(why, "A password has at most %d bytes.", PASSWORD_MAX);
    reconnect(pages);
    return true;
}

static void on_news(void *context, enum lobby_news news)
{
    struct paged_list *pages = context;
    const struct lobby *lobby = pages->lobby;

    ui_redraw(pages->ui);
    if (news == LOBBY_LINK && lobby->status == LINK_UP) {
        pages->server = lobby->server;
        pages->error.text[0] = '\0';
    } else if (news == LOBBY_LINK) {
        pages->error = lobby->error;
    }
    if (lobby->status == LINK_FAILED && lobby->wants_password && ui_is_top(pages->ui, pages))
        dialog_prompt(pages->ui, &(struct prompt){
                                     "Password",
                                     *pages->server.password ? "That is not it. Try again:"
                                                             : "This server wants a password:",
                                     .secret = true, .accept = accept_password, .context = pages});
    else if (news == LOBBY_LINK || ui_is_top(pages->ui, pages))
        paged_list_refresh(pages);
}

void paged_list_open(struct paged_list *pages, const struct server_target *server)
{
    pages->server = *server;
    pages->cursors = json_array();
    pages->list.click_selects = true;
    reconnect(pages);
}

void paged_list_release(struct paged_list *pages)
{
    lobby_close(pages->lobby);
    json_decref(pages->page);
    json_decref(pages->cursors);
}

static json_t *next_cursor(const struct paged_list *pages)
{
    json_t *next = json_object_get(pages->page, "next");

    return json_is_null(next) ? NULL : next;
}

void paged_list_draw_pages(const struct paged_list *pages, struct canvas *canvas, int y)
{
    enum { WIDTH = 27 };
    const struct phrase number = text_format("page %zu", depth(pages) + 1);

    if (depth(pages) || next_cursor(pages))
        buttons_draw(canvas, (struct rect){canvas->width - WIDTH, y, WIDTH, 1},
                     (const struct button[]){{K_NONE, number.text},
                                             {'<', "Before", .hidden = !depth(pages)},
                                             {'>', "Next", .hidden = !next_cursor(pages)},
                                             {0}});
}

static bool has_failed(const struct paged_list *pages)
{
    return !pages->lobby || pages->lobby->status == LINK_FAILED;
}

void paged_list_draw_rows(struct paged_list *pages, struct canvas *canvas, struct rect area,
                          row_drawer *draw_row, const char *empty)
{
    const struct rect text = {area.x + 2, area.y + 1, area.width - 4, area.height - 1};

    list_draw(&pages->list, canvas, area, has_failed(pages) ? 0 : row_count(pages), draw_row,
              pages);
    if (has_failed(pages))
        canvas_wrap(canvas, text, INK_BAD | BOLD, pages->error.text);
    else if (row_count(pages) == 0)
        canvas_wrap(canvas, text, INK_FAINT, pages->page ? empty : "Asking the server…");
}

void paged_list_draw_footer(const struct paged_list *pages, struct canvas *canvas,
                            const char *message, const struct button *buttons)
{
    const struct button *escape = buttons;

    while (escape->key != K_ESCAPE)
        escape++;
    if (has_failed(pages))
        footer_draw(canvas, INK_PLAIN, NULL,
                    (const struct button[]){{K_ENTER, "Try again"}, {K_ESCAPE, "Back"}, {0}});
    else if (!is_up(pages))
        footer_draw(canvas, INK_WARN | BOLD,
                    pages->lobby->status == LINK_DOWN ? wording("link.down", NULL, NULL).text
                                                      : NULL,
                    (const struct button[]){*escape, {0}});
    else if (*pages->error.text)
        footer_draw(canvas, INK_BAD | BOLD, pages->error.text, buttons);
    else
        footer_draw(canvas, INK_PLAIN, message, buttons);
}

enum list_event paged_list_input(struct paged_list *pages, struct input input)
{
    if (has_failed(pages) && input.key == K_ENTER)
        reconnect(pages);
    if (!is_up(pages))
        return input.key == K_ESCAPE ? LIST_IGNORED : LIST_MOVED;
    pages->error.text[0] = '\0';
    if ((input.key == '>' || input.key == K_RIGHT) && next_cursor(pages))
        json_array_append(pages->cursors, next_cursor(pages));
    else if ((input.key == '<' || input.key == K_LEFT) && depth(pages))
        json_array_remove(pages->cursors, depth(pages) - 1);
    else
        return list_input(&pages->list, input);
    show_another_page(pages);
    return LIST_MOVED;
}
