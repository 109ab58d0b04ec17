/* The main menu. */
#include "client/app/files/seats.h"
#include "client/app/own_matches.h"
#include "client/tui/board.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/kit/list.h"
#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "common/json.h"
#include "common/memory.h"
#include "common/version.h"

#include <math.h>
#include <stdlib.h>

enum { LOGO_ROWS = 8, MENU_WIDTH = 62, LABEL_WIDTH = 19 };

/* The menu's rows, which follow one row for each game. */
enum item {
    LESSONS,
    PUZZLES,
    NEW_MATCH,
    CONTINUE,
    LAN,
    PLAYERS,
    EDITOR,
    SETTINGS,
    REPLAYS,
    HELP,
    EXIT,
    ITEMS
};

static const struct {
    int key;
    const char *label, *note;
} items[ITEMS] = {
    [LESSONS] = {'t', "Lessons", "learn each game in five minutes"},
    [PUZZLES] = {'z', "Puzzles", "a streak, and the puzzle of the day"},
    [NEW_MATCH] = {'n', "New match", "choose the game, both seats and the grid"},
    [CONTINUE] = {'c', "Continue", "no match is unfinished"},
    [LAN] = {'l', "LAN", "join friends, or host an evening"},
    [PLAYERS] = {'p', "Players", "records and ratings"},
    [EDITOR] = {'g', "Grid editor", "draw a grid of your own"},
    [SETTINGS] = {'s', "Settings", "rules, the computer, preferences"},
    [REPLAYS] = {'r', "Replays", "watch and review past matches"},
    [HELP] = {'?', "Help", "how to play"},
    [EXIT] = {'q', "Exit", ""},
};

struct menu {
    struct ui *ui;
    struct list list;
    json_t *saved; /* unfinished matches; NULL if their file cannot be read */
    struct own_matches *own_matches;
};

static void read_saved(void *self)
{
    struct menu *menu = self;

    json_replace(&menu->saved, seats_list_all(NULL));
}

static void draw_logo(struct canvas *canvas, struct rect area)
{
    static const char *const letters[] = {
        "# # ### ### # # #   # ### # # ###", "# #  #  #   # # #   # # # # # #  ",
        "###  #  # # ### # # # ### # # ## ", "# #  #  # # # # # # # # # # # #  ",
        "# # ### ### # #  # #  # #  #  ###",
    };
    static const char *const swell[] = {"▁", "▂", "▃", "▄", "▅", "▆"};
    int left = (area.width - 2 * text_width(letters[0])) / 2;

    canvas_fill(canvas, area, PAPER_SEA, " ");
    for (int row = 0; row < (int)COUNT_OF(letters); row++)
        for (int i = 0; letters[row][i]; i++)
            if (letters[row][i] == '#')
                canvas_text(canvas, left + 2 * i, area.y + area.height - LOGO_ROWS + 1 + row,
                            row < 2   ? INK_WHITE
                            : row < 4 ? INK_CYAN
                                      : INK_BLUE,
                            "██");
    for (int x = 0; x < area.width; x++)
        canvas_text(canvas, x, area.y + area.height - 1, INK_BLUE,
                    swell[(int)(2.9 + 2 * sin(x / 2.6) + 0.9 * sin(x / 6.1))]);
}

static bool is_first_visit(const struct menu *menu)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if (!progress_is_none(&ui_app(menu->ui)->preferences.games[i]))
            return false;
    return true;
}

static void draw_item(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct menu *menu = self;
    int x = row.x + 3, note_x = x + LABEL_WIDTH, room = row.x + row.width - note_x;
    size_t saved = json_array_size(menu->saved);

    if (index < GAME_COUNT) {
        canvas_format(canvas, row.x, row.y, 1, INK_ACCENT | BOLD, "%d", index + 1);
        canvas_format(canvas, x, row.y, LABEL_WIDTH, BOLD, "Play %s", games[index]->title);
        canvas_format(canvas, note_x, row.y, room, INK_FAINT, "%s (%s)",
                      board_type(games[index])->summary,
                      ui_app(menu->ui)->preferences.games[index].level);
        return;
    }
    index -= GAME_COUNT;
    canvas_text(canvas, row.x, row.y, INK_ACCENT | BOLD, key_label(items[index].key).text);
    canvas_text(canvas, x, row.y, INK_PLAIN, items[index].label);
    if (index == CONTINUE && seats_is_tournament(json_array_get(menu->saved, 0)))
        canvas_format(canvas, note_x, row.y, room, INK_WARN | BOLD, "a tournament%s",
                      saved == 1 ? "" : ", and more");
    else if (index == CONTINUE && saved)
        canvas_format(canvas, note_x, row.y, room, INK_WARN | BOLD, "%zu unfinished match%s", saved,
                      saved == 1 ? "" : "es");
    else if (index != CONTINUE || menu->saved)
        canvas_fit(canvas, note_x, row.y, room,
                   index == LESSONS && is_first_visit(menu) ? INK_WARN | BOLD : INK_FAINT,
                   items[index].note);
}

