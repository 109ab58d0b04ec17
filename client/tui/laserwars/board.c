#include "client/tui/laserwars/board_ui.h"

#include "client/tui/kit/dialog.h"
#include "common/memory.h"

const struct tool_type lw_ui_tools[TOOLS] = {
    {'/', "Mirror", {LW_PLACE, LW_SLASH}}, {'\\', "Mirror", {LW_PLACE, LW_BACKSLASH}},
    {'x', "Remove", {LW_REMOVE}},          {'m', "Move", {LW_STEP}},
    {'<', "Left ↺", {LW_ROTATE, LW_LEFT}}, {'>', "Right ↻", {LW_ROTATE, LW_RIGHT}},
};

static void *open_board(const struct scene *scene)
{
    struct lw_board_ui *board_ui = xcalloc(1, sizeof *board_ui);

    board_ui->scene = scene;
    return board_ui;
}

static int own_cell(const struct lw_board_ui *board_ui)
{
    return board_ui->board.ships[board_ui->scene->seat == 1].cell;
}

int lw_ui_last_move(const struct lw_board_ui *board_ui)
{
    const struct scene *scene = board_ui->scene;
    struct lw_move move;

    if (!lw_move_parse(json_text(scene->state, "action"), board_ui->board.size, &move, NULL))
        return 0;
    return move.verb == LW_ROTATE ? board_ui->board.ships[(scene->ply + 1) % SEATS].cell
                                  : move.cell;
}

bool events_include(const json_t *events, const char *kind)
{
    for (size_t i = 0; i < json_array_size(events); i++)
        if (json_is(json_array_get(events, i), "event", kind))
            return true;
    return false;
}

static enum sound update(void *board)
{
    struct lw_board_ui *board_ui = board;
    const struct scene *scene = board_ui->scene;
    const json_t *events = json_object_get(scene->state, "events");

    /* The clock may pass the turn while a confirmation is open, so drop the pending move. */
    board_ui->pending = (struct action){0};
    board_ui->readable = lw_board_read(json_object_get(scene->state, "view"),
                                       scene->stream->settings, &board_ui->board, &board_ui->error);
    if (!board_ui->readable)
        return SOUND_NONE;
    if (!board_ui->placed || board_ui->seat != scene->seat ||
        !square_on_grid(board_ui->window.cursor, board_ui->board.size))
        grid_put_cursor(&board_ui->window, own_cell(board_ui));
    board_ui->placed = true;
    board_ui->seat = scene->seat;
    if (lw_ui_last_move(board_ui))
        grid_seek(&board_ui->window, lw_ui_last_move(board_ui));
    if (events_include(events, "blast"))
        return SOUND_EXPLOSION;
    return events_include(events, "destroyed") ? SOUND_ZAP : scene->ply ? SOUND_MOVE : SOUND_NONE;
}

struct preview lw_ui_preview(const struct lw_board_ui *board_ui)
{
    const struct scene *scene = board_ui->scene;
    struct lw_move move = lw_ui_tools[board_ui->tool].move;
    struct preview preview = {.board = board_ui->board, .events = json_array()};
    struct action exact;

    move.cell = move.verb == LW_ROTATE ? 0 : lw_cell(board_ui->window.cursor);
    preview.action = *scene->advice.text ? scene->advice : lw_move_text(move);
    preview.legal = (*scene->advice.text || scene_allows(scene, preview.action.text)) &&
                    lw_act(&preview.board, scene->ply % SEATS, preview.action.text, &exact,
                           preview.events, NULL);
    return preview;
}

static void play_pending(void *board)
{
    struct lw_board_ui *board_ui = board;

    if (scene_play(board_ui->scene, board_ui->pending.text) && board_ui->tool > TOOL_BACKSLASH) {
        /* Park the cursor on the ship, where no mirror is previewed over the new position. */
        if (board_ui->tool != TOOL_STEP)
            grid_put_cursor(&board_ui->window, own_cell(board_ui));
        board_ui->tool = TOOL_SLASH;
    }
}

static void pick_tool(struct lw_board_ui *board_ui, enum tool tool)
{
    if (tool >= TOOL_STEP && tool != board_ui->tool)
        grid_put_cursor(&board_ui->window, own_cell(board_ui));
    board_ui->tool = tool;
}

/* Enter, or a second click: plays the previewed move if it is legal, and otherwise picks the tool
 * that suits the square. */
