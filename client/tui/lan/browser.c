#include "client/tui/lan/browser.h"

#include "client/tui/kit/dialog.h"

#include <stdio.h>

static int row_count(const struct browser *browser)
{
    return (int)json_array_size(json_object_get(browser->page, browser->rows_key));
}

const json_t *browser_row(const struct browser *browser, int index)
{
    return json_array_get(json_object_get(browser->page, browser->rows_key), index);
}

const json_t *browser_selected(const struct browser *browser)
{
    return browser_row(browser, browser->list.selected);
}

static bool is_up(const struct browser *browser)
{
    return browser->lobby && browser->lobby->status == LINK_UP;
}

static size_t depth(const struct browser *browser)
{
    return json_array_size(browser->cursors);
}

void browser_refresh(struct browser *browser)
{
    if (!is_up(browser))
        return;
    browser->awaited++;
    browser->ask(browser, json_array_get(browser->cursors, depth(browser) - 1));
}

static void show_another_page(struct browser *browser)
{
    json_decref(browser->page);
    browser->page = NULL;
    browser->list.selected = 0;
    browser_refresh(browser);
}

void browser_restart(struct browser *browser)
{
    json_array_clear(browser->cursors);
    show_another_page(browser);
}

/* The selection stays with its row, so that a new match above it cannot be joined by mistake. */
void browser_take_page(void *context, const json_t *answer, const struct why *why)
{
    struct browser *browser = context;

    ui_redraw(browser->ui);
    if (--browser->awaited > 0)
        return;
    if (!answer) {
        browser->trouble = *why;
        return;
    }
    json_t *old = browser->page;
    const json_t *selected = json_object_get(browser_selected(browser), browser->identity_key);
    browser->page = json_deep_copy(answer);
    for (int i = 0; i < row_count(browser); i++)
        if (json_equal(selected, json_object_get(browser_row(browser, i), browser->identity_key)))
            browser->list.selected = i;
    json_decref(old);
    if (row_count(browser) == 0 && json_array_remove(browser->cursors, depth(browser) - 1) == 0)
        show_another_page(browser);
}

static void on_news(void *context, enum lobby_news news);

static void connect_anew(struct browser *browser)
{
    lobby_close(browser->lobby);
    browser->awaited = 0;
    browser->trouble.text[0] = '\0';
    browser->lobby =
        lobby_open(ui_app(browser->ui), &browser->venue, on_news, browser, &browser->trouble);
}

static bool accept_password(void *context, const char *text, struct why *why)
{
    struct browser *browser = context;

    if (snprintf(browser->venue.password, sizeof browser->venue.password, "%s", text) >
        PASSWORD_MAX)
        return refuse(why, "A password has at most %d bytes.", PASSWORD_MAX);
    connect_anew(browser);
    return true;
}

static void on_news(void *context, enum lobby_news news)
{
    struct browser *browser = context;
    const struct lobby *lobby = browser->lobby;

    ui_redraw(browser->ui);
    if (news == LOBBY_LINK && lobby->status == LINK_UP) {
        browser->venue = lobby->venue;
        browser->trouble.text[0] = '\0';
    } else if (news == LOBBY_LINK) {
        browser->trouble = lobby->error;
    }
    if (lobby->status == LINK_FAILED && lobby->wants_password && ui_is_top(browser->ui, browser))
        dialog_prompt(browser->ui,
                      &(struct prompt){"Password",
                                       *browser->venue.password ? "That is not it. Try again:"
                                                                : "This server wants a password:",
                                       .secret = true, .accept = accept_password,
                                       .context = browser});
    else if (news == LOBBY_LINK || ui_is_top(browser->ui, browser))
        browser_refresh(browser);
}

void browser_open(struct browser *browser, const struct venue *venue)
{
    browser->venue = *venue;
    browser->cursors = json_array();
    browser->list.click_selects = true;
    connect_anew(browser);
}

void browser_release(struct browser *browser)
{
    lobby_close(browser->lobby);
    json_decref(browser->page);
    json_decref(browser->cursors);
}

static json_t *next_cursor(const struct browser *browser)
{
    json_t *next = json_object_get(browser->page, "next");

    return json_is_null(next) ? NULL : next;
}

void browser_draw_pages(const struct browser *browser, struct canvas *canvas, int y)
{
    enum { WIDTH = 27 };
    char number[32];

    snprintf(number, sizeof number, "page %zu", depth(browser) + 1);
    if (depth(browser) || next_cursor(browser))
        buttons_draw(canvas, (struct rect){canvas->width - WIDTH, y, WIDTH, 1},
                     (const struct button[]){{K_NONE, number},
                                             {'<', "Before", .hidden = !depth(browser)},
                                             {'>', "Next", .hidden = !next_cursor(browser)},
                                             {0}});
}

static bool has_failed(const struct browser *browser)
{
    return !browser->lobby || browser->lobby->status == LINK_FAILED;
}

void browser_draw_rows(struct browser *browser, struct canvas *canvas, struct rect area,
                       row_drawer *draw_row, const char *empty)
{
    const struct rect text = {area.x + 2, area.y + 1, area.width - 4, area.height - 1};

    list_draw(&browser->list, canvas, area, has_failed(browser) ? 0 : row_count(browser), draw_row,
              browser);
    if (has_failed(browser))
        canvas_wrap(canvas, text, INK_BAD | BOLD, browser->trouble.text);
    else if (row_count(browser) == 0)
        canvas_wrap(canvas, text, INK_FAINT, browser->page ? empty : "Asking the server…");
}

void browser_draw_footer(const struct browser *browser, struct canvas *canvas, const char *message,
                         const struct button *buttons)
{
    if (has_failed(browser))
        footer_draw(canvas, INK_PLAIN, NULL,
                    (const struct button[]){{K_ENTER, "Try again"}, {K_ESCAPE, "Back"}, {0}});
    else if (browser->lobby->status == LINK_DOWN)
        footer_draw(canvas, INK_WARN | BOLD, "The connection is lost. Trying again…", buttons);
    else if (*browser->trouble.text)
        footer_draw(canvas, INK_BAD | BOLD, browser->trouble.text, buttons);
    else
        footer_draw(canvas, INK_PLAIN, message, buttons);
}

enum list_event browser_input(struct browser *browser, struct input input)
{
    if (has_failed(browser) && input.key == K_ENTER)
        connect_anew(browser);
    if (!is_up(browser))
        return input.key == K_ESCAPE ? LIST_IGNORED : LIST_MOVED;
    browser->trouble.text[0] = '\0';
    if ((input.key == '>' || input.key == K_RIGHT) && next_cursor(browser))
        json_array_append(browser->cursors, next_cursor(browser));
    else if ((input.key == '<' || input.key == K_LEFT) && depth(browser))
        json_array_remove(browser->cursors, depth(browser) - 1);
    else
        return list_input(&browser->list, input);
    show_another_page(browser);
    return LIST_MOVED;
}
