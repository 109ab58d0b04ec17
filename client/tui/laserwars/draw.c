/* Drawing the board, its tools and its aids. */
#include "client/tui/laserwars/board_ui.h"

#include "client/tui/switches.h"
#include "common/text.h"

enum { FRAMES = 8 };

static void mark_events(struct grid_picture *picture, const json_t *events, enum grid_mark blasted)
{
    int cell;

    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const json_t *squares = json_object_get(event, "squares");
        for (size_t j = 0; j < json_array_size(squares); j++)
            if (lw_cell_read(json_array_get(squares, j), picture->board->size, &cell, NULL))
                picture->marks[cell] = blasted;
        if (lw_cell_read(json_object_get(event, "at"), picture->board->size, &cell, NULL))
            picture->marks[cell] = MARK_LAST_MOVE;
    }
}

/* Every empty square takes a mirror, so only the other tools' squares are worth marking. */
static void mark_reach(const struct lw_board_ui *board_ui, struct grid_picture *picture)
{
    const json_t *legal = board_ui->scene->legal;
    int verb = lw_ui_tools[board_ui->tool].move.verb;
    struct lw_move move;

    for (size_t i = 0; (verb == LW_STEP || verb == LW_REMOVE) && i < json_array_size(legal); i++) {
        const char *action = json_string_value(json_array_get(legal, i));
        if (action && lw_move_parse(action, board_ui->board.size, &move, NULL) && move.verb == verb)
            picture->marks[move.cell] = MARK_REACH;
    }
}

/* The cursor frames the advised move. A large grid scrolls there once, and is then left alone. */
static void follow_advice(struct lw_board_ui *board_ui)
{
    const struct scene *scene = board_ui->scene;
    struct lw_move move;

    if (!lw_move_parse(scene->advice.text, board_ui->board.size, &move, NULL))
        return;
    int cell = move.cell ? move.cell : board_ui->board.ships[scene->ply % SEATS].cell;
    if (cell != lw_cell(board_ui->window.cursor))
        grid_put_cursor(&board_ui->window, cell);
}

static int draw_tools(const struct lw_board_ui *board_ui, struct canvas *canvas, struct rect area)
{
    const struct ui *ui = board_ui->scene->ui;
    struct button buttons[TOOLS + 3] = {
        [TOOLS] = {'l', "Lasers", switch_is_on(ui, SWITCH_LASERS)},
        {'g', "Grid", switch_is_on(ui, SWITCH_GRID_LINES)},
    };

    if (!switch_is_on(ui, SWITCH_TOOLBAR))
        return 0;
    for (enum tool tool = 0; tool < TOOLS; tool++)
        buttons[tool] = (struct button){lw_ui_tools[tool].key, lw_ui_tools[tool].label,
                                        tool == board_ui->tool, .hidden = !board_ui->scene->plays};
    return buttons_draw(canvas, area, buttons);
}

static void draw_legend(const struct lw_board_ui *board_ui, const struct grid_picture *picture,
                        struct canvas *canvas, struct rect area)
{
    const struct scene *scene = board_ui->scene;
    struct phrase lines[SEATS];

    for (int seat = 0; seat < SEATS; seat++)
        lines[seat] = text_format(
            "%s%s", scene->names[seat],
            seat == message_seat_of(scene->state, "turn") && scene->plays ? ", to move" : "");
    grid_draw_legend(picture, (const char *[]){lines[0].text, lines[1].text}, canvas, area);
}

/* Gives what is left of the sidebar. */
static struct rect draw_aids(const struct scene *scene, struct canvas *canvas, struct rect sidebar)
{
    const struct button aids[] = {
        {'p', "Paths", scene->aids->paths}, {'w', "Warnings", scene->aids->threats}, {0}};
    int rows = scene->plays && switch_is_on(scene->ui, SWITCH_TOOLBAR)
                   ? buttons_draw(canvas, sidebar, aids)
                   : 0;

    return (struct rect){sidebar.x, sidebar.y + rows, sidebar.width, sidebar.height - rows};
}

struct rect lw_ui_draw(void *board, struct canvas *canvas, struct rect area)
{
    struct lw_board_ui *board_ui = board;
    const struct scene *scene = board_ui->scene;
    const json_t *events = json_object_get(scene->state, "events");
    int tool_rows = draw_tools(board_ui, canvas, area);
    struct rect room = {area.x, area.y + tool_rows, area.width - SIDEBAR_WIDTH_MIN - 1,
                        area.height - tool_rows};

    if (!board_ui->readable) {
        canvas_wrap(canvas, room, INK_BAD, board_ui->error.text);
        return (struct rect){room.x + room.width + 1, room.y, SIDEBAR_WIDTH_MIN, room.height};
    }

    struct preview preview = lw_ui_preview(board_ui);
    bool eventful = events_include(events, "blast") || events_include(events, "destroyed");
    struct grid_picture picture = {
        &board_ui->board,
        preview.legal ? &preview.board : NULL,
        .frame = eventful ? scene_frame(scene, canvas, FRAMES) : -1,
        .lasers = switch_is_on(scene->ui, SWITCH_LASERS),
        .lines = switch_is_on(scene->ui, SWITCH_GRID_LINES),
        .shows_cursor = scene->plays || preview.legal,
    };
    for (int seat = 0; seat < SEATS; seat++)
        picture.looks[seat] = json_text(transcript_player(scene->stream, seat), "look");
    picture.marks[lw_ui_last_move(board_ui)] = MARK_LAST_MOVE;
    mark_events(&picture, events, MARK_BLAST);
    mark_reach(board_ui, &picture);
    mark_events(&picture, preview.events, MARK_THREAT);
    json_decref(preview.events);
    lw_ui_mark_dangers(board_ui, &picture);

    follow_advice(board_ui);
    struct rect used = grid_draw(&board_ui->window, &picture, canvas, room);
    draw_legend(board_ui, &picture, canvas,
                (struct rect){used.x, used.y + used.height, used.width, room.height - used.height});
    return draw_aids(
        scene, canvas,
        (struct rect){used.x + used.width + 1, room.y, area.width - used.width - 1, room.height});
}
