#include "client/tui/laserwars/grid.h"

#include "client/app/setup.h"
#include "client/tui/laserwars/beams.h"
#include "client/tui/switches.h"
#include "common/memory.h"
#include "common/text.h"

#include <string.h>

enum { LABEL_WIDTH = 3, SCROLL_STEP = 3 };

static const unsigned inks[LW_BLUE + 1] = {INK_RED, INK_GREEN, INK_BLUE};

/* A tile's first column, and its first row if its height is even, lie between the squares. */
struct grid_layout {
    int width, height; /* of a tile */
    struct rect area;  /* of the tiles in sight */
    struct square corner;
    int columns, rows;
};

static const char *ship_glyph(const char *look, int facing)
{
    static const char *const glyphs[][LW_FACINGS] = {
        {"▲", "▶", "▼", "◀"}, {"△", "▷", "▽", "◁"}, {"⇑", "⇒", "⇓", "⇐"}, {"◓", "◑", "◒", "◐"}};

    for (size_t i = 0; i < COUNT_OF(glyphs) && ship_looks[i]; i++)
        if (text_equal(look, ship_looks[i]))
            return glyphs[i][facing];
    return glyphs[0][facing];
}

static struct grid_layout lay_out(struct grid_window *window, int size, struct rect area)
{
    static const int tiles[][2] = {{10, 5}, {8, 4}, {6, 3}, {4, 2}, {4, 1}, {3, 1}, {2, 1}};
    int room_x = area.width - LABEL_WIDTH - 1, room_y = area.height - 1;
    size_t i = 0;

    while (i + 1 < COUNT_OF(tiles) &&
           (size * tiles[i][0] > room_x || (tiles[i][1] > 1 && size * tiles[i][1] + 1 > room_y)))
        i++;

    struct grid_layout layout = {tiles[i][0], tiles[i][1]};
    layout.columns = int_min(size, room_x / layout.width);
    layout.rows = size * layout.height <= room_y ? size : room_y - 1;
    layout.area = (struct rect){area.x + LABEL_WIDTH, area.y + 1, layout.columns * layout.width + 1,
                                layout.rows * layout.height + (layout.height % 2 == 0)};

    struct square *corner = &window->corner, wanted = window->wanted;
    if (window->seeks) {
        corner->column =
            int_clamp(corner->column, wanted.column + 3 - layout.columns, wanted.column - 2);
        corner->row = int_clamp(corner->row, wanted.row + 3 - layout.rows, wanted.row - 2);
        window->seeks = false;
    }
    corner->column = int_clamp(corner->column, 0, size - layout.columns);
    corner->row = int_clamp(corner->row, 0, size - layout.rows);
    layout.corner = *corner;
    return layout;
}

static struct rect tile_of(const struct grid_layout *layout, struct square at)
{
    return (struct rect){layout->area.x + (at.column - layout->corner.column) * layout->width,
                         layout->area.y + (at.row - layout->corner.row) * layout->height,
                         layout->width, layout->height};
}

/* The square itself, without the lines. */
static struct rect inside_of(struct rect tile)
{
    int line = tile.height % 2 == 0;
    return (struct rect){tile.x + 1, tile.y + line, tile.width - 1, tile.height - line};
}

static void draw_mirror(struct canvas *canvas, struct rect tile, int mirror)
{
    int x = tile.x + tile.width / 2, y = tile.y + tile.height / 2, owner = lw_owner(mirror);
    int reach = (inside_of(tile).height - 1) / 2, lean = lw_tilt(mirror) == LW_SLASH ? -1 : 1;

    for (int step = -reach; step <= reach; step++)
        canvas_text(canvas, x + step, y + lean * step, inks[owner] | BOLD, lean < 0 ? "╱" : "╲");
    if (owner != LW_BLUE)
        canvas_format(canvas, x + 1 + !!reach, y + lean * !!reach, 1, inks[owner], "%c",
                      *lw_colours[owner]);
}

