/* Setting up a match: the game, who sits in each seat, and the grid. */
#include "client/app/files/grids.h"
#include "client/app/files/keys.h"
#include "client/app/words.h"
#include "client/tui/board.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/kit/list.h"
#include "client/tui/screens.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

enum row_kind { START, GAME, WHO, LEVEL, LOOK, TOSS, GRID, UNLISTED, PRESET, SETTINGS, ROW_KINDS };

/* There is a row of each kind, and for the second seat another WHO, LEVEL and LOOK. */
enum { ROWS_MAX = ROW_KINDS + 3, FORM_WIDTH = 70 };

struct new_match {
    struct ui *ui;
    struct server_target server;
    bool on_lan;
    struct setup setup;
    const char *preset; /* its name, or NULL for the saved settings */
    char *grid;         /* NULL for a random one */
    json_t *grids;      /* to choose from */
    json_t *names;      /* of the recorded players whose keys are here */
    struct why problem;

    struct phrase rating;
    struct list list;
    int row_count;
    struct form_row rows[ROWS_MAX];
    struct row_id {
        enum row_kind kind;
        int seat;
    } ids[ROWS_MAX], asked; /* what each row is, and what a dialog is open for */
};

/* The values of one row. What follows a tab is a remark. */
struct choices {
    int count, current;
    json_t *texts; /* the receiver releases it */
};

/* Rebuilds the setup from the saved settings, which may have changed, keeping the seats. */
static void refresh(struct new_match *screen, const struct game *game)
{
    struct setup fresh, *old = &screen->setup;
    struct why why;

    *screen->problem.text = '\0';
    if (!setup_init(&fresh, game, &ui_app(screen->ui)->preferences, &why))
        screen->problem = why;
    for (int seat = 0; old->game && seat < SEATS; seat++) {
        struct bot_options bot = fresh.seats[seat].bot;
        if (game == old->game)
            memcpy(bot.level, old->seats[seat].bot.level, sizeof bot.level);
        fresh.seats[seat] = old->seats[seat];
        fresh.seats[seat].bot = bot;
    }
    fresh.toss = old->toss;
    fresh.unlisted = old->unlisted;
    if (screen->preset && !setup_use_preset(&fresh, screen->preset, NULL))
        screen->preset = NULL;
    if (screen->grid && settings_start(game) && !setup_use_grid(&fresh, screen->grid, &why))
        screen->problem = why;
    setup_clear(old);
    *old = fresh;
}

static void uncovered(void *self)
{
    struct new_match *screen = self;

    refresh(screen, screen->setup.game);
}

static void offer(struct choices *choices, bool current, const char *text, const char *remark)
{
    if (current)
        choices->current = choices->count;
    choices->count++;
    json_array_append_new(choices->texts,
                          json_sprintf("%s%s%s", text, *remark ? "\t" : "", remark));
}

static void offer_words(struct choices *choices, const char *const *words, const char *current)
{
    for (; *words; words++)
        offer(choices, text_equal(*words, current), *words, "");
}

/* In this order: the computer, a guest, each recorded name, and on a LAN an open seat. */
static void offer_occupants(const struct new_match *screen, const struct seat_plan *plan,
                            struct choices *choices)
{
    offer(choices, plan->kind == SEAT_COMPUTER, "The computer", "");
    offer(choices, seat_plan_is_here(plan), "A guest", "any name; not recorded");
    for (size_t i = 0; i < json_array_size(screen->names); i++) {
        const char *name = json_string_value(json_array_get(screen->names, i));
        offer(choices, plan->kind == SEAT_PLAYER && strcasecmp(name, plan->name) == 0, name,
              "recorded");
    }
    if (screen->on_lan)
        offer(choices, plan->kind == SEAT_OPEN, "Open", "for someone on the LAN");
}

static void offer_presets(const struct new_match *screen, struct choices *choices)
{
    offer(choices, true, "none", "what you saved under Settings");
    for (const struct preset *each = screen->setup.game->presets; each && each->name; each++)
        offer(choices, text_equal(each->name, screen->preset), each->name, each->help);
}

