/* The settings with which new matches begin: a game's own, and its computer player's. */
#include "client/app/files/game_settings.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/menu/setting_row.h"
#include "client/tui/screens.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_MAX = 32, FORM_WIDTH = 66, RANGE_WIDTH = 18 };
enum { LOOKAHEAD, SKILL, THINK_MS, BOT_SETTINGS };

/* Unless they are set, the level decides. */
static const struct setting bot_settings[BOT_SETTINGS] = {
    {"lookahead", SETTING_NUMBER, 0, BOT_LOOKAHEAD_MAX, BOT_UNSET,
     "How far the computer looks: 0 is its own move, 1 the reply too, and so on"},
    {"skill", SETTING_NUMBER, 0, BOT_SKILL_MAX, BOT_UNSET,
     "0 is the computer's best; the higher, the more mistakes it makes"},
    {"think_ms", SETTING_NUMBER, 1, BOT_THINK_MS_MAX, BOT_UNSET,
     "The most milliseconds that the computer spends on a move"},
};

struct settings_screen {
    struct ui *ui;
    int game;
    struct game_settings values[GAME_COUNT];
    bool changed[GAME_COUNT];
    const char *message; /* shown until the next input, or NULL */
    struct list list;
    int row_count;
    const struct setting *settings[ROWS_MAX]; /* by row; the first, NULL, is the game */
};

static int *bot_value(struct settings_screen *screen, const struct setting *setting)
{
    struct game_settings *values = &screen->values[screen->game];

    return (int *[]){&values->lookahead, &values->skill, &values->think_ms}[setting - bot_settings];
}

static int value_of(struct settings_screen *screen, const struct setting *setting)
{
    return setting_is_for_bot(setting)
               ? *bot_value(screen, setting)
               : setting_value(setting, screen->values[screen->game].values);
}

static void set_value(struct settings_screen *screen, const struct setting *setting, int value)
{
    screen->changed[screen->game] |= value != value_of(screen, setting);
    if (setting_is_for_bot(setting))
        *bot_value(screen, setting) = value;
    else
        json_object_set_new(screen->values[screen->game].values, setting->name,
                            setting->kind == SETTING_SWITCH ? json_boolean(value)
                                                            : json_integer(value));
}

static void show_game(struct settings_screen *screen, int game)
{
    screen->game = game;
    screen->row_count = 1;
    for (const struct setting *setting = games[game]->settings; setting->name; setting++)
        if (setting->kind != SETTING_START && screen->row_count < ROWS_MAX - BOT_SETTINGS)
            screen->settings[screen->row_count++] = setting;
    for (int i = games[game]->has_lookahead ? 0 : THINK_MS; i < BOT_SETTINGS; i++)
        screen->settings[screen->row_count++] = &bot_settings[i];
}

static void draw_ranges(const struct settings_screen *screen, struct canvas *canvas,
                        struct rect area)
{
    for (int i = int_max(1, screen->list.top);
         i < int_min(screen->row_count, screen->list.top + area.height); i++) {
        const struct setting *setting = screen->settings[i];
        if (setting->kind == SETTING_NUMBER)
            canvas_format(canvas, area.x + area.width - RANGE_WIDTH, area.y + i - screen->list.top,
                          RANGE_WIDTH, INK_FAINT, "%d to %d", setting->min, setting->max);
    }
}

static void draw(void *self, struct canvas *canvas)
{
    struct settings_screen *screen = self;
    struct form_row rows[ROWS_MAX] = {{{"Game"},
                                       "Each game has settings of its own",
                                       true,
                                       text_format("%s", games[screen->game]->title)}};
    struct rect body = header_draw(canvas, "Settings", "for new matches",
                                   screen->changed[screen->game] ? "not saved" : NULL);
    struct rect inside = canvas_box(canvas, rect_centred(body, FORM_WIDTH, 18), INK_FAINT, NULL);

    for (int i = 1; i < screen->row_count; i++)
        rows[i] = setting_row(screen->settings[i], value_of(screen, screen->settings[i]));
    form_draw(&screen->list, canvas, inside, rows, screen->row_count);
    draw_ranges(screen, canvas, inside);
    footer_draw(canvas, screen->message ? INK_GOOD | BOLD : INK_PLAIN,
                screen->message ? screen->message : rows[screen->list.selected].help,
                (const struct button[]){{K_ENTER, "Change"},
                                        {'s', "Save"},
                                        {'l', "Load"},
                                        {'d', "Defaults"},
                                        {'p', "Preferences"},
                                        {K_ESCAPE, "Back"},
                                        {0}});
}

