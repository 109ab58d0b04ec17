/* Drawing the sea, the fleets beneath it, and the sonar's switches. */
#include "client/tui/blindsearch/sea.h"

#include "client/tui/switches.h"

enum { LABEL_WIDTH = 3, FLEET_ROWS = 3, HULL_WIDTH = 7, NAME_WIDTH = 10, SHIP_COLUMN = 12 };

static const char *const titles[BS_SHIPS + 1] = {"Battleship", "Cruiser", "Destroyer", "Any ship"};

/* A character is twice as tall as it is wide, so the squares come out about square. */
static struct sea_layout lay_out(struct rect area)
{
    struct sea_layout layout = {area.x + LABEL_WIDTH, area.y + 1, HULL_WIDTH, 2};

    for (int height = 3; height <= 7; height++) {
        int width = 2 * height + 3;
        if (BS_SIZE * (height + 1) + 2 + FLEET_ROWS <= area.height &&
            BS_SIZE * (width + 1) + LABEL_WIDTH + 2 + SIDEBAR_WIDTH_MIN <= area.width)
            layout = (struct sea_layout){layout.x, layout.y, width, height};
    }
    return layout;
}

static struct rect outline(const struct sea_layout *layout)
{
    return (struct rect){layout->x, layout->y, BS_SIZE * (layout->width + 1) + 1,
                         BS_SIZE * (layout->height + 1) + 1};
}

static void draw_lines(struct canvas *canvas, const struct sea_layout *layout)
{
    static const char *const joints[3][3] = {{"╭", "┬", "╮"}, {"├", "┼", "┤"}, {"╰", "┴", "╯"}};
    struct rect whole = outline(layout);

    canvas_fill(canvas, whole, PAPER_SEA | INK_GRID, "─");
    for (int column = 0; column <= BS_SIZE; column++) {
        int x = whole.x + column * (layout->width + 1);
        canvas_fill(canvas, (struct rect){x, whole.y, 1, whole.height}, PAPER_SEA | INK_GRID, "│");
        for (int row = 0; row <= BS_SIZE; row++)
            canvas_text(canvas, x, whole.y + row * (layout->height + 1), INK_GRID,
                        joints[(row > 0) + (row == BS_SIZE)][(column > 0) + (column == BS_SIZE)]);
    }
    for (int i = 0; i < BS_SIZE; i++) {
        struct rect diagonal = sea_square_area(layout, i * (BS_SIZE + 1));
        canvas_format(canvas, diagonal.x + diagonal.width / 2, whole.y - 1, 1, BOLD, "%c", 'A' + i);
        canvas_format(canvas, whole.x - 2, diagonal.y + (diagonal.height - 1) / 2, 1, BOLD, "%d",
                      i + 1);
    }
}

static unsigned heat(int percent)
{
    int step = (percent > 0) + (percent >= 20) + (percent >= 40) + (percent >= 70);
    return PAPER_SEA + step * PAPER_STEP;
}

static void draw_square(const struct sea *sea, struct canvas *canvas, struct rect area, int square)
{
    static const char *const notes[NOTE_KINDS] = {"", "×", "?", "!"};
    int percent = sea_sonar_is_on(sea) ? sea->percents[square] : 0;
    int bottom = area.y + area.height - 1;

    canvas_fill(canvas, area, heat(percent), " ");
    if (percent)
        canvas_format(canvas, area.x + area.width - 4, bottom, 4,
                      (sea->sonar_on_own ? INK_YELLOW : INK_PLAIN) | (percent >= 40 ? BOLD : 0),
                      "%3d%%", percent);
    canvas_text(canvas, area.x + 2, bottom, INK_GREEN | BOLD, notes[sea->notes[sea->near][square]]);
    /* The lines count as the square, so that a near miss does not cancel. */
    canvas_region(canvas, (struct rect){area.x, area.y, area.width + 1, area.height + 1},
                  TARGET_SQUARE, square);
}

