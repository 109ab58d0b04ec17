#include "client/tui/tournament/tables.h"
#include "client/app/tournament/tournament_words.h"
#include "client/tui/lan/rows.h"

enum {
    RANK_WIDTH = 4,
    STATE_WIDTH = 11,
    NAME_WIDTH_MAX = 50,
    FIGURES_WIDTH = sizeof STANDING_HEADINGS
};
enum {
    CROSS_NAME_WIDTH = 22,
    POINTS_WIDTH = 7,
    CELL_WIDTH = 4,
    CROSS_LEFT = RANK_WIDTH + CROSS_NAME_WIDTH + POINTS_WIDTH
};
enum { COLUMNS_A_PAGE = 10 };
enum { TARGET_CELL = TARGET_OWN };

static const json_t *standings_of(const struct client_tournament *tournament)
{
    return json_object_get(tournament->state, "standings");
}

static int count_of(const struct tables *tables)
{
    return (int)json_array_size(standings_of(tables->tournament));
}

static int entrant_at(const struct tables *tables, int index)
{
    return json_int(json_array_get(standings_of(tables->tournament), index), "entrant", 0);
}

static int index_of(const struct tables *tables, int entrant, int otherwise)
{
    for (int index = 0; index < count_of(tables); index++)
        if (entrant_at(tables, index) == entrant)
            return index;
    return int_clamp(otherwise, 0, count_of(tables) - 1);
}

static int own_entrant(const struct client_tournament *tournament)
{
    return json_int(json_object_get(tournament->state, "you"), "entrant", 0);
}

static void draw_name(const struct client_tournament *tournament, struct canvas *canvas,
                      struct rect row, int number, const json_t *standing)
{
    bool own = json_int(standing, "entrant", -1) == own_entrant(tournament);

    canvas_format(canvas, row.x, row.y, RANK_WIDTH, INK_PLAIN, "%3d", number);
    row_draw_player(canvas, (struct rect){row.x + RANK_WIDTH, row.y, row.width - RANK_WIDTH - 1, 1},
                    own ? INK_ACCENT | BOLD | UNDERLINE : BOLD, standing);
}

static int figures_x(const struct canvas *canvas)
{
    return int_min(canvas->width - FIGURES_WIDTH - STATE_WIDTH - 2, NAME_WIDTH_MAX);
}

static void draw_standing(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct client_tournament *tournament = ((struct tables *)self)->tournament;
    const json_t *standing = json_array_get(standings_of(tournament), index);
    int x = figures_x(canvas);

    row.width = x - row.x;
    draw_name(tournament, canvas, row, json_int(standing, "rank", 0), standing);
    canvas_fit(canvas, x, row.y, FIGURES_WIDTH, INK_PLAIN, tournament_words_figures(standing).text);
    if (!json_is(tournament->state, "status", "finished") ||
        json_is(standing, "state", "withdrawn"))
        canvas_fit(canvas, x + FIGURES_WIDTH + 1, row.y, STATE_WIDTH - 1,
                   json_is(standing, "state", "playing") ? INK_GOOD
                   : json_is(standing, "state", "away")  ? INK_WARN
                                                         : INK_FAINT,
                   json_text(standing, "state"));
}

static void draw_points(struct canvas *canvas, int x, int y, const json_t *standing)
{
    canvas_format(canvas, x, y, POINTS_WIDTH, BOLD, "%6g",
                  json_number_value(json_object_get(standing, "points")));
}

void tables_draw_leaders(const struct client_tournament *tournament, struct canvas *canvas,
                         struct rect area)
{
    area.width = int_min(area.width, NAME_WIDTH_MAX);
    for (int row = 0; row < int_min(area.height, (int)json_array_size(standings_of(tournament)));
         row++) {
        const json_t *standing = json_array_get(standings_of(tournament), row);
        draw_name(tournament, canvas,
                  (struct rect){area.x, area.y + row, area.width - POINTS_WIDTH, 1},
                  json_int(standing, "rank", 0), standing);
        draw_points(canvas, area.x + area.width - POINTS_WIDTH, area.y + row, standing);
    }
}

/* A cell has room for "1.5*", and for more where pairs meet ten times. */
static int cell_width(const struct tables *tables)
{
    return CELL_WIDTH + (json_int(tables->tournament->state, "games", 0) != 1) +
           (json_int(tables->tournament->state, "games", 0) >= 10);
}

static int columns_shown(const struct tables *tables, const struct canvas *canvas)
{
    return int_min(count_of(tables), (canvas->width - CROSS_LEFT - 4) / cell_width(tables));
}

