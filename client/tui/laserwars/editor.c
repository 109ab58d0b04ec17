/* The grid editor. */
#include "client/app/files/game_settings.h"
#include "client/app/files/grids.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/laserwars/draft.h"
#include "client/tui/laserwars/grid.h"
#include "client/tui/screens.h"
#include "client/tui/switches.h"
#include "common/memory.h"
#include "common/os/file.h"
#include "common/text.h"

#include <stdlib.h>

enum editor_tool { SLASH, BACKSLASH, BOMB, BLOCK, RED_SHIP, GREEN_SHIP, ERASER, TOOLS };

enum { PALETTE_WIDTH = 24 };

static const struct button tools[TOOLS] = {
    {'/', "Mirror ╱"}, {'\\', "Mirror ╲"},  {'b', "Bomb ●"}, {'k', "Block █"},
    {'1', "Red ship"}, {'2', "Green ship"}, {'x', "Remove"},
};

struct editor {
    struct ui *ui;
    struct game_settings settings; /* for the beams' energies */
    struct draft draft;
    char *name;   /* NULL until it has one */
    bool on_disk; /* `draft.saved` can be loaded by that name */
    struct grid_window window;
    enum editor_tool tool;
    int owner, ship; /* the owner of new mirrors, and the ship that < and > rotate */
    struct why message;
    unsigned message_style;

    json_t *grids;    /* listed in the Open dialog */
    char *wanted;     /* the name to save under, while that is being confirmed */
    bool plays_after; /* start a match once the grid is saved */
};

static void set_name(struct editor *editor, const char *name, bool on_disk)
{
    char *copy = name ? xstrdup(name) : NULL;

    free(editor->name);
    editor->name = copy;
    editor->on_disk = on_disk;
}

static void begin(struct editor *editor, int size)
{
    draft_new(&editor->draft, size);
    set_name(editor, NULL, false);
    grid_put_cursor(&editor->window, lw_cell((struct square){size / 2, size / 2}));
}

static bool load(struct editor *editor, const char *name, struct why *why)
{
    json_auto_t *grid = grid_load(&laserwars_game, name, why);
    struct lw_board board;

    if (!grid || !lw_board_read(grid, editor->settings.values, &board, why))
        return false;
    begin(editor, board.size);
    draft_open(&editor->draft, &board);
    set_name(editor, name, true);
    return true;
}

static bool size_typed(void *self, const char *text, struct why *why)
{
    json_auto_t *size = setting_parse(setting_find(&laserwars_game, "size", why), text, why);

    if (size)
        begin(self, (int)json_integer_value(size));
    return size != NULL;
}

static void ask_for_size(void *self)
{
    struct editor *editor = self;
    const struct phrase question =
        text_format("How many squares a side? From %d to %d.", LW_SIZE_MIN, GRID_SIZE_MAX);

    dialog_prompt(editor->ui,
                  &(struct prompt){"A new grid", question.text,
                                   text_format("%d", editor->draft.board.size).text,
                                   .accept = size_typed, .context = editor, .numeric = true});
}

static void grid_chosen(void *self, int index)
{
    struct editor *editor = self;
    struct why why;

    if (index == 0)
        ask_for_size(editor);
    else if (!load(editor, json_text(json_array_get(editor->grids, index - 1), "name"), &why))
        dialog_notice(editor->ui, "Cannot open that grid", why.text);
}

static void choose_grid(void *self)
{
    struct editor *editor = self;
    json_t *items = json_pack("[s]", "A new grid\tof any size"), *grid;
    size_t i;

    json_replace(&editor->grids, grids_list());
    json_array_foreach (editor->grids, i, grid)
        json_array_append_new(items, json_sprintf("%s\t%s", json_text(grid, "name"),
                                                  json_flag(grid, "sample") ? "sample" : "yours"));
    dialog_choose(editor->ui, "Edit which grid?", items, 0, grid_chosen, editor);
}

static void write_grid(void *self)
{
    struct editor *editor = self;
    json_auto_t *grid = lw_grid(&editor->draft.board);
    struct why why;

    if (!grid_save(&laserwars_game, editor->wanted, grid, &why)) {
        dialog_notice(editor->ui, "Not saved", why.text);
        return;
    }
    editor->draft.saved = editor->draft.board;
    set_name(editor, editor->wanted, true);
    why_set(&editor->message, "Saved as %s.", editor->name);
    editor->message_style = INK_GOOD | BOLD;
    if (editor->plays_after)
        new_match_show(editor->ui, NULL, &laserwars_game, editor->name);
}