/* For squares of three rows or more. Spaces let the beams show through. */
static void draw_sprite(struct canvas *canvas, struct rect tile, unsigned style,
                        const char *const rows[3])
{
    for (int row = 0; row < 3 && inside_of(tile).height >= 3; row++) {
        int indent = (int)strspn(rows[row], " ");
        canvas_text(canvas, tile.x + tile.width / 2 - 2 + indent,
                    tile.y + tile.height / 2 - 1 + row, style, rows[row] + indent);
    }
}

static void draw_ship(struct canvas *canvas, struct rect tile, const struct grid_picture *picture,
                      const struct lw_ship *ship, int seat)
{
    int x = tile.x + tile.width / 2, y = tile.y + tile.height / 2;
    static const char *const hulls[LW_FACINGS][3] = {{"  █", "", "█▀▀▀█"},
                                                     {"█▄▄", "    ■", "█▀▀"},
                                                     {"█▄▄▄█", "", "  █"},
                                                     {"  ▄▄█", "■", "  ▀▀█"}};
    bool flashes = !ship->alive && picture->frame >= 0 && picture->frame % 2 == 0;
    unsigned style = (flashes ? INK_YELLOW : inks[seat]) | BOLD | REVERSE;
    int behind = ship->facing == LW_EAST ? -1 : 1;

    draw_sprite(canvas, tile, style ^ REVERSE, hulls[ship->facing]);
    style |= PAPER_SPACE;
    if (tile.width >= 4)
        canvas_text(canvas, x - 1, y, style, "   ");
    canvas_text(canvas, x + behind, y, style, seat ? "G" : "R");
    canvas_text(canvas, x, y, style,
                ship->alive ? ship_glyph(picture->looks[seat], ship->facing) : "✶");
}

static void draw_bomb(struct canvas *canvas, struct rect tile)
{
    draw_sprite(canvas, tile, INK_WARN, (const char *[]){"  ╭✶", " ( )", ""});
    canvas_text(canvas, tile.x + tile.width / 2, tile.y + tile.height / 2, INK_YELLOW | BOLD, "●");
}

/* Shows what the previewed move adds, but keeps what its blast would destroy. */
static void draw_thing(struct canvas *canvas, struct rect tile, const struct grid_picture *picture,
                       int cell)
{
    const struct lw_board *board = picture->board, *preview = picture->preview;

    if (preview && (preview->cells[cell] != LW_EMPTY || picture->marks[cell] != MARK_THREAT))
        board = preview;

    int thing = board->cells[cell];
    if (lw_is_mirror(thing))
        draw_mirror(canvas, tile, thing);
    else if (thing == LW_BOMB)
        draw_bomb(canvas, tile);
    else if (thing == LW_BLOCK)
        stroke_draw(canvas, inside_of(tile), (struct stroke){"█", INK_FAINT});
    else if (thing >= LW_SHIP)
        draw_ship(canvas, tile, picture, &board->ships[thing - LW_SHIP], thing - LW_SHIP);
}

static void draw_floor(struct canvas *canvas, struct rect tile, const struct grid_picture *picture,
                       int cell)
{
    static const unsigned papers[] = {PAPER_SPACE, PAPER_CURSOR, PAPER_REACH,
                                      PAPER_BLAST, PAPER_SPACE,  PAPER_SEA};
    static const struct stroke dots[] = {{"·", INK_GRID},   {"·", INK_GREY}, {"○", INK_CYAN},
                                         {"×", INK_YELLOW}, {"░", INK_WARN}, {"∙", INK_CYAN}};
    static const char *const flames[] = {"█", "▓", "▒", "░"};
    struct rect inside = inside_of(tile);
    enum grid_mark mark = picture->marks[cell];

    canvas_tint(canvas, inside, papers[mark]);
    if (mark == MARK_BLAST && picture->frame >= 0)
        stroke_draw(canvas, inside,
                    (struct stroke){flames[picture->frame / 2], INK_YELLOW | PAPER_BLAST});
    else if (mark != MARK_NONE || !picture->lines)
        canvas_text(canvas, tile.x + tile.width / 2, tile.y + tile.height / 2, dots[mark].style,
                    dots[mark].character);
    canvas_region(canvas, tile, TARGET_CELL, cell);
}

