/* Laserwars' board: a tool and a cursor make a move, which is previewed before it is played. */
#include "client/tui/laserwars/grid.h"

#include "client/tui/kit/dialog.h"
#include "client/tui/switches.h"
#include "common/memory.h"

#include <stdio.h>
#include <string.h>

enum tool { TOOL_SLASH, TOOL_BACKSLASH, TOOL_REMOVE, TOOL_STEP, TOOL_LEFT, TOOL_RIGHT, TOOLS };

enum { FRAMES = 8 };

static const struct {
    int key;
    const char *label;
    struct lw_move move;
} tools[TOOLS] = {
    {'/', "Mirror", {LW_PLACE, LW_SLASH}}, {'\\', "Mirror", {LW_PLACE, LW_BACKSLASH}},
    {'x', "Remove", {LW_REMOVE}},          {'m', "Move", {LW_STEP}},
    {'<', "Left ↺", {LW_ROTATE, LW_LEFT}}, {'>', "Right ↻", {LW_ROTATE, LW_RIGHT}},
};

struct field_of_play {
    const struct scene *scene;
    struct lw_board board;
    bool readable;
    struct why flaw; /* of a view that is not */
    struct grid_window window;
    enum tool tool;
    int seat;          /* for whom the cursor was placed */
    bool placed;       /* at all */
    struct action due; /* awaits a yes */
};

/* What the move under the cursor would do. */
struct preview {
    bool legal;
    struct action action;
    struct lw_board board;
    json_t *events;
};

static void *open_field(const struct scene *scene)
{
    struct field_of_play *field = xcalloc(1, sizeof *field);

    field->scene = scene;
    return field;
}

static int own_cell(const struct field_of_play *field)
{
    return field->board.ships[field->scene->seat == 1].cell;
}

static int last_move_cell(const struct field_of_play *field)
{
    const struct scene *scene = field->scene;
    struct lw_move move;
    struct why why;

    if (!lw_move_parse(json_text(scene->state, "action"), field->board.size, &move, &why))
        return 0;
    return move.verb == LW_ROTATE ? field->board.ships[(scene->ply + 1) % SEATS].cell : move.cell;
}

static bool has_event(const json_t *events, const char *kind)
{
    for (size_t i = 0; i < json_array_size(events); i++)
        if (json_is(json_array_get(events, i), "event", kind))
            return true;
    return false;
}

static enum sound arrive(void *board)
{
    struct field_of_play *field = board;
    const struct scene *scene = field->scene;
    const json_t *events = json_object_get(scene->state, "events");

    field->readable = lw_board_read(json_object_get(scene->state, "view"), scene->stream->settings,
                                    &field->board, &field->flaw);
    if (!field->readable)
        return SOUND_NONE;
    if (!field->placed || field->seat != scene->seat ||
        !square_on_grid(field->window.cursor, field->board.size))
        grid_put_cursor(&field->window, own_cell(field));
    field->placed = true;
    field->seat = scene->seat;
    if (last_move_cell(field))
        grid_seek(&field->window, last_move_cell(field));
    if (has_event(events, "blast"))
        return SOUND_EXPLOSION;
    return has_event(events, "destroyed") ? SOUND_ZAP : scene->ply ? SOUND_MOVE : SOUND_NONE;
}

static struct lw_move move_on(const struct field_of_play *field, int cell)
{
    struct lw_move move = tools[field->tool].move;

    move.cell = move.verb == LW_ROTATE ? 0 : cell;
    return move;
}

/* The caller releases `events`. */
static struct preview preview_of(const struct field_of_play *field)
{
    const struct scene *scene = field->scene;
    struct preview preview = {.action = lw_move_text(move_on(field, lw_cell(field->window.cursor))),
                              .board = field->board,
                              .events = json_array()};
    struct action exact;
    struct why why;

    preview.legal =
        scene_allows(scene, preview.action.text) &&
        lw_act(&preview.board, scene->seat, preview.action.text, &exact, preview.events, &why);
    return preview;
}

static void mark_events(struct grid_picture *picture, const json_t *events, enum grid_mark blasted)
{
    struct why why;
    int cell;

    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const json_t *squares = json_object_get(event, "squares");
        for (size_t j = 0; j < json_array_size(squares); j++)
            if (lw_cell_read(json_array_get(squares, j), picture->board->size, &cell, &why))
                picture->marks[cell] = blasted;
        if (lw_cell_read(json_object_get(event, "at"), picture->board->size, &cell, &why))
            picture->marks[cell] = MARK_LAST_MOVE;
    }
}

/* Every empty square takes a mirror, so only the other tools' squares are worth marking. */
static void mark_reach(const struct field_of_play *field, struct grid_picture *picture)
{
    const json_t *legal = field->scene->legal;
    int verb = tools[field->tool].move.verb;
    struct lw_move move;
    struct why why;

    for (size_t i = 0; (verb == LW_STEP || verb == LW_REMOVE) && i < json_array_size(legal); i++) {
        const char *action = json_string_value(json_array_get(legal, i));
        if (action && lw_move_parse(action, field->board.size, &move, &why) && move.verb == verb)
            picture->marks[move.cell] = MARK_REACH;
    }
}

