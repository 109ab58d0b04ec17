/* A server's records, and changes to its players. */
#include "client/app/files/keys.h"
#include "client/app/words.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lan.h"
#include "client/tui/lan/paged_list.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <strings.h>

enum { FIGURES_WIDTH = sizeof RECORD_HEADINGS - 1, NAME_WIDTH_MAX = 44 };

struct players_screen {
    struct paged_list pages;
    int game;                /* its place in games[] */
    json_t *own_names;       /* those whose keys are here */
    char subject[NAME_SIZE]; /* the player whom a dialog is about */
};

static void ask_for_page(struct paged_list *pages, const json_t *cursor)
{
    struct players_screen *screen = (struct players_screen *)pages;

    json_replace(&screen->own_names, keys_names(&pages->server, false));
    lobby_ask(pages->lobby,
              list_players_request_write((struct list_players_request){
                  games[screen->game], (int)json_integer_value(cursor), PAGE_ROWS}),
              paged_list_take_page, pages);
}

static bool is_own(const struct players_screen *screen, const json_t *player)
{
    for (size_t i = 0; i < json_array_size(screen->own_names); i++)
        if (strcasecmp(json_string_value(json_array_get(screen->own_names, i)),
                       json_text(player, "name")) == 0)
            return true;
    return false;
}

static int figures_x(const struct canvas *canvas)
{
    return int_min(canvas->width - FIGURES_WIDTH - 3, NAME_WIDTH_MAX);
}

static void draw_player(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct players_screen *screen = self;
    const json_t *player = paged_list_row(&screen->pages, index);
    const char *name = json_text(player, "name");
    const char *mark = !is_own(screen, player)                                        ? ""
                       : text_equal(name, ui_app(screen->pages.ui)->preferences.name) ? " (you)"
                                                                                      : " (yours)";
    int x = canvas_fit(canvas, row.x, row.y, figures_x(canvas) - row.x - 1 - text_width(mark), BOLD,
                       name);

    canvas_text(canvas, x, row.y, INK_FAINT, mark);
    canvas_text(canvas, figures_x(canvas), row.y, INK_PLAIN, words_record(player).text);
}

static void draw_footer(const struct players_screen *screen, struct canvas *canvas)
{
    const json_t *player = paged_list_selected(&screen->pages);
    bool own = is_own(screen, player), host = *screen->pages.server.host_key;
    const struct button buttons[] = {
        {K_ENTER, "Matches", .hidden = !player},
        {'a', "Add"},
        {'u', "Play as", .hidden = !own},
        {'d', "Delete", .hidden = !player || !(own || host)},
        {'c', "Give code", .hidden = !player || !host},
        {'r', "Redeem", .hidden = !player},
        {K_ESCAPE, "Back"},
        {0},
    };

    paged_list_draw_footer(
        &screen->pages, canvas,
        own      ? "To play as them elsewhere too, see: highwave players --help"
        : player ? "If this name is yours and its key is lost, the host can give a code."
                 : NULL,
        buttons);
}

static void draw(void *self, struct canvas *canvas)
{
    struct players_screen *screen = self;
    const char *server = screen->pages.server.server_name;
    struct rect body = header_draw(
        canvas, "Players", *server ? text_format("the records on %s", server).text : NULL, NULL);
    struct button tabs[GAME_COUNT + 1] = {0};

    for (int i = 0; i < GAME_COUNT; i++)
        tabs[i] = (struct button){'1' + i, games[i]->title, i == screen->game};
    buttons_draw(canvas, (struct rect){0, body.y, body.width, 1}, tabs);
    paged_list_draw_pages(&screen->pages, canvas, body.y);
    canvas_text(canvas, 2, body.y + 2, INK_FAINT, "Name");
    canvas_text(canvas, figures_x(canvas), body.y + 2, INK_FAINT, RECORD_HEADINGS);
    paged_list_draw_rows(&screen->pages, canvas,
                         (struct rect){0, body.y + 3, body.width, body.height - 4}, draw_player,
                         "Nobody is recorded here yet. Press a to add yourself: matches under that "
                         "name then count, and guests' do not.");
    draw_footer(screen, canvas);
}