/* Tiles of odd height have no row to spare, so their lines are underlining. */
static void draw_lines(struct canvas *canvas, const struct grid_layout *layout)
{
    for (int y = 0; y < layout->area.height; y++)
        for (int x = 0; x < layout->area.width; x++) {
            bool upright = x % layout->width == 0, ruled = layout->height % 2 == 0;
            bool level = ruled && y % layout->height == 0;
            bool underlined = !ruled && (y + 1) % layout->height == 0;
            canvas_text(canvas, layout->area.x + x, layout->area.y + y,
                        INK_GRID | (underlined ? UNDERLINE : 0),
                        (const char *[]){" ", "│", "─", "┼"}[upright + 2 * level]);
        }
}

static void draw_scroll_mark(struct canvas *canvas, int x, int y, int key, const char *text)
{
    int end = canvas_text(canvas, x, y, INK_ACCENT | BOLD, text);

    canvas_region(canvas, (struct rect){x, y, end - x, 1}, TARGET_SCROLL, key);
}

/* Gives the rows that it took beneath the grid. */
static int draw_scroll_marks(struct canvas *canvas, const struct grid_layout *layout, int size)
{
    int x = layout->area.x, y = layout->area.y + layout->area.height;

    if (layout->corner.column > 0)
        draw_scroll_mark(canvas, x - 2, layout->area.y - 1, K_LEFT, "◀ ");
    if (layout->corner.column + layout->columns < size)
        draw_scroll_mark(canvas, x + layout->area.width - 1, layout->area.y - 1, K_RIGHT, " ▶");
    if (layout->corner.row > 0)
        draw_scroll_mark(canvas, x, y, K_UP, "▲ more above");
    if (layout->corner.row + layout->rows < size)
        draw_scroll_mark(canvas, x + layout->area.width - 12, y, K_DOWN, "▼ more below");
    return layout->rows < size;
}

static void draw_labels(struct canvas *canvas, const struct grid_layout *layout,
                        struct square cursor)
{
    for (int i = 0; i < layout->columns; i++) {
        int column = layout->corner.column + i;
        canvas_format(canvas, layout->area.x + i * layout->width + layout->width / 2,
                      layout->area.y - 1, 1, column == cursor.column ? BOLD : INK_FAINT, "%c",
                      'A' + column);
    }
    for (int i = 0; i < layout->rows; i++) {
        int row = layout->corner.row + i;
        canvas_format(canvas, layout->area.x - LABEL_WIDTH,
                      layout->area.y + i * layout->height + layout->height / 2, 2,
                      row == cursor.row ? BOLD : INK_FAINT, "%2d", row + 1);
    }
}

static void draw_cursor(struct canvas *canvas, struct rect tile)
{
    struct rect inside = inside_of(tile);

    for (int row = 0; row < inside.height; row++) {
        int part = inside.height == 1 ? 0 : 1 + (row > 0) + (row + 1 == inside.height);
        canvas_text(canvas, tile.x, inside.y + row, INK_YELLOW | BOLD,
                    (const char *[]){"[", "┏", "", "┗"}[part]);
        canvas_text(canvas, tile.x + tile.width, inside.y + row, INK_YELLOW | BOLD,
                    (const char *[]){"]", "┓", "", "┛"}[part]);
    }
}

static bool in_sight(const struct grid_layout *layout, struct square at)
{
    int column = at.column - layout->corner.column, row = at.row - layout->corner.row;
    return column >= 0 && column < layout->columns && row >= 0 && row < layout->rows;
}

struct rect grid_draw(struct grid_window *window, const struct grid_picture *picture,
                      struct canvas *canvas, struct rect area)
{
    int size = picture->board->size;
    struct grid_layout layout = lay_out(window, size, area);
    struct beams now, then;