static bool typed(void *self, const char *text, struct why *why)
{
    struct settings_screen *screen = self;
    const struct setting *setting = screen->settings[screen->list.selected];

    if (setting_is_for_bot(setting) && !text[strspn(text, " ")]) {
        set_value(screen, setting, BOT_UNSET);
        return true;
    }

    json_auto_t *value = setting_parse(setting, text, NULL);
    if (value)
        set_value(screen, setting, (int)json_integer_value(value));
    return value || refuse(why, "Type a whole number from %d to %d.", setting->min, setting->max);
}

/* A step of 0 is Enter. */
static void change(struct settings_screen *screen, int step)
{
    const struct setting *setting = screen->settings[screen->list.selected];

    if (!setting) {
        show_game(screen, (screen->game + GAME_COUNT + (step ? step : 1)) % GAME_COUNT);
    } else if (setting->kind == SETTING_SWITCH) {
        set_value(screen, setting, !value_of(screen, setting));
    } else if (!step) {
        setting_prompt(screen->ui, setting, value_of(screen, setting), typed, screen);
    } else {
        int value = value_of(screen, setting) + step;
        bool unsets = setting_is_for_bot(setting) && step < 0 && value < setting->min;
        set_value(screen, setting,
                  unsets ? BOT_UNSET : int_clamp(value, setting->min, setting->max));
    }
}

static bool load(struct settings_screen *screen, int game)
{
    struct why why;

    game_settings_clear(&screen->values[game]);
    screen->changed[game] = false;
    if (game_settings_load(&screen->values[game], games[game], &why))
        return true;
    dialog_notice(screen->ui, "Showing the defaults instead", why.text);
    return false;
}

/* Saves each game that has changes, and stops at one that is refused. */
static bool save(struct settings_screen *screen)
{
    struct why why;

    for (int game = 0; game < GAME_COUNT; game++) {
        if (screen->changed[game] &&
            !game_settings_save(&screen->values[game], games[game], &why)) {
            show_game(screen, game);
            dialog_notice(screen->ui, "Not saved", why.text);
            return false;
        }
        screen->changed[game] = false;
    }
    return true;
}

static struct phrase exit_question(void *self)
{
    const struct settings_screen *screen = self;

    for (int game = 0; game < GAME_COUNT; game++)
        if (screen->changed[game])
            return text_format("Your changes to the settings are not saved.");
    return (struct phrase){""};
}

static void leave(void *self, int discards)
{
    struct settings_screen *screen = self;

    if (discards || save(screen))
        ui_close(screen->ui, screen);
}

static void take_input(void *self, struct input input)
{
    struct settings_screen *screen = self;
    enum list_event event = form_input(&screen->list, input);

    screen->message = NULL;
    if (event >= LIST_CHOSEN) {
        change(screen, form_step(event));
    } else if (input.key == 's' && save(screen)) {
        screen->message = "Saved.";
    } else if (input.key == 'l' && load(screen, screen->game)) {
        screen->message = "Loaded the saved settings.";
    } else if (input.key == 'd') {
        game_settings_clear(&screen->values[screen->game]);
        game_settings_default(&screen->values[screen->game], games[screen->game]);
        screen->changed[screen->game] = true;
        screen->message = "These are the defaults. Save to keep them.";
    } else if (input.key == 'p' || input.key == CONTROL('P')) {
        preferences_show(screen->ui);
    } else if (input.key == K_ESCAPE && *exit_question(screen).text) {
        dialog_choose(screen->ui, "Keep your changes?",
                      json_pack("[ss]", "Save them", "Discard them"), 0, leave, screen);
    } else if (input.key == K_ESCAPE) {
        ui_close(screen->ui, screen);
    }
}

static void release(void *self)
{
    struct settings_screen *screen = self;

    for (int game = 0; game < GAME_COUNT; game++)
        game_settings_clear(&screen->values[game]);
    free(screen);
}

void settings_show(struct ui *ui, const struct game *game)
{
    static const struct screen_type type = {draw, take_input, .exit_question = exit_question,
                                            .release = release};
    struct settings_screen *screen = xcalloc(1, sizeof *screen);

    screen->ui = ui;
    show_game(screen, game_index(game));
    ui_push(ui, &type, screen);
    for (int i = 0; i < GAME_COUNT; i++)
        load(screen, i);
}
