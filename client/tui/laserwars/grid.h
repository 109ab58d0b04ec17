/* Drawing a Laserwars grid, for the match and for the editor. */
#pragma once

#include "client/tui/board.h"
#include "common/games/laserwars/wire.h"

enum { TARGET_CELL = TARGET_OWN, TARGET_SCROLL };

enum grid_mark { MARK_NONE, MARK_LAST_MOVE, MARK_REACH, MARK_THREAT, MARK_BLAST, MARK_PATH };

struct grid_picture {
    const struct lw_board *board;
    const struct lw_board *preview; /* whose beams are dotted; may be NULL */
    const char *looks[SEATS];
    uint8_t marks[LW_CELLS];  /* enum grid_mark */
    uint8_t strike[LW_CELLS]; /* the line that destroys a ship, or would; as in struct beams */
    int danger;               /* the cell of the move that would do so, or 0 */
    int frame;                /* of the animation of blasts and wrecks, or -1 */
    bool lasers, lines, shows_cursor;
};

/* The cursor, and the part of a large grid that is in sight. Zero it to begin. */
struct grid_window {
    struct square cursor, corner;
    struct square wanted; /* the next frame scrolls to it, if `seeks` is set */
    bool seeks;
};

/* Gives the area that it took, labels included. */
struct rect grid_draw(struct grid_window *window, const struct grid_picture *picture,
                      struct canvas *canvas, struct rect area);

/* What the symbols mean, in as many of the rows as it needs. */
void grid_draw_legend(const struct grid_picture *picture, const char *const names[SEATS],
                      struct canvas *canvas, struct rect area);

void grid_seek(struct grid_window *window, int cell);
void grid_put_cursor(struct grid_window *window, int cell);

/* The arrows, the wheel and the scroll marks; and l and g, for the lasers and the grid lines. */
bool grid_input(struct grid_window *window, struct ui *ui, int size, struct input input);

bool editor_show(struct ui *ui, const char *name, struct why *why);