    beams_trace(picture->board, &now);
    beams_trace(picture->preview ? picture->preview : picture->board, &then);
    canvas_fill(canvas, layout.area, PAPER_SPACE, " ");
    if (picture->lines)
        draw_lines(canvas, &layout);
    for (int cell = 0; cell < LW_CELLS; cell++)
        if (in_sight(&layout, lw_square(cell))) {
            struct rect tile = tile_of(&layout, lw_square(cell));
            draw_floor(canvas, tile, picture, cell);
            beams_draw_strike(canvas, tile, picture->strike[cell]);
            if (picture->lasers)
                beams_draw(canvas, tile, &now, &then, cell);
            if (cell == picture->danger)
                canvas_text(canvas, tile.x + tile.width / 2, tile.y + tile.height / 2,
                            PAPER_ALERT | BOLD, "!");
        }
    /* A thing's letter may reach into the next tile, so they all come after the beams. */
    for (int cell = 0; cell < LW_CELLS; cell++)
        if (in_sight(&layout, lw_square(cell)))
            draw_thing(canvas, tile_of(&layout, lw_square(cell)), picture, cell);
    if (picture->shows_cursor && in_sight(&layout, window->cursor))
        draw_cursor(canvas, tile_of(&layout, window->cursor));
    draw_labels(canvas, &layout, picture->shows_cursor ? window->cursor : (struct square){-1, -1});

    int below = draw_scroll_marks(canvas, &layout, size);
    return (struct rect){area.x, area.y, LABEL_WIDTH + layout.area.width,
                         1 + layout.area.height + below};
}

void grid_draw_legend(const struct grid_picture *picture, const char *const names[SEATS],
                      struct canvas *canvas, struct rect area)
{
    struct rect box = {area.x + LABEL_WIDTH, area.y, area.width - LABEL_WIDTH, SEATS + 1};

    if (area.height < box.height || box.width < 30)
        return;
    box.y += area.height > box.height;
    canvas_fill(canvas, box, PAPER_SPACE, " ");
    for (int seat = 0; seat < SEATS; seat++) {
        int y = box.y + seat;
        int x = canvas_format(canvas, box.x + 1, y, 3, inks[seat] | BOLD | REVERSE, "%c%s ",
                              seat ? 'G' : 'R', ship_glyph(picture->looks[seat], LW_EAST));
        x = canvas_text(canvas, x, y, inks[seat] | BOLD, seat ? "══╱g " : "──╱r ");
        canvas_fit(canvas, x, y, box.x + box.width - x, inks[seat], names[seat]);
    }
    int y = box.y + SEATS, x = canvas_text(canvas, box.x + 1, y, INK_BLUE | BOLD, "╱");
    x = canvas_text(canvas, canvas_text(canvas, x, y, INK_GREY, " nobody's  "), y, INK_YELLOW, "●");
    canvas_text(canvas, x, y, INK_GREY, " bomb  █ block");
}

void grid_seek(struct grid_window *window, int cell)
{
    window->wanted = lw_square(cell);
    window->seeks = true;
}

void grid_put_cursor(struct grid_window *window, int cell)
{
    window->cursor = lw_square(cell);
    grid_seek(window, cell);
}

bool grid_input(struct grid_window *window, struct ui *ui, int size, struct input input)
{
    int columns, rows;

    if (input.key == 'l' || input.key == 'g') {
        switch_flip(ui, input.key == 'l' ? SWITCH_LASERS : SWITCH_GRID_LINES);
    } else if (input.key == K_WHEEL_UP || input.key == K_WHEEL_DOWN) {
        window->corner.row += input.key == K_WHEEL_UP ? -SCROLL_STEP : SCROLL_STEP;
    } else if (input.target == TARGET_SCROLL && arrow_step(input.value, &columns, &rows)) {
        window->corner.column += SCROLL_STEP * columns;
        window->corner.row += SCROLL_STEP * rows;
    } else if (arrow_step(input.key, &columns, &rows)) {
        struct square to = {int_clamp(window->cursor.column + columns, 0, size - 1),
                            int_clamp(window->cursor.row + rows, 0, size - 1)};
        grid_put_cursor(window, lw_cell(to));
    } else {
        return false;
    }
    return true;
}