static void press(struct lw_board_ui *board_ui)
{
    struct preview preview = lw_ui_preview(board_ui);
    int cell = lw_cell(board_ui->window.cursor);

    json_decref(preview.events);
    board_ui->pending = preview.action;
    if (preview.legal && !preview.board.ships[board_ui->scene->seat].alive)
        dialog_confirm(board_ui->scene->ui, "Careful", "This move destroys your own ship. Make it?",
                       play_pending, board_ui);
    else if (preview.legal)
        play_pending(board_ui);
    else if (cell == own_cell(board_ui))
        board_ui->tool = board_ui->tool == TOOL_STEP ? TOOL_SLASH : TOOL_STEP;
    else if (scene_allows(board_ui->scene, lw_move_text((struct lw_move){LW_REMOVE, 0, cell}).text))
        board_ui->tool = TOOL_REMOVE;
    else if (board_ui->scene->legal)
        board_ui->tool = board_ui->tool > TOOL_BACKSLASH ? TOOL_SLASH : board_ui->tool;
}

static void click(struct lw_board_ui *board_ui, int cell)
{
    bool again = cell == lw_cell(board_ui->window.cursor);

    board_ui->window.cursor = lw_square(cell);
    if (!again && board_ui->tool >= TOOL_LEFT)
        board_ui->tool = TOOL_SLASH;
    if (again || cell == own_cell(board_ui))
        press(board_ui);
}

static bool tool_input(struct lw_board_ui *board_ui, int key)
{
    key = key == ',' ? '<' : key == '.' ? '>' : key;
    for (enum tool tool = 0; tool < TOOLS; tool++)
        if (key == lw_ui_tools[tool].key) {
            pick_tool(board_ui, tool);
            return true;
        }
    if (key == ' ' || key == K_TAB)
        board_ui->tool = board_ui->tool == TOOL_SLASH ? TOOL_BACKSLASH : TOOL_SLASH;
    else if (key == K_ESCAPE && board_ui->tool > TOOL_BACKSLASH)
        board_ui->tool = TOOL_SLASH;
    else
        return false;
    return true;
}

static bool take_input(void *board, struct input input)
{
    struct lw_board_ui *board_ui = board;
    int columns, rows;
    bool arrow = arrow_step(input.key, &columns, &rows);

    if (!board_ui->readable)
        return false;
    /* An onlooker has no cursor, so the arrows scroll. */
    if (arrow && !board_ui->scene->plays)
        input = (struct input){K_CLICK, TARGET_SCROLL, input.key};
    if (arrow && board_ui->tool >= TOOL_LEFT)
        board_ui->tool = TOOL_SLASH;
    if (grid_input(&board_ui->window, board_ui->scene->ui, board_ui->board.size, input))
        return true;
    if (!board_ui->scene->plays)
        return false;
    if (input.key == K_ENTER)
        press(board_ui);
    else if (input.key == 'p')
        board_ui->scene->aids->paths ^= true;
    else if (input.key == 'w')
        board_ui->scene->aids->threats ^= true;
    else if (input.key == K_CLICK && input.target == TARGET_CELL)
        click(board_ui, input.value);
    else
        return tool_input(board_ui, input.key);
    return true;
}

static void suggest(void *board, const char *action)
{
    struct lw_board_ui *board_ui = board;
    struct lw_move move;

    if (!board_ui->readable || !lw_move_parse(action, board_ui->board.size, &move, NULL))
        return;
    for (enum tool tool = 0; tool < TOOLS; tool++)
        if (lw_ui_tools[tool].move.verb == move.verb && lw_ui_tools[tool].move.way == move.way)
            board_ui->tool = tool;
    grid_put_cursor(&board_ui->window, move.cell ? move.cell : own_cell(board_ui));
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
            {"p", "Paths: mark with ∙ the four lines along which a beam can reach your ship."},
            {"w", "Warnings: show how you could be hit next move, with ! on the enemy's move and ┅ "
                  "for its beam. After one, the match cannot raise your rating."},
            {"l  g", "Lasers and grid lines on or off."},
            {"─  ═  ┄", "Red's beam, green's beam, and the beam that a move would give."},
            {0},
        },
    .has_looks = true,
    .open = open_board,
    .update = update,
    .draw = lw_ui_draw,
    .input = take_input,
    .guide = lw_ui_guide,
    .suggest = suggest,
    .edit = editor_show,
};