static int draw_tools(const struct field_of_play *field, struct canvas *canvas, struct rect area)
{
    const struct ui *ui = field->scene->ui;
    struct button buttons[TOOLS + 3] = {
        [TOOLS] = {'l', "Lasers", switch_is_on(ui, SWITCH_LASERS)},
        {'g', "Grid", switch_is_on(ui, SWITCH_GRID_LINES)},
    };

    if (!switch_is_on(ui, SWITCH_TOOLBAR))
        return 0;
    for (enum tool tool = 0; tool < TOOLS; tool++)
        buttons[tool] = (struct button){tools[tool].key, tools[tool].label, tool == field->tool,
                                        .hidden = !field->scene->plays};
    return buttons_draw(canvas, area, buttons);
}

static void draw_legend(const struct field_of_play *field, const struct grid_picture *picture,
                        struct canvas *canvas, struct rect area)
{
    const struct scene *scene = field->scene;
    char lines[SEATS][2 * NAME_SIZE];

    for (int seat = 0; seat < SEATS; seat++)
        snprintf(lines[seat], sizeof lines[seat], "%s%s", scene->names[seat],
                 seat == json_int(scene->state, "turn", NO_SEAT) && scene->plays ? ", to move"
                                                                                 : "");
    grid_draw_legend(picture, (const char *[]){lines[0], lines[1]}, canvas, area);
}

static struct rect draw(void *board, struct canvas *canvas, struct rect area)
{
    struct field_of_play *field = board;
    const struct scene *scene = field->scene;
    const json_t *events = json_object_get(scene->state, "events");
    int tool_rows = draw_tools(field, canvas, area);
    struct rect room = {area.x, area.y + tool_rows, area.width - SIDE_WIDTH_MIN - 1,
                        area.height - tool_rows};

    if (!field->readable) {
        canvas_wrap(canvas, room, INK_BAD, field->flaw.text);
        return (struct rect){room.x + room.width + 1, room.y, SIDE_WIDTH_MIN, room.height};
    }

    struct preview preview = preview_of(field);
    bool eventful = has_event(events, "blast") || has_event(events, "destroyed");
    struct grid_picture picture = {
        &field->board,
        preview.legal ? &preview.board : NULL,
        .frame = eventful ? scene_frame(scene, canvas, FRAMES) : -1,
        .lasers = switch_is_on(scene->ui, SWITCH_LASERS),
        .lines = switch_is_on(scene->ui, SWITCH_GRID_LINES),
        .shows_cursor = scene->plays,
    };
    for (int seat = 0; seat < SEATS; seat++)
        picture.looks[seat] = json_text(transcript_player(scene->stream, seat), "look");
    picture.marks[last_move_cell(field)] = MARK_LAST_MOVE;
    mark_events(&picture, events, MARK_BLAST);
    mark_reach(field, &picture);
    mark_events(&picture, preview.events, MARK_THREAT);
    json_decref(preview.events);

    struct rect used = grid_draw(&field->window, &picture, canvas, room);
    draw_legend(field, &picture, canvas,
                (struct rect){used.x, used.y + used.height, used.width, room.height - used.height});
    return (struct rect){used.x + used.width + 1, room.y, area.width - used.width - 1, room.height};
}

static void play_due(void *board)
{
    struct field_of_play *field = board;

    if (scene_play(field->scene, field->due.text) && field->tool > TOOL_BACKSLASH) {
        /* On the ship, no mirror is previewed over the position that comes back. */
        if (field->tool != TOOL_STEP)
            grid_put_cursor(&field->window, own_cell(field));
        field->tool = TOOL_SLASH;
    }
}

static void pick_tool(struct field_of_play *field, enum tool tool)
{
    if (tool >= TOOL_STEP && tool != field->tool)
        grid_put_cursor(&field->window, own_cell(field));
    field->tool = tool;
}

/* Enter, or a second click: plays what is previewed. Else it picks the tool for what is there. */
static void press(struct field_of_play *field)
{
    struct preview preview = preview_of(field);
    int cell = lw_cell(field->window.cursor);

    json_decref(preview.events);
    field->due = preview.action;
    if (preview.legal && !preview.board.ships[field->scene->seat].alive)
        dialog_confirm(field->scene->ui, "Careful", "This move destroys your own ship. Make it?",
                       play_due, field);
    else if (preview.legal)
        play_due(field);
    else if (cell == own_cell(field))
        field->tool = field->tool == TOOL_STEP ? TOOL_SLASH : TOOL_STEP;
    else if (scene_allows(field->scene, lw_move_text((struct lw_move){LW_REMOVE, 0, cell}).text))
        field->tool = TOOL_REMOVE;
    else if (field->scene->legal)
        field->tool = field->tool > TOOL_BACKSLASH ? TOOL_SLASH : field->tool;
}