static bool name_typed(void *self, const char *name, struct why *why)
{
    struct editor *editor = self;
    char *path = grid_path(name, why);

    if (!path)
        return false;
    free(editor->wanted);
    editor->wanted = xstrdup(name);
    if (file_exists(path))
        dialog_confirm(editor->ui, "Overwrite",
                       text_format("There is a grid called %s already. Replace it?", name).text,
                       write_grid, editor);
    else
        write_grid(editor);
    free(path);
    return true;
}

static void save(struct editor *editor, bool plays_after)
{
    editor->plays_after = plays_after;
    dialog_prompt(editor->ui, &(struct prompt){plays_after ? "Save it first" : "Save",
                                               "What is this grid called?", editor->name,
                                               .accept = name_typed, .context = editor});
}

static void play(struct editor *editor)
{
    struct why why;

    if (!lw_check_start(&editor->draft.board, &why))
        dialog_notice(editor->ui, "This grid cannot be played", why.text);
    else if (!editor->on_disk || draft_is_changed(&editor->draft))
        save(editor, true);
    else
        new_match_show(editor->ui, NULL, &laserwars_game, editor->name);
}

static struct phrase exit_question(void *self)
{
    return draft_is_changed(&((struct editor *)self)->draft)
               ? text_format("The grid has changes that are not saved. Discard them?")
               : (struct phrase){""};
}

static void confirm_discard(struct editor *editor, void (*then)(void *))
{
    dialog_confirm_cost(editor->ui, "Discard", exit_question(editor), then, editor);
}

static void leave(void *self)
{
    ui_close(((struct editor *)self)->ui, self);
}

static void draw_palette(const struct editor *editor, struct canvas *canvas, struct rect area)
{
    struct rect inside = canvas_box(canvas, area, INK_FAINT, "Tools");
    const struct phrase colour = text_format("Mirrors: %s", lw_colours[editor->owner]);
    const struct phrase left = text_format("Turn %s ↺", lw_colours[editor->ship]);
    const struct phrase right = text_format("Turn %s ↻", lw_colours[editor->ship]);
    const struct button others[] = {
        {'c', colour.text}, {'<', left.text}, {'>', right.text}, {'u', "Undo"}};

    for (int i = 0; i < TOOLS + (int)COUNT_OF(others); i++) {
        struct button row[2] = {i < TOOLS ? tools[i] : others[i - TOOLS]};
        row->on = i == (int)editor->tool;
        buttons_draw(
            canvas, (struct rect){inside.x - 1, inside.y + i + (i >= TOOLS), inside.width, 1}, row);
    }
}

static void draw_status(const struct editor *editor, struct canvas *canvas)
{
    const struct button keys[] = {{K_NONE, "Arrows move the cursor"},
                                  {K_ENTER, editor->tool == ERASER ? "Remove" : "Place"},
                                  {K_DELETE, "Remove"},
                                  {K_ESCAPE, "Close"},
                                  {0}};
    struct why why;

    if (*editor->message.text)
        footer_draw(canvas, editor->message_style, editor->message.text, keys);
    else if (!lw_check_start(&editor->draft.board, &why))
        footer_draw(canvas, PAPER_ALERT, text_format("Cannot be played: %s", why.text).text, keys);
    else
        footer_draw(canvas, INK_PLAIN,
                    text_format("%s. Playable. Placing a thing twice removes it, or turns a ship.",
                                square_name(editor->window.cursor).text)
                        .text,
                    keys);
}

static void draw(void *self, struct canvas *canvas)
{
    struct editor *editor = self;
    const struct grid_picture picture = {
        &editor->draft.board,
        .frame = -1,
        .lasers = switch_is_on(editor->ui, SWITCH_LASERS),
        .lines = switch_is_on(editor->ui, SWITCH_GRID_LINES),
        .shows_cursor = true,
    };
    struct rect body =
        header_draw(canvas, "Grid editor", editor->name ? editor->name : "a new grid",
                    draft_is_changed(&editor->draft) ? "not saved" : NULL);
    struct rect room = {0, body.y + 1, body.width - PALETTE_WIDTH - 2, body.height - 1};

    buttons_draw(canvas, (struct rect){0, body.y, body.width, 1},
                 (const struct button[]){{'n', "New"},
                                         {'o', "Open"},
                                         {'s', "Save"},
                                         {'p', "Play it"},
                                         {'l', "Lasers", picture.lasers},
                                         {'g', "Grid lines", picture.lines},
                                         {'?', "Help"},
                                         {0}});
    struct rect used = grid_draw(&editor->window, &picture, canvas, room);
    grid_draw_legend(&picture, (const char *[]){"moves first", "moves second"}, canvas,
                     (struct rect){0, used.y + used.height, used.width, room.height - used.height});
    draw_palette(editor, canvas,
                 (struct rect){used.width + 2, room.y + 1, PALETTE_WIDTH, TOOLS + 7});
    draw_status(editor, canvas);
}

