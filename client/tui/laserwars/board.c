#include "client/tui/laserwars/duel.h"

#include "client/tui/kit/dialog.h"
#include "common/memory.h"

const struct tool_type duel_tools[TOOLS] = {
    {'/', "Mirror", {LW_PLACE, LW_SLASH}}, {'\\', "Mirror", {LW_PLACE, LW_BACKSLASH}},
    {'x', "Remove", {LW_REMOVE}},          {'m', "Move", {LW_STEP}},
    {'<', "Left ↺", {LW_ROTATE, LW_LEFT}}, {'>', "Right ↻", {LW_ROTATE, LW_RIGHT}},
};

static void *open_duel(const struct scene *scene)
{
    struct duel *duel = xcalloc(1, sizeof *duel);

    duel->scene = scene;
    return duel;
}

static int own_cell(const struct duel *duel)
{
    return duel->board.ships[duel->scene->seat == 1].cell;
}

int duel_last_move(const struct duel *duel)
{
    const struct scene *scene = duel->scene;
    struct lw_move move;
    struct why why;

    if (!lw_move_parse(json_text(scene->state, "action"), duel->board.size, &move, &why))
        return 0;
    return move.verb == LW_ROTATE ? duel->board.ships[(scene->ply + 1) % SEATS].cell : move.cell;
}

bool events_include(const json_t *events, const char *kind)
{
    for (size_t i = 0; i < json_array_size(events); i++)
        if (json_is(json_array_get(events, i), "event", kind))
            return true;
    return false;
}

static enum sound arrive(void *board)
{
    struct duel *duel = board;
    const struct scene *scene = duel->scene;
    const json_t *events = json_object_get(scene->state, "events");

    /* A clock may take the move away, and give it to another, while a question is up. */
    duel->due = (struct action){0};
    duel->readable = lw_board_read(json_object_get(scene->state, "view"), scene->stream->settings,
                                   &duel->board, &duel->flaw);
    if (!duel->readable)
        return SOUND_NONE;
    if (!duel->placed || duel->seat != scene->seat ||
        !square_on_grid(duel->window.cursor, duel->board.size))
        grid_put_cursor(&duel->window, own_cell(duel));
    duel->placed = true;
    duel->seat = scene->seat;
    if (duel_last_move(duel))
        grid_seek(&duel->window, duel_last_move(duel));
    if (events_include(events, "blast"))
        return SOUND_EXPLOSION;
    return events_include(events, "destroyed") ? SOUND_ZAP : scene->ply ? SOUND_MOVE : SOUND_NONE;
}

static struct lw_move move_on(const struct duel *duel, int cell)
{
    struct lw_move move = duel_tools[duel->tool].move;

    move.cell = move.verb == LW_ROTATE ? 0 : cell;
    return move;
}

struct preview duel_preview(const struct duel *duel)
{
    const struct scene *scene = duel->scene;
    struct preview preview = {.action = lw_move_text(move_on(duel, lw_cell(duel->window.cursor))),
                              .board = duel->board,
                              .events = json_array()};
    struct action exact;
    struct why why;

    preview.legal =
        scene_allows(scene, preview.action.text) &&
        lw_act(&preview.board, scene->seat, preview.action.text, &exact, preview.events, &why);
    return preview;
}

static void play_due(void *board)
{
    struct duel *duel = board;

    if (scene_play(duel->scene, duel->due.text) && duel->tool > TOOL_BACKSLASH) {
        /* On the ship, no mirror is previewed over the position that comes back. */
        if (duel->tool != TOOL_STEP)
            grid_put_cursor(&duel->window, own_cell(duel));
        duel->tool = TOOL_SLASH;
    }
}

static void pick_tool(struct duel *duel, enum tool tool)
{
    if (tool >= TOOL_STEP && tool != duel->tool)
        grid_put_cursor(&duel->window, own_cell(duel));
    duel->tool = tool;
}