static struct choices choices_of(const struct new_match *screen, struct row_id id)
{
    const struct setup *setup = &screen->setup;
    const struct seat_plan *plan = &setup->seats[id.seat];
    struct choices choices = {.texts = json_array()};

    if (id.kind == GAME) {
        for (int i = 0; games[i]; i++)
            offer(&choices, games[i] == setup->game, games[i]->title,
                  board_type(games[i])->summary);
    } else if (id.kind == WHO) {
        offer_occupants(screen, plan, &choices);
    } else if (id.kind == LEVEL) {
        offer_words(&choices, game_level_names(setup->game, (const char * [LEVELS_MAX + 1]){0}),
                    plan->bot.level);
    } else if (id.kind == LOOK) {
        offer_words(&choices, ship_looks, plan->look);
    } else if (id.kind == TOSS) {
        offer(&choices, !setup->toss, "as above", "");
        offer(&choices, setup->toss, "toss a coin", "");
    } else if (id.kind == UNLISTED) {
        offer(&choices, !setup->unlisted, "everyone", "listed in the lobby");
        offer(&choices, setup->unlisted, "those with its code", "");
    } else if (id.kind == PRESET) {
        offer_presets(screen, &choices);
    } else if (id.kind == GRID) {
        offer(&choices, true, "random", "a new one, fair to both");
        for (size_t i = 0; i < json_array_size(screen->grids); i++) {
            const json_t *grid = json_array_get(screen->grids, i);
            offer(&choices, text_equal(json_text(grid, "name"), screen->grid),
                  json_text(grid, "name"), json_flag(grid, "sample") ? "sample" : "yours");
        }
    }
    return choices;
}

static void set_occupant(struct new_match *screen, int seat, int index)
{
    struct seat_plan *plan = &screen->setup.seats[seat];
    const char *recorded = json_string_value(json_array_get(screen->names, index - 2));
    const struct seat_plan *other = &screen->setup.seats[!seat];
    const char *guest = seat_plan_is_here(other) ? "friend" : ui_app(screen->ui)->preferences.name;

    if (index == 1 && plan->kind == SEAT_GUEST)
        return;
    plan->kind = index == 0   ? SEAT_COMPUTER
                 : index == 1 ? SEAT_GUEST
                 : recorded   ? SEAT_PLAYER
                              : SEAT_OPEN;
    snprintf(plan->name, sizeof plan->name, "%s", recorded ? recorded : index == 1 ? guest : "");
}

static void set_choice(struct new_match *screen, struct row_id id, int index)
{
    struct setup *setup = &screen->setup;
    struct seat_plan *plan = &setup->seats[id.seat];

    if (id.kind == WHO) {
        set_occupant(screen, id.seat, index);
    } else if (id.kind == LEVEL) {
        snprintf(plan->bot.level, sizeof plan->bot.level, "%s", setup->game->levels[index].name);
    } else if (id.kind == LOOK) {
        snprintf(plan->look, sizeof plan->look, "%s", ship_looks[index]);
    } else if (id.kind == TOSS) {
        setup->toss = index;
    } else if (id.kind == UNLISTED) {
        setup->unlisted = index;
    } else if (id.kind == PRESET) {
        screen->preset = index ? setup->game->presets[index - 1].name : NULL;
    } else if (id.kind == GRID) {
        free(screen->grid);
        screen->grid =
            index ? xstrdup(json_text(json_array_get(screen->grids, index - 1), "name")) : NULL;
    }
    refresh(screen, id.kind == GAME ? games[index] : setup->game);
}

static bool name_guest(void *self, const char *name, struct why *why)
{
    struct new_match *screen = self;

    return seat_plan_set_name(&screen->setup.seats[screen->asked.seat], name, why);
}