static void draw_cross_row(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct tables *tables = self;
    const json_t *standing = json_array_get(standings_of(tables->tournament), index);
    int width = cell_width(tables);

    row.width = RANK_WIDTH + CROSS_NAME_WIDTH;
    draw_name(tables->tournament, canvas, row, index + 1, standing);
    draw_points(canvas, row.x + row.width, row.y, standing);
    for (int shown = 0; shown < columns_shown(tables, canvas); shown++) {
        int column = tables->first_column + shown;
        const struct rect cell = {row.x + CROSS_LEFT + shown * width, row.y, width, 1};
        const struct phrase points = tournament_words_cell(
            tables->tournament, entrant_at(tables, index), entrant_at(tables, column));
        const char *text = column == index ? "×" : *points.text ? points.text : "·";
        bool has_cursor = index == tables->list.selected && column == tables->column;
        unsigned style = has_cursor ? REVERSE | BOLD : *points.text ? INK_PLAIN : INK_FAINT;

        canvas_format(canvas, cell.x, cell.y, width, style, "%*s%s ",
                      int_max(0, width - 1 - text_width(text)), "", text);
        canvas_region(canvas, cell, TARGET_CELL, index * count_of(tables) + column);
    }
}

static void draw_cross_headings(struct tables *tables, struct canvas *canvas, int y)
{
    int shown = columns_shown(tables, canvas), width = cell_width(tables), left = 2 + CROSS_LEFT;

    tables->first_column =
        int_clamp(int_clamp(tables->first_column, tables->column - shown + 1, tables->column), 0,
                  count_of(tables) - shown);
    canvas_text(canvas, left - POINTS_WIDTH, y, INK_FAINT, "Points");
    for (int i = 0; i < shown; i++)
        canvas_format(canvas, left + i * width, y, width,
                      tables->first_column + i == tables->column ? INK_ACCENT | BOLD : INK_FAINT,
                      "%*d", width - 1, tables->first_column + i + 1);
    if (tables->first_column > 0) {
        canvas_text(canvas, left - 1, y, INK_ACCENT | BOLD, "‹");
        canvas_region(canvas, (struct rect){left - 2, y, 3, 1}, TARGET_PREVIOUS, shown);
    }
    if (tables->first_column + shown < count_of(tables)) {
        canvas_text(canvas, left + shown * width, y, INK_ACCENT | BOLD, "›");
        canvas_region(canvas, (struct rect){left + shown * width - 1, y, 3, 1}, TARGET_NEXT, shown);
    }
}

static void hold_cursor(struct tables *tables)
{
    tables->column = int_clamp(tables->column, 0, count_of(tables) - 1);
    tables->row_entrant = entrant_at(tables, tables->list.selected);
    tables->column_entrant = entrant_at(tables, tables->column);
}

void tables_draw(struct tables *tables, struct canvas *canvas, struct rect area)
{
    int wanted = tables->was_moved ? tables->row_entrant : own_entrant(tables->tournament);

    tables->list.selected = index_of(tables, wanted, tables->list.selected);
    tables->column = index_of(tables, tables->was_moved ? tables->column_entrant : 0,
                              tables->was_moved ? tables->column : !tables->list.selected);
    tables->list.click_selects = true;
    hold_cursor(tables);
    canvas_text(canvas, 2, area.y, INK_FAINT, tables->is_cross ? "No. Name" : "  # Name");
    if (tables->is_cross)
        draw_cross_headings(tables, canvas, area.y);
    else
        canvas_text(canvas, figures_x(canvas), area.y, INK_FAINT, STANDING_HEADINGS);
    area.y++;
    area.height--;
    list_draw(&tables->list, canvas, area, count_of(tables),
              tables->is_cross ? draw_cross_row : draw_standing, tables);
    if (count_of(tables) == 0)
        canvas_text(canvas, 2 + RANK_WIDTH, area.y, INK_FAINT, "Nobody has entered yet.");
}

static enum list_event move_cursor(struct tables *tables, struct input input)
{
    bool click = input.key == K_CLICK;

    if (!tables->is_cross || count_of(tables) == 0)
        return list_input(&tables->list, input);
    if (click && input.target == TARGET_CELL) {
        tables->list.selected = input.value / count_of(tables);
        tables->column = input.value % count_of(tables);
        return LIST_CHOSEN;
    }
    if (click && input.target == TARGET_PREVIOUS)
        tables->column = tables->first_column - input.value;
    else if (click && input.target == TARGET_NEXT)
        tables->column = tables->first_column + 2 * input.value - 1;
    else if (input.key == K_LEFT || input.key == K_RIGHT)
        tables->column += input.key == K_RIGHT ? 1 : -1;
    else if (input.key == '<' || input.key == '>')
        tables->column += input.key == '>' ? COLUMNS_A_PAGE : -COLUMNS_A_PAGE;
    else
        return list_input(&tables->list, input);
    return LIST_MOVED;
}

enum list_event tables_input(struct tables *tables, struct input input)
{
    enum list_event event = move_cursor(tables, input);

    tables->was_moved |= event != LIST_IGNORED;
    hold_cursor(tables);
    return event;
}

json_t *tables_matches(const struct tables *tables)
{
    json_t *found = json_array(), *match;
    size_t i;

    for (int other = 0; other < count_of(tables); other++) {
        if (tables->is_cross && other != tables->column)
            continue;
        json_array_foreach (client_tournament_meetings(tables->tournament, tables->row_entrant,
                                                       entrant_at(tables, other)),
                            i, match)
            if (tables->is_cross || json_is(match, "status", "running"))
                json_array_append(found, match);
    }
    return found;
}
