/* The user's unfinished matches, to continue or to discard. */
#include "client/app/files/seats.h"
#include "client/app/own_matches.h"
#include "client/app/words.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/kit/list.h"
#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "common/memory.h"

#include <stdlib.h>

static const char COLUMNS[] = "%-25s  %-11s  %-6s  %s";

struct continue_screen {
    struct ui *ui;
    json_t *saved; /* NULL if their file cannot be read */
    struct why error;
    struct list list;
};

static const json_t *selected(const struct continue_screen *screen)
{
    return json_array_get(screen->saved, screen->list.selected);
}

/* What tells the rows apart comes first, where a narrow window cannot cut it off. */
static void draw_row(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct continue_screen *screen = self;
    const json_t *saved = json_array_get(screen->saved, index);
    const struct phrase status = own_matches_status(ui_app(screen->ui), saved);
    const json_t *players = json_object_get(saved, "players");
    const struct phrase names = words_bare_names(saved);

    canvas_format(canvas, row.x, row.y, row.width, INK_PLAIN, COLUMNS,
                  *status.text ? status.text : words_date(json_text(saved, "saved")).text,
                  words_game(saved), json_text(saved, "match"),
                  seats_is_tournament(saved)
                      ? text_format("tournament: %s", json_text(saved, "title")).text
                  : players ? names.text
                            : "waiting for an opponent");
}

static void draw(void *self, struct canvas *canvas)
{
    struct continue_screen *screen = self;
    int count = (int)json_array_size(screen->saved);
    struct rect body = header_draw(canvas, "Continue", "your unfinished matches", NULL);
    struct rect text = {2, body.y + 1, body.width - 4, body.height - 1};

    if (!screen->saved)
        canvas_wrap(canvas, text, INK_BAD | BOLD, screen->error.text);
    else if (count == 0)
        canvas_wrap(canvas, text, INK_PLAIN,
                    "No match is unfinished. One that you leave waits here for you.");
    else
        canvas_format(canvas, text.x, text.y, text.width, INK_FAINT | BOLD, COLUMNS,
                      "Status, or when saved", "Game", "Code", "Players");
    list_draw(&screen->list, canvas, (struct rect){0, body.y + 2, body.width, body.height - 3},
              count, draw_row, screen);

    canvas_expire(canvas, 1000); /* the times run down */
    const json_t *saved = selected(screen);
    const struct phrase details =
        text_format("On %s: %s", json_text(saved, "server_name"),
                    seats_is_tournament(saved) ? text_format("you are %s", seats_name(saved)).text
                                               : words_players(saved).text);
    footer_draw(canvas, INK_PLAIN, saved ? details.text : NULL,
                (const struct button[]){{K_ENTER, "Continue", .hidden = !saved},
                                        {'d', "Discard", .hidden = !saved},
                                        {K_ESCAPE, "Back"},
                                        {0}});
}

bool continue_saved(struct ui *ui, const json_t *saved, struct why *why)
{
    struct app *app = ui_app(ui);
    const struct seat_plan user = seat_plan_of_user(&app->preferences);
    bool was_hosting = app->hosting;
    bool is_match = !seats_is_tournament(saved);
    struct client_match *match = is_match ? client_match_continue(app, saved, why) : NULL;
    struct client_tournament *tournament =
        is_match ? NULL : client_tournament_continue(app, saved, why);

    if (app->hosting && !was_hosting)
        lan_show_own_lobby(ui, &user);
    if (match)
        match_screen_show(ui, match);
    if (tournament)
        tournament_screen_show(ui, tournament);
    return match || tournament;
}

static void discard(void *self)
{
    struct continue_screen *screen = self;
    struct why why;

    if (seats_forget(selected(screen), &why))
        json_replace(&screen->saved, seats_list_all(&screen->error));
    else
        dialog_notice(screen->ui, "Not discarded", why.text);
}

static void take_input(void *self, struct input input)
{
    struct continue_screen *screen = self;
    enum list_event event = list_input(&screen->list, input);
    const json_t *saved = selected(screen);
    struct why why;

    if (input.key == K_ESCAPE || input.key == 'q') {
        ui_close(screen->ui, screen);
    } else if (saved && (input.key == 'd' || input.key == K_DELETE)) {
        const struct phrase question = text_format(
            seats_is_tournament(saved)
                ? "Discard tournament %s? You cannot come back to your entry, or organize it."
                : "Discard match %s? You cannot come back to it, and an opponent on a LAN will win "
                  "it.",
            json_text(saved, "match"));
        dialog_confirm(screen->ui, "Discard", question.text, discard, screen);
    } else if (saved && event == LIST_CHOSEN) {
        if (continue_saved(screen->ui, saved, &why))
            ui_remove(screen->ui, screen);
        else
            dialog_notice(screen->ui, "Cannot continue", why.text);
    }
}

static void release(void *self)
{
    json_decref(((struct continue_screen *)self)->saved);
    free(self);
}

void continue_show(struct ui *ui)
{
    static const struct screen_type type = {draw, take_input, .release = release};
    struct continue_screen *screen = xmalloc(sizeof *screen);

    *screen = (struct continue_screen){ui, .list.click_selects = true};
    screen->saved = seats_list_all(&screen->error);
    ui_push(ui, &type, screen);
}