static void chosen(void *self, int index)
{
    struct new_match *screen = self;
    const struct seat_plan *plan = &screen->setup.seats[screen->asked.seat];

    set_choice(screen, screen->asked, index);
    if (screen->asked.kind == WHO && plan->kind == SEAT_GUEST)
        dialog_prompt(screen->ui, &(struct prompt){"A guest", "What is their name?", plan->name,
                                                   NAME_POINTS_MAX, false, name_guest, screen});
}

static void add_row(struct new_match *screen, enum row_kind kind, int seat, const char *label,
                    const char *help)
{
    if (screen->row_count == ROWS_MAX)
        return;

    struct row_id id = screen->ids[screen->row_count] = (struct row_id){kind, seat};
    struct form_row *row = &screen->rows[screen->row_count++];
    struct choices choices = choices_of(screen, id);
    const struct seat_plan *plan = &screen->setup.seats[seat];
    const char *current = json_string_value(json_array_get(choices.texts, choices.current));

    *row = (struct form_row){text_format("%s", label), help, choices.count > 0};
    if (kind == WHO && seat_plan_is_here(plan))
        row->value = text_format("%s (%s)", plan->name, choices.current > 1 ? "recorded" : "guest");
    else if (kind == GRID && screen->grid)
        row->value = text_format("%s", screen->grid);
    else if (current)
        row->value = text_format("%.*s", (int)strcspn(current, "\t"), current);
    json_decref(choices.texts);
}

static void add_settings_row(struct new_match *screen)
{
    json_auto_t *match =
        json_pack("{ss sO}", "game", screen->setup.game->name, "settings", screen->setup.settings);
    const struct phrase changed = words_settings(match);

    add_row(screen, SETTINGS, 0, "Settings", "The clock, the move limit and the rest.");
    screen->rows[screen->row_count - 1].value = *changed.text ? changed : text_format("standard");
}

static void build_rows(struct new_match *screen)
{
    const struct setup *setup = &screen->setup;

    screen->row_count = 0;
    screen->rating = words_rating(settings_are_standard(setup->game, setup->settings));
    add_row(screen, START, 0, "Start the match", screen->rating.text);
    add_row(screen, GAME, 0, "Game", "Help, on ?, teaches it.");
    for (int seat = 0; seat < SEATS; seat++) {
        add_row(screen, WHO, seat, seat ? "Second seat" : "First seat",
                "A guest, the computer, or a recorded player (add those under Players).");
        if (setup->seats[seat].kind == SEAT_COMPUTER)
            add_row(screen, LEVEL, seat, "  level", "From the weakest to the strongest.");
        if (board_type(setup->game)->has_looks && setup->seats[seat].kind != SEAT_OPEN)
            add_row(screen, LOOK, seat, "  ship",
                    "Its look only: ▶ arrow  ▷ dart  ⇒ rocket  ◑ saucer");
    }
    add_row(screen, TOSS, 0, "Order", "The first seat moves first.");
    if (settings_start(setup->game))
        add_row(screen, GRID, 0, "Grid", "A random grid, or one that was saved.");
    if (screen->on_lan)
        add_row(screen, UNLISTED, 0, "Open to", "Who can join it or watch it.");
    if (setup->game->presets)
        add_row(screen, PRESET, 0, "Preset", "A named set of settings, for this match only.");
    add_settings_row(screen);
}

static void draw(void *self, struct canvas *canvas)
{
    struct new_match *screen = self;
    const struct phrase server = server_target_name(&screen->server);
    struct rect body = header_draw(canvas, "New match", screen->on_lan ? server.text : NULL, NULL);
    struct rect box = rect_centred(body, FORM_WIDTH, ROWS_MAX + 3);
    struct rect inside = canvas_box(canvas, box, INK_FAINT, NULL);

    build_rows(screen);
    inside.y++;
    inside.height--;
    form_draw(&screen->list, canvas, inside, screen->rows, screen->row_count);
    canvas_wrap(canvas, (struct rect){box.x, box.y + box.height, box.width, 3}, INK_BAD | BOLD,
                screen->problem.text);

    const struct form_row *row = &screen->rows[screen->list.selected];
    footer_draw(canvas, INK_PLAIN, row->help,
                (const struct button[]){{K_NONE, "Arrows pick and change"},
                                        {K_ENTER, screen->list.selected ? "Choose" : "Start"},
                                        {'s', "Start", .hidden = !screen->list.selected},
                                        {K_ESCAPE, "Back"},
                                        {0}});
}