/* One's own ships are solid and in capitals, and the other side's are not. */
static void draw_ship(struct canvas *canvas, struct rect area, int ship, bool own, bool shares)
{
    static const char *const hulls[2][BS_SHIPS] = {{" bat ", " cru ", " des "},
                                                   {" BAT ", " CRU ", " DES "}};
    static const char *const decks[BS_SHIPS] = {"▂▄█▄▂", " ▄█▂ ", "  ▄▂ "};
    unsigned ink = own ? INK_CYAN : INK_RED;
    int x = area.x + (area.width - HULL_WIDTH) / 2;
    int y = area.y + (area.height > 2 ? area.height / 2 : 0);

    if (shares && !own)
        y++;
    else if (area.height > 2)
        canvas_text(canvas, x + 1, y - 1, ink, decks[ship]);
    x = canvas_text(canvas, x, y, ink, own ? "◥" : "╲");
    x = canvas_text(canvas, x, y, ink | PAPER_SEA | BOLD | (own ? REVERSE : UNDERLINE),
                    hulls[own][ship]);
    canvas_text(canvas, x, y, ink, own ? "◤" : "╱");
}

static void draw_ships(const struct sea *sea, struct canvas *canvas,
                       const struct sea_layout *layout)
{
    bs_squares own_squares = bs_occupied(&sea->fleets[sea->near].ships);

    for (int seat = 0; seat < SEATS; seat++) {
        const struct bs_fleet *fleet = &sea->fleets[seat].ships;
        for (int ship = 0; ship < BS_SHIPS; ship++)
            if (fleet->life[ship] > 0)
                draw_ship(canvas, sea_square_area(layout, fleet->at[ship]), ship, seat == sea->near,
                          own_squares & bs_bit(fleet->at[ship]));
    }
}

/* In a corner of the square: one's own plain, and the other side's reversed. */
static void draw_last_shots(const struct sea *sea, struct canvas *canvas,
                            const struct sea_layout *layout)
{
    static const char *const marks[BS_OUTCOMES] = {"–", "≈", "✶", "✶"};
    static const char *const labels[BS_OUTCOMES] = {"– calm", "≈ wave", "✶ hit", "✶ sunk"};

    for (int seat = 0; seat < SEATS; seat++) {
        const struct bs_event *shot = &sea->last_moves[seat];
        if (!shot->power)
            continue;
        struct rect area = sea_square_area(layout, shot->square);
        bool own = seat == sea->near;
        unsigned style = BOLD | (own ? INK_CYAN : INK_RED | PAPER_SEA | REVERSE);
        const char *label = labels[shot->outcome];
        if (area.width >= 2 * text_width(labels[0]))
            canvas_text(canvas, area.x + (own ? 0 : area.width - text_width(label)), area.y, style,
                        label);
        else
            canvas_text(canvas, area.x + !own, area.y + area.height - 1, style,
                        marks[shot->outcome]);
    }
}

static void draw_targets(const struct sea *sea, struct canvas *canvas,
                         const struct sea_layout *layout)
{
    bs_squares targets = sea_targets(sea), own = bs_occupied(&sea->fleets[sea->near].ships);
    bool fires = sea->mode == SEA_FIRING;

    for (int square = 0; square < BS_SQUARES; square++) {
        struct rect area = sea_square_area(layout, square);
        bool taken = own & bs_bit(square);
        if (!(targets & bs_bit(square)))
            continue;
        canvas_tint(canvas, area, fires ? PAPER_BLAST : PAPER_REACH);
        canvas_text(canvas, area.x + (taken ? 2 : area.width / 2),
                    area.y + (taken ? area.height - 1 : (area.height - 1) / 2),
                    (fires ? INK_YELLOW : INK_GREEN) | BOLD, fires ? "+" : "○");
    }
}