static void on_changed(void *self, const json_t *answer, const struct why *why)
{
    struct players_screen *screen = self;
    const struct phrase text = answer
                                   ? words_record_change(answer, screen->pages.server.server_name)
                                   : text_format("%s", why->text);

    dialog_notice(screen->pages.ui, answer ? "Done" : "Refused", text.text);
    paged_list_refresh(&screen->pages);
}

static bool accept_new_name(void *self, const char *text, struct why *why)
{
    struct seat_plan checked;

    if (!seat_plan_set_name(&checked, text, why))
        return false;
    lobby_add_player(((struct paged_list *)self)->lobby, text, on_changed, self);
    return true;
}

static bool accept_code(void *self, const char *text, struct why *why)
{
    struct players_screen *screen = self;

    if (!*text)
        return refuse(why, "Ask the host for a code.");
    lobby_redeem_code(screen->pages.lobby, screen->subject, text, on_changed, screen);
    return true;
}

static void delete_subject(void *self)
{
    struct players_screen *screen = self;

    lobby_delete_player(screen->pages.lobby, screen->subject, on_changed, screen);
}

static void act_on_player(struct players_screen *screen, const json_t *player, int key)
{
    struct ui *ui = screen->pages.ui;
    const char *name =
        text_clean(screen->subject, sizeof screen->subject, json_text(player, "name"));
    const struct phrase question =
        text_format(key == 'd' ? "Permanently delete %s and their records of every game?"
                               : "The host's one-time code for %s:",
                    name);

    if (key == 'u' && is_own(screen, player))
        preferences_set_name(&ui_app(ui)->preferences, name, &screen->pages.error);
    else if (key == 'd')
        dialog_confirm(ui, "Delete", question.text, delete_subject, screen);
    else if (key == 'c')
        lobby_issue_code(screen->pages.lobby, name, on_changed, screen);
    else if (key == 'r')
        dialog_prompt(ui, &(struct prompt){"Redeem", question.text, .accept = accept_code,
                                           .context = screen});
}

static void take_input(void *self, struct input input)
{
    struct players_screen *screen = self;
    struct ui *ui = screen->pages.ui;
    enum list_event event = paged_list_input(&screen->pages, input);
    const json_t *player = paged_list_selected(&screen->pages);
    int tab = tab_of_key(input.key, screen->game, GAME_COUNT);

    if (event == LIST_CHOSEN && player)
        lan_show_player_matches(ui, &screen->pages.server, json_text(player, "name"));
    if (event != LIST_IGNORED)
        return;
    if (input.key == K_ESCAPE) {
        ui_close(ui, screen);
    } else if (tab >= 0) {
        screen->game = tab;
        paged_list_restart(&screen->pages);
    } else if (input.key == 'a' && screen->pages.server.kind == SERVER_TEMPORARY) {
        dialog_notice(ui, "Players",
                      "Another highwave is playing on this computer, and has its "
                      "records. Add the player there.");
    } else if (input.key == 'a') {
        dialog_prompt(
            ui, &(struct prompt){"Add a player", "Their name:", ui_app(ui)->preferences.name,
                                 NAME_POINTS_MAX, .accept = accept_new_name, .context = screen});
    } else if (player) {
        act_on_player(screen, player, input.key);
    }
}

static void release(void *self)
{
    struct players_screen *screen = self;

    paged_list_release(&screen->pages);
    json_decref(screen->own_names);
    free(screen);
}

void lan_show_players(struct ui *ui, const struct server_target *server)
{
    static const struct screen_type type = {draw, take_input, .release = release};
    struct players_screen *screen = xmalloc(sizeof *screen);

    *screen = (struct players_screen){
        .pages = {.ui = ui, .ask = ask_for_page, .rows_key = "players", .identity_key = "name"}};
    ui_push(ui, &type, screen);
    paged_list_open(&screen->pages, server);
}