/* Enter, or a second click: plays what is previewed. Else it picks the tool for what is there. */
static void press(struct duel *duel)
{
    struct preview preview = duel_preview(duel);
    int cell = lw_cell(duel->window.cursor);

    json_decref(preview.events);
    duel->due = preview.action;
    if (preview.legal && !preview.board.ships[duel->scene->seat].alive)
        dialog_confirm(duel->scene->ui, "Careful", "This move destroys your own ship. Make it?",
                       play_due, duel);
    else if (preview.legal)
        play_due(duel);
    else if (cell == own_cell(duel))
        duel->tool = duel->tool == TOOL_STEP ? TOOL_SLASH : TOOL_STEP;
    else if (scene_allows(duel->scene, lw_move_text((struct lw_move){LW_REMOVE, 0, cell}).text))
        duel->tool = TOOL_REMOVE;
    else if (duel->scene->legal)
        duel->tool = duel->tool > TOOL_BACKSLASH ? TOOL_SLASH : duel->tool;
}

static void click(struct duel *duel, int cell)
{
    bool again = cell == lw_cell(duel->window.cursor);

    duel->window.cursor = lw_square(cell);
    if (!again && duel->tool >= TOOL_LEFT)
        duel->tool = TOOL_SLASH;
    if (again || cell == own_cell(duel))
        press(duel);
}

static bool tool_input(struct duel *duel, int key)
{
    key = key == ',' ? '<' : key == '.' ? '>' : key;
    for (enum tool tool = 0; tool < TOOLS; tool++)
        if (key == duel_tools[tool].key) {
            pick_tool(duel, tool);
            return true;
        }
    if (key == ' ' || key == K_TAB)
        duel->tool = duel->tool == TOOL_SLASH ? TOOL_BACKSLASH : TOOL_SLASH;
    else if (key == K_ESCAPE && duel->tool > TOOL_BACKSLASH)
        duel->tool = TOOL_SLASH;
    else
        return false;
    return true;
}

static bool take_input(void *board, struct input input)
{
    struct duel *duel = board;
    int columns, rows;
    bool arrow = arrow_step(input.key, &columns, &rows);

    if (!duel->readable)
        return false;
    /* An onlooker has no cursor, so the arrows scroll. */
    if (arrow && !duel->scene->plays)
        input = (struct input){K_CLICK, TARGET_SCROLL, input.key};
    if (arrow && duel->tool >= TOOL_LEFT)
        duel->tool = TOOL_SLASH;
    if (grid_input(&duel->window, duel->scene->ui, duel->board.size, input))
        return true;
    if (!duel->scene->plays)
        return false;
    if (input.key == K_ENTER)
        press(duel);
    else if (input.key == K_CLICK && input.target == TARGET_CELL)
        click(duel, input.value);
    else
        return tool_input(duel, input.key);
    return true;
}

static void suggest(void *board, const char *action)
{
    struct duel *duel = board;
    struct lw_move move;
    struct why why;

    if (!duel->readable || !lw_move_parse(action, duel->board.size, &move, &why))
        return;
    for (enum tool tool = 0; tool < TOOLS; tool++)
        if (duel_tools[tool].move.verb == move.verb && duel_tools[tool].move.way == move.way)
            duel->tool = tool;
    grid_put_cursor(&duel->window, move.cell ? move.cell : own_cell(duel));
}

const struct board_type laserwars_board = {
    .summary = "steer a laser with mirrors",
    .credit = "After Laserwars by Rod Derousseau and Chris Stewart, 1994.",
    .keys =
        (const struct key_help[]){
            {"Arrows, click", "Move the cursor, and see what the move there would do."},
            {"Enter", "Make that move. A second click on the square does the same."},
            {"/  \\  Space", "Place mirrors of one tilt or the other; Space flips it."},
            {"x", "Remove a mirror of your own."},
            {"m", "Move your ship one square. Picking the ship does the same."},
            {"<  >", "Rotate your ship left or right, once Enter confirms it."},
            {"l  g", "Lasers and grid lines on or off."},
            {"─  ═  ┄", "Red's beam, green's beam, and the beam that a move would give."},
            {0},
        },
    .has_looks = true,
    .open = open_duel,
    .arrive = arrive,
    .draw = duel_draw,
    .input = take_input,
    .guide = duel_guide,
    .suggest = suggest,
    .edit = editor_show,
};
