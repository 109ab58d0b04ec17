/* One recorded player's finished matches. */
#include "client/app/words.h"
#include "client/tui/lan/lan.h"
#include "client/tui/lan/paged_list.h"
#include "client/tui/lan/rows.h"
#include "common/memory.h"

#include <stdlib.h>

struct player_matches {
    struct paged_list pages;
    char player[NAME_SIZE];
};

static void ask_for_page(struct paged_list *pages, const json_t *cursor)
{
    const struct list_matches_request list = {MATCH_FINISHED,
                                              ((struct player_matches *)pages)->player,
                                              (int)json_integer_value(cursor), PAGE_ROWS};

    lobby_list_matches(pages->lobby, list, paged_list_take_page, pages);
}

static void draw_match(void *self, struct canvas *canvas, struct rect row, int index)
{
    const json_t *match = paged_list_row(self, index);

    row_draw_match(canvas, row, match, words_outcome(match).text);
}

static void draw(void *self, struct canvas *canvas)
{
    struct player_matches *screen = self;
    struct paged_list *pages = &screen->pages;
    struct rect body = header_draw(canvas, text_format("Matches of %s", screen->player).text,
                                   server_target_name(&pages->server).text, NULL);
    struct rect rows = {0, body.y + 2, body.width, body.height - 2};

    ui_place_banner(pages->ui, canvas, &rows);
    paged_list_draw_pages(pages, canvas, body.y + 1);
    paged_list_draw_rows(pages, canvas, rows, draw_match, "No match has finished yet.");

    const json_t *match = paged_list_selected(pages);
    paged_list_draw_footer(
        pages, canvas, match ? row_describe_match(match).text : NULL,
        (const struct button[]){{K_ENTER, "Replay", .hidden = !match},
                                {'i', "Invite", .hidden = pages->server.kind != SERVER_HOSTED},
                                {K_ESCAPE, "Back"},
                                {0}});
}

static void take_input(void *self, struct input input)
{
    struct paged_list *pages = self;
    enum list_event event = paged_list_input(pages, input);
    const json_t *match = paged_list_selected(pages);

    if (event == LIST_CHOSEN && match)
        lan_show_replay(pages->ui, &pages->server, json_text(match, "match"));
    else if (input.key == K_ESCAPE)
        ui_close(pages->ui, self);
}

static void uncovered(void *self)
{
    paged_list_refresh(self);
}

static void release(void *self)
{
    paged_list_release(self);
    free(self);
}

void lan_show_player_matches(struct ui *ui, const struct server_target *server, const char *player)
{
    static const struct screen_type type = {draw, take_input, uncovered, .release = release};
    struct player_matches *screen = xmalloc(sizeof *screen);

    *screen = (struct player_matches){
        .pages = {.ui = ui, .ask = ask_for_page, .rows_key = "matches", .identity_key = "match"}};
    text_clean(screen->player, sizeof screen->player, player);
    ui_push(ui, &type, screen);
    paged_list_open(&screen->pages, server);
}