static void put(struct editor *editor, enum editor_tool tool)
{
    const int things[TOOLS] = {lw_mirror(editor->owner, LW_SLASH),
                               lw_mirror(editor->owner, LW_BACKSLASH),
                               LW_BOMB,
                               LW_BLOCK,
                               LW_SHIP,
                               LW_SHIP + 1,
                               LW_EMPTY};

    editor->message_style = PAPER_ALERT;
    draft_put(&editor->draft, lw_cell(editor->window.cursor), things[tool], &editor->message);
}

static bool edit_input(struct editor *editor, struct input input)
{
    int key = input.key;

    for (enum editor_tool tool = 0; tool < TOOLS; tool++)
        if (key == tools[tool].key) {
            editor->tool = tool;
            editor->ship = tool == RED_SHIP ? 0 : tool == GREEN_SHIP ? 1 : editor->ship;
            return true;
        }
    if (key == K_CLICK && input.target == TARGET_CELL) {
        editor->window.cursor = lw_square(input.value);
        key = K_ENTER;
    }
    if (key == K_ENTER || key == ' ')
        put(editor, editor->tool);
    else if (key == K_DELETE || key == K_BACKSPACE)
        put(editor, ERASER);
    else if (key == '<' || key == ',' || key == '>' || key == '.')
        draft_rotate(&editor->draft, editor->ship, key == '<' || key == ',' ? LW_LEFT : LW_RIGHT);
    else if (key == 'c')
        editor->owner = (editor->owner + 1) % (LW_BLUE + 1);
    else if (key == 'u')
        draft_undo(&editor->draft);
    else
        return grid_input(&editor->window, editor->ui, editor->draft.board.size, input);
    return true;
}

static void take_input(void *self, struct input input)
{
    struct editor *editor = self;

    *editor->message.text = '\0';
    if (edit_input(editor, input))
        return;
    if (input.key == 'n' || input.key == CONTROL('N'))
        confirm_discard(editor, ask_for_size);
    else if (input.key == 'o')
        confirm_discard(editor, choose_grid);
    else if (input.key == 's' || input.key == CONTROL('S'))
        save(editor, false);
    else if (input.key == 'p')
        play(editor);
    else if (input.key == '?' || input.key == K_F1)
        help_show(editor->ui, &laserwars_game);
    else if (input.key == K_ESCAPE || input.key == 'q')
        confirm_discard(editor, leave);
}

static void release(void *self)
{
    struct editor *editor = self;

    game_settings_clear(&editor->settings);
    json_decref(editor->grids);
    free(editor->wanted);
    free(editor->name);
    free(editor);
}

/* A name that no grid has yet starts a new one. */
static bool open_named(struct editor *editor, const char *name, struct why *why)
{
    if (grid_exists(name))
        return load(editor, name, why);

    char *path = grid_path(name, why);
    if (!path)
        return false;
    set_name(editor, name, false);
    free(path);
    return true;
}

bool editor_show(struct ui *ui, const char *name, struct why *why)
{
    static const struct screen_type type = {draw, take_input, .exit_question = exit_question,
                                            .release = release};
    struct editor *editor = xcalloc(1, sizeof *editor);

    editor->ui = ui;
    editor->owner = LW_BLUE;
    editor->message_style = PAPER_ALERT;
    if (game_settings_load(&editor->settings, &laserwars_game, &editor->message))
        *editor->message.text = '\0';
    editor->draft.board.start_energy = json_int(editor->settings.values, "start_energy", 1);
    editor->draft.board.mirror_energy = json_int(editor->settings.values, "mirror_energy", 0);
    begin(editor, json_int(editor->settings.values, "size", LW_SIZE_MIN));
    if (name && !open_named(editor, name, why)) {
        release(editor);
        return false;
    }
    ui_push(ui, &type, editor);
    if (!name)
        choose_grid(editor);
    return true;
}