static void draw_cursor(struct canvas *canvas, struct rect area)
{
    int left = area.x - 1, right = area.x + area.width;

    for (int y = area.y - 1; y <= area.y + area.height; y++) {
        bool top = y < area.y, edge = top || y == area.y + area.height;
        for (int x = area.x; edge && x < right; x++)
            canvas_text(canvas, x, y, INK_YELLOW | BOLD, "━");
        canvas_text(canvas, left, y, INK_YELLOW | BOLD, !edge ? "┃" : top ? "┏" : "┗");
        canvas_text(canvas, right, y, INK_YELLOW | BOLD, !edge ? "┃" : top ? "┓" : "┛");
    }
}

/* The square of the advised move is framed, and says what happens there. */
static void draw_advice(const struct sea *sea, struct canvas *canvas,
                        const struct sea_layout *layout)
{
    struct bs_move move;

    if (!bs_move_parse(sea->scene->advice.text, &move, NULL))
        return;
    struct rect area = sea_square_area(layout, move.square);
    canvas_tint(canvas, area, move.power ? PAPER_BLAST : PAPER_REACH);
    draw_cursor(canvas, area);
    canvas_centre(canvas, area.x, area.y - 1, area.width, INK_YELLOW | BOLD,
                  move.power ? "fire" : "move");
}

static void draw_life(struct canvas *canvas, int x, int y, int life, int most)
{
    unsigned ink = life == most ? INK_GOOD : 2 * life > most ? INK_WARN : INK_BAD;

    for (int point = 0; point < most; point++)
        x = canvas_text(canvas, x, y, point < life ? ink : INK_FAINT, point < life ? "■" : "·");
    canvas_format(canvas, x + 1, y, 3, INK_PLAIN, "%d/%d", life, most);
}

static void draw_fleet(const struct sea *sea, struct canvas *canvas, int left, int y, int seat)
{
    const struct sea_fleet *fleet = &sea->fleets[seat];
    bool own = seat == sea->near;

    scene_draw_name(sea->scene, canvas, (struct rect){left, y, NAME_WIDTH - 1, 1},
                    (own ? INK_ACCENT : INK_BAD) | BOLD, seat);
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        int x = left + NAME_WIDTH + ship * SHIP_COLUMN;
        if (!fleet->afloat[ship])
            canvas_text(canvas, x, y, INK_FAINT, "× sunk");
        else if (!fleet->shown)
            canvas_text(canvas, x, y, INK_PLAIN, "afloat");
        else
            draw_life(canvas, x, y, fleet->ships.life[ship], bs_max_life[ship]);
        if (own && fleet->ships.life[ship] > 0)
            canvas_region(canvas, (struct rect){x, y - 1, SHIP_COLUMN - 1, 2}, TARGET_SHIP, ship);
    }
}

static void draw_fleets(const struct sea *sea, struct canvas *canvas, struct rect whole)
{
    int y = whole.y + whole.height;
    int left = whole.x - 2 + (whole.width - BS_SIZE * (HULL_WIDTH + 1)) / 2;

    for (int ship = 0; ship < BS_SHIPS; ship++)
        canvas_text(canvas, left + NAME_WIDTH + ship * SHIP_COLUMN, y,
                    sea->scene->legal && ship == sea->ship ? BOLD | UNDERLINE : INK_FAINT,
                    titles[ship]);
    draw_fleet(sea, canvas, left, y + 1, sea->near);
    draw_fleet(sea, canvas, left, y + 2, !sea->near);
}

/* Gives the rows that it took. */
static int draw_tools(const struct sea *sea, struct canvas *canvas, struct rect sidebar)
{
    bool on = sea_sonar_is_on(sea);
    const char *other_view = sea->scene->seat == NO_SEAT ? "Other fleet" : "What they know";
    const struct button tools[] = {
        {'s', "Sonar", on},
        {'a', titles[sea->sonar_ship], .hidden = !on},
        {'e', other_view, sea->sonar_on_own, .hidden = !on},
        {'x', "Notes", sea->mode == SEA_NOTING, .hidden = !sea->scene->plays},
        {0},
    };

    if (!switch_is_on(sea->scene->ui, SWITCH_TOOLBAR))
        return 0;
    return buttons_draw(canvas, sidebar, tools);
}

