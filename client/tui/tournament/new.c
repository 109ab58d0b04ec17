/* Setting up a tournament. */
#include "client/app/wording.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/menu/setting_row.h"
#include "client/tui/screens.h"
#include "common/memory.h"

#include <stdlib.h>

enum { ROW_CREATE, ROW_NAME, ROW_GAME, ROW_FORMAT, FIXED_ROWS, ROWS_MAX = 32, FORM_WIDTH = 70 };

struct new_tournament {
    struct ui *ui;
    struct server_target server;
    struct seat_plan who;
    struct tournament_plan plan;
    struct list list;
    int row_count;
    const struct setting *settings[ROWS_MAX]; /* by row, after the fixed ones */
};

static void add_rows(struct new_tournament *screen, const struct setting *settings)
{
    for (; settings->name && screen->row_count < ROWS_MAX; settings++)
        if (tournament_plan_has(&screen->plan, settings))
            screen->settings[screen->row_count++] = settings;
}

static void draw(void *self, struct canvas *canvas)
{
    struct new_tournament *screen = self;
    const struct tournament_plan *plan = &screen->plan;
    const char *format = tournament_format_names[plan->format];
    const struct phrase format_help =
        wording(text_format("tournament.%s.help", format).text, NULL, NULL);
    struct form_row rows[ROWS_MAX] = {
        {{"Create the tournament"}, "These settings keep the matches short."},
        {{"Name"},
         "What the lobby and the big screen call it",
         false,
         text_format("%s", *plan->name ? plan->name : "(none)")},
        {{"Game"},
         "Changing it starts the settings again",
         true,
         text_format("%s", plan->game->title)},
        {{"Format"}, format_help.text, true, wording_label("tournament", format)},
    };
    struct rect body = header_draw(canvas, "New tournament", screen->server.server_name, NULL);

    screen->row_count = FIXED_ROWS;
    add_rows(screen, tournament_options);
    add_rows(screen, plan->game->settings);
    for (int i = FIXED_ROWS; i < screen->row_count; i++)
        rows[i] =
            setting_row(screen->settings[i], tournament_plan_value(plan, screen->settings[i]));
    body.height--;
    form_draw(
        &screen->list, canvas,
        canvas_box(canvas, rect_centred(body, FORM_WIDTH, screen->row_count + 2), INK_FAINT, NULL),
        rows, screen->row_count);
    footer_draw(canvas, INK_PLAIN, NULL,
                (const struct button[]){{K_NONE, "Arrows pick and change"},
                                        {K_ENTER, screen->list.selected ? "Change" : "Create"},
                                        {'s', "Create", .hidden = !screen->list.selected},
                                        {K_ESCAPE, "Back"},
                                        {0}});
    canvas_wrap(canvas, (struct rect){1, canvas->height - 3, canvas->width - 2, 2}, INK_PLAIN,
                rows[screen->list.selected].help);
}

static void create(struct new_tournament *screen)
{
    struct why why;
    struct client_tournament *tournament = client_tournament_create(
        ui_app(screen->ui), &screen->server, &screen->plan, &screen->who, &why);

    if (!tournament) {
        dialog_notice(screen->ui, "Cannot create it", why.text);
        return;
    }
    ui_close(screen->ui, screen);
    tournament_screen_show(screen->ui, tournament);
}

static bool typed(void *self, const char *text, struct why *why)
{
    struct new_tournament *screen = self;
    int row = screen->list.selected;

    return tournament_plan_set(&screen->plan,
                               row == ROW_NAME ? "name" : screen->settings[row]->name, text, why);
}

/* A step of 0 is Enter. */
static void change_setting(struct new_tournament *screen, const struct setting *setting, int step)
{
    int value = tournament_plan_value(&screen->plan, setting);

    if (setting->kind == SETTING_SWITCH)
        typed(screen, value ? "off" : "on", NULL);
    else if (step)
        typed(screen, text_format("%d", value + step).text, NULL);
    else
        setting_prompt(screen->ui, setting, value, typed, screen);
}

static void take_input(void *self, struct input input)
{
    struct new_tournament *screen = self;
    struct tournament_plan *plan = &screen->plan;
    enum list_event event = form_input(&screen->list, input);
    int row = screen->list.selected, step = form_step(event);

    if (input.key == K_ESCAPE)
        ui_close(screen->ui, screen);
    else if (input.key == 's' || (event == LIST_CHOSEN && row == ROW_CREATE))
        create(screen);
    else if (event < LIST_CHOSEN || (step && row < ROW_GAME))
        return;
    else if (row == ROW_NAME)
        dialog_prompt(screen->ui,
                      &(struct prompt){"Name", "The tournament's name:", plan->name,
                                       NAME_POINTS_MAX, .accept = typed, .context = screen});
    else if (row == ROW_GAME)
        tournament_plan_set_game(
            plan, games[(game_index(plan->game) + GAME_COUNT + (step ? step : 1)) % GAME_COUNT]);
    else if (row == ROW_FORMAT)
        plan->format = (plan->format + 1) % FORMATS;
    else
        change_setting(screen, screen->settings[row], step);
}

static void release(void *self)
{
    tournament_plan_clear(&((struct new_tournament *)self)->plan);
    free(self);
}

void new_tournament_show(struct ui *ui, const struct server_target *server,
                         const struct seat_plan *who)
{
    static const struct screen_type type = {draw, take_input, .release = release};
    struct new_tournament *screen = xmalloc(sizeof *screen);

    *screen = (struct new_tournament){ui, *server, *who};
    tournament_plan_init(&screen->plan, games[0]);
    ui_push(ui, &type, screen);
}