static void draw(void *self, struct canvas *canvas)
{
    struct menu *menu = self;
    int count = GAME_COUNT + ITEMS,
        logo_rows = LOGO_ROWS + (canvas->height - CANVAS_HEIGHT_MIN) / 4;
    struct rect body = {0, logo_rows + 1, canvas->width, canvas->height - logo_rows - 3};

    draw_logo(canvas, (struct rect){0, 0, canvas->width, logo_rows});
    list_draw(&menu->list, canvas, rect_centred(body, MENU_WIDTH + 4, count), count, draw_item,
              menu);
    footer_draw(
        canvas, INK_WARN | BOLD,
        is_first_visit(menu) && menu->list.selected < GAME_COUNT
            ? "New here? Press t for the lessons. Or skip them: Enter starts a match."
            : NULL,
        (const struct button[]){
            {K_NONE, "Arrows or mouse pick"}, {K_ENTER, "Choose"}, {CONTROL('A'), "About"}, {0}});
    canvas_text(canvas, canvas->width - text_width("highwave " HIGHWAVE_VERSION) - 1,
                canvas->height - 1, INK_FAINT, "highwave " HIGHWAVE_VERSION);
}

static void choose(struct menu *menu, enum item item)
{
    struct ui *ui = menu->ui;
    struct server_target server;
    struct why why;

    if (item == LESSONS || item == PUZZLES)
        study_choice_show(ui, NULL, item == LESSONS ? STUDY_LESSONS : STUDY_PUZZLES);
    else if (item == NEW_MATCH)
        new_match_show(ui, NULL, NULL, NULL);
    else if (item == CONTINUE)
        continue_show(ui);
    else if (item == LAN)
        lan_show_servers(ui);
    else if (item == PLAYERS && app_solo(ui_app(ui), &server, &why))
        lan_show_players(ui, &server);
    else if (item == PLAYERS ||
             (item == EDITOR && !board_type(board_game_with_editor())->edit(ui, NULL, &why)))
        dialog_notice(ui, items[item].label, why.text);
    else if (item == SETTINGS)
        settings_show(ui, games[0]);
    else if (item == REPLAYS)
        replay_list_show(ui, NULL);
    else if (item == HELP)
        help_show(ui, NULL);
    else if (item == EXIT)
        ui_ask_to_exit(ui);
}

static int index_of_key(int key)
{
    if (key >= '1' && key < '1' + GAME_COUNT)
        return key - '1';
    key = key == K_F1 ? '?' : key == CONTROL('N') ? 'n' : key;
    for (int item = 0; item < ITEMS; item++)
        if (key == items[item].key)
            return GAME_COUNT + item;
    return -1;
}

static void take_input(void *self, struct input input)
{
    struct menu *menu = self;
    int index = index_of_key(input.key);

    if (list_input(&menu->list, input) == LIST_CHOSEN)
        index = menu->list.selected;
    if (index >= 0)
        menu->list.selected = index;
    if (index >= GAME_COUNT)
        choose(menu, index - GAME_COUNT);
    else if (index >= 0)
        new_match_quick(menu->ui, games[index], NULL);
    else if (input.key == CONTROL('A'))
        about_show(menu->ui);
    else if (input.key == CONTROL('P'))
        preferences_show(menu->ui);
}

static void release(void *self)
{
    struct menu *menu = self;

    own_matches_stop(menu->own_matches);
    json_decref(menu->saved);
    free(menu);
}

static void on_own_matches(void *self, const char *started)
{
    struct menu *menu = self;

    read_saved(menu);
    ui_redraw(menu->ui);
    if (started && ui_is_top(menu->ui, menu)) {
        ui_bell(menu->ui);
        dialog_notice(menu->ui, "Your opponent has come",
                      "A match that you opened has started. Choose Continue to play it.");
    }
}

/* There may be new seats to ask about. */
static void uncovered(void *self)
{
    struct menu *menu = self;

    own_matches_stop(menu->own_matches);
    menu->own_matches = own_matches_watch(ui_app(menu->ui), NULL, on_own_matches, menu);
    read_saved(menu);
}

void menu_show(struct ui *ui)
{
    static const struct screen_type type = {draw, take_input, uncovered, .release = release};
    struct menu *menu = xcalloc(1, sizeof *menu);

    menu->ui = ui;
    uncovered(menu);
    ui_push(ui, &type, menu);
}