static void draw_sonar_caption(const struct sea *sea, struct canvas *canvas, struct rect whole)
{
    const char *name = sea->scene->names[sea->sonar_on_own ? sea->near : !sea->near];

    canvas_format(canvas, whole.x + 1, whole.y, whole.width - 2,
                  sea->sonar_on_own ? INK_YELLOW : INK_GREY, " Sonar on %s: %s ", name,
                  sea->sonar_ship == ANY_SHIP ? "any ship" : bs_ship_names[sea->sonar_ship]);
}

struct rect sea_draw(void *board, struct canvas *canvas, struct rect area)
{
    struct sea *sea = board;
    struct sea_layout layout = lay_out(area);
    struct rect whole = outline(&layout);
    int sidebar_x = whole.x + whole.width + 1;
    struct rect sidebar = {sidebar_x, area.y + 1, area.x + area.width - sidebar_x, area.height - 1};

    draw_lines(canvas, &layout);
    if (sea_sonar_is_on(sea)) {
        sea_refresh_sonar(sea);
        draw_sonar_caption(sea, canvas, whole);
    }
    for (int square = 0; square < BS_SQUARES; square++)
        draw_square(sea, canvas, sea_square_area(&layout, square), square);
    draw_targets(sea, canvas, &layout);
    draw_last_shots(sea, canvas, &layout);
    draw_ships(sea, canvas, &layout);
    if (sea->scene->legal || sea->mode == SEA_NOTING)
        draw_cursor(canvas, sea_square_area(&layout, sea->cursor));
    draw_advice(sea, canvas, &layout);
    sea_draw_effect(sea, canvas, &layout);
    draw_fleets(sea, canvas, whole);

    int rows = draw_tools(sea, canvas, sidebar);
    return (struct rect){sidebar.x, sidebar.y + rows, sidebar.width, sidebar.height - rows};
}

/* A seat's fleet as the other side can work it out, and the last shot at it. */
static void draw_sonar_on(const struct sea *both, struct canvas *canvas, struct rect area, int seat)
{
    int height = int_clamp((area.height - 4) / BS_SIZE - 1, 1, 5);
    int width = int_clamp((area.width - LABEL_WIDTH - 2) / BS_SIZE - 1, 4, 2 * height + 3);
    const struct sea_layout layout = {area.x + LABEL_WIDTH, area.y + 2, width, height};
    struct scene scene = *both->scene;
    struct sea sea = *both;
    int x = layout.x, y = layout.y + outline(&layout).height;

    scene.between_people = true;
    scene.aids = &(struct aids){.sonar = true};
    sea.scene = &scene;
    sea.near = !seat;
    sea.sonar_fresh = sea.sonar_on_own = false;
    sea.last_moves[seat] = (struct bs_event){0};
    sea_refresh_sonar(&sea);
    draw_lines(canvas, &layout);
    canvas_format(canvas, x + 1, layout.y, outline(&layout).width - 2, INK_WHITE | BOLD,
                  " Sonar on %s ", scene.names[seat]);
    for (int square = 0; square < BS_SQUARES; square++)
        draw_square(&sea, canvas, sea_square_area(&layout, square), square);
    draw_last_shots(&sea, canvas, &layout);
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        bool afloat = sea.fleets[seat].afloat[ship];
        x = canvas_format(canvas, x, y, SHIP_COLUMN, afloat ? INK_PLAIN : INK_FAINT, "%s%s",
                          afloat ? "" : "×", titles[ship]) +
            2;
    }
}

void sea_draw_public(void *board, struct canvas *canvas, struct rect area)
{
    for (int seat = 0; seat < SEATS; seat++)
        draw_sonar_on(board, canvas,
                      (struct rect){area.x + seat * area.width / SEATS, area.y, area.width / SEATS,
                                    area.height},
                      seat);
}