static void click(struct field_of_play *field, int cell)
{
    bool again = cell == lw_cell(field->window.cursor);

    field->window.cursor = lw_square(cell);
    if (!again && field->tool >= TOOL_LEFT)
        field->tool = TOOL_SLASH;
    if (again || cell == own_cell(field))
        press(field);
}

static bool tool_input(struct field_of_play *field, int key)
{
    key = key == ',' ? '<' : key == '.' ? '>' : key;
    for (enum tool tool = 0; tool < TOOLS; tool++)
        if (key == tools[tool].key) {
            pick_tool(field, tool);
            return true;
        }
    if (key == ' ' || key == K_TAB)
        field->tool = field->tool == TOOL_SLASH ? TOOL_BACKSLASH : TOOL_SLASH;
    else if (key == K_ESCAPE && field->tool > TOOL_BACKSLASH)
        field->tool = TOOL_SLASH;
    else
        return false;
    return true;
}

static bool take_input(void *board, struct input input)
{
    struct field_of_play *field = board;
    int columns, rows;
    bool arrow = arrow_step(input.key, &columns, &rows);

    if (!field->readable)
        return false;
    /* An onlooker has no cursor, so the arrows scroll. */
    if (arrow && !field->scene->plays)
        input = (struct input){K_CLICK, TARGET_SCROLL, input.key};
    if (arrow && field->tool >= TOOL_LEFT)
        field->tool = TOOL_SLASH;
    if (grid_input(&field->window, field->scene->ui, field->board.size, input))
        return true;
    if (!field->scene->plays)
        return false;
    if (input.key == K_ENTER)
        press(field);
    else if (input.key == K_CLICK && input.target == TARGET_CELL)
        click(field, input.value);
    else
        return tool_input(field, input.key);
    return true;
}

static void guide_preview(const struct field_of_play *field, const struct preview *preview,
                          struct guide *guide)
{
    static const char *const deeds[TOOLS] = {"Put a / mirror on ",    "Put a \\ mirror on ",
                                             "Remove the mirror on ", "Move to ",
                                             "Rotate left",           "Rotate right"};
    const struct lw_ship *ships = preview->board.ships;
    const char *outcome = "Enter or a second click makes the move.";
    unsigned style = BOLD;
    int seat = field->scene->seat;

    if (!ships[seat].alive) {
        outcome = ships[!seat].alive ? "WARNING: that destroys your own ship!"
                                     : "WARNING: that destroys both ships!";
        style = PAPER_ALERT | BOLD;
    } else if (!ships[!seat].alive) {
        outcome = "That destroys the enemy!";
        style = INK_GOOD | BOLD;
    } else if (has_event(preview->events, "blast")) {
        outcome = "That sets off a bomb.";
    }
    guide_say(guide, style, "%s%s. %s", deeds[field->tool],
              field->tool >= TOOL_LEFT ? "" : square_name(field->window.cursor).text, outcome);
    guide->tip = "Dotted lines show where the beams would go. Each mirror that a beam hits makes "
                 "it longer.";
}

static void guide_player(void *board, struct guide *guide)
{
    static const char *const wants[] = {
        [LW_PLACE] = "an empty square for a mirror, or your ship to move it",
        [LW_REMOVE] = "one of your own mirrors to remove",
        [LW_STEP] = "a marked square next to your ship",
        [LW_ROTATE] = "another tool",
    };
    const struct field_of_play *field = board;

    if (!field->readable)
        return;

    struct preview preview = preview_of(field);
    if (preview.legal) {
        guide_preview(field, &preview, guide);
    } else {
        guide_say(guide, BOLD, "Your move, %s. Pick %s.", lw_colours[field->scene->seat],
                  wants[tools[field->tool].move.verb]);
        guide->tip = "Both lasers are always on. Steer yours onto the other ship with mirrors, and "
                     "keep out of theirs.";
    }
    json_decref(preview.events);
    guide_key(guide, K_NONE, "Arrows pick");
    guide_key(guide, K_ENTER, preview.legal ? "Make the move" : "Select");
    if (field->tool <= TOOL_BACKSLASH)
        guide_key(guide, ' ', "Flip the mirror");
    else
        guide_key(guide, K_ESCAPE, "Back");
}

static void suggest(void *board, const char *action)
{
    struct field_of_play *field = board;
    struct lw_move move;
    struct why why;

    if (!field->readable || !lw_move_parse(action, field->board.size, &move, &why))
        return;
    for (enum tool tool = 0; tool < TOOLS; tool++)
        if (tools[tool].move.verb == move.verb && tools[tool].move.way == move.way)
            field->tool = tool;
    grid_put_cursor(&field->window, move.cell ? move.cell : own_cell(field));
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
    .open = open_field,
    .arrive = arrive,
    .draw = draw,
    .input = take_input,
    .guide = guide_player,
    .suggest = suggest,
    .edit = editor_show,
};