/* A NULL server is this computer. */
static struct client_match *create(struct ui *ui, const struct server_target *server,
                                   const struct setup *setup, struct why *why)
{
    struct server_target solo;

    if (!server && !app_solo(ui_app(ui), &solo, why))
        return NULL;
    return client_match_create(ui_app(ui), server ? server : &solo, setup, why);
}

static void start(struct new_match *screen)
{
    struct why why;
    bool grid_ok = !screen->grid || !settings_start(screen->setup.game) ||
                   setup_use_grid(&screen->setup, screen->grid, &why);
    struct client_match *match =
        grid_ok ? create(screen->ui, screen->on_lan ? &screen->server : NULL, &screen->setup, &why)
                : NULL;

    if (!match) {
        dialog_notice(screen->ui, "Cannot start", why.text);
        return;
    }
    ui_close(screen->ui, screen);
    match_screen_show(screen->ui, match);
}

/* A preset would hide whatever is changed there. */
static void show_settings(struct new_match *screen)
{
    screen->preset = NULL;
    settings_show(screen->ui, screen->setup.game);
}

static void take_input(void *self, struct input input)
{
    struct new_match *screen = self;
    enum list_event event = form_input(&screen->list, input);
    struct row_id id = screen->ids[screen->list.selected];
    struct choices choices = choices_of(screen, id);
    int step = form_step(event);

    screen->asked = id;
    if (input.key == 's' || (event == LIST_CHOSEN && id.kind == START))
        start(screen);
    else if (event == LIST_CHOSEN && id.kind == SETTINGS)
        show_settings(screen);
    else if (event == LIST_CHOSEN)
        dialog_choose(screen->ui, screen->rows[screen->list.selected].label.text,
                      json_incref(choices.texts), choices.current, chosen, screen);
    else if (step && choices.count)
        set_choice(screen, id, (choices.current + step + choices.count) % choices.count);
    else if (input.key == K_ESCAPE)
        ui_close(screen->ui, screen);
    else if (input.key == '?' || input.key == K_F1)
        help_show(screen->ui, screen->setup.game);
    json_decref(choices.texts);
}

static void release(void *self)
{
    struct new_match *screen = self;

    setup_clear(&screen->setup);
    json_decref(screen->grids);
    json_decref(screen->names);
    free(screen->grid);
    free(screen);
}

void new_match_show(struct ui *ui, const struct server_target *server, const struct game *game,
                    const char *grid)
{
    static const struct screen_type type = {draw, take_input, uncovered, .release = release};
    struct new_match *screen = xcalloc(1, sizeof *screen);

    screen->ui = ui;
    screen->server = server ? *server : (struct server_target){SERVER_SOLO};
    screen->on_lan = !server_target_is_private(&screen->server);
    screen->grid = grid ? xstrdup(grid) : NULL;
    screen->grids = grids_list();
    screen->names = keys_names(&screen->server, false);
    refresh(screen, game ? game : games[0]);
    if (screen->on_lan)
        screen->setup.seats[1].kind = SEAT_OPEN;
    ui_push(ui, &type, screen);
}

void new_match_quick(struct ui *ui, const struct game *game, const char *level)
{
    struct setup setup;
    struct why unread, why;
    bool read = setup_init(&setup, game, &ui_app(ui)->preferences, &unread);
    bool level_ok = !level || bot_options_set_level(&setup.seats[1].bot, game, level, &why);
    struct client_match *match = level_ok ? create(ui, NULL, &setup, &why) : NULL;

    if (match)
        match_screen_show(ui, match);
    else
        dialog_notice(ui, "Cannot start", why.text);
    if (match && !read)
        dialog_notice(ui, "Playing with the default settings", unread.text);
    setup_clear(&setup);
}
