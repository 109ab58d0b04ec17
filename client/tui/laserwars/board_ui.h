/* Laserwars' board: a tool and a cursor make a move, which is previewed before it is played.
 * board.c takes the input, guide.c explains it, and draw.c draws, by way of grid.c;
 * threats.c finds the dangers. */
#pragma once

#include "client/tui/laserwars/grid.h"

enum tool { TOOL_SLASH, TOOL_BACKSLASH, TOOL_REMOVE, TOOL_STEP, TOOL_LEFT, TOOL_RIGHT, TOOLS };

struct tool_type {
    int key;
    const char *label;
    struct lw_move move;
};

extern const struct tool_type lw_ui_tools[TOOLS];

struct lw_board_ui {
    const struct scene *scene;
    struct lw_board board;
    bool readable;
    struct why error; /* why the view is not readable */
    struct grid_window window;
    enum tool tool;
    int seat;              /* for whom the cursor was placed */
    bool placed;           /* the cursor has been placed */
    struct action pending; /* the move that a confirmation is open for */
};

/* What the move under the cursor would do. */
struct preview {
    bool legal;
    struct action action;
    struct lw_board board;
    json_t *events;
};

/* The caller releases `events`. */
struct preview lw_ui_preview(const struct lw_board_ui *board_ui);

/* Is there a threat to warn the player of on this board, which is the position or a preview? */
bool lw_ui_threat(const struct lw_board_ui *board_ui, const struct lw_board *board,
                  struct lw_move *threat);

/* Adds the paths to the player's ship, and the line that destroyed a ship or threatens to. */
void lw_ui_mark_dangers(const struct lw_board_ui *board_ui, struct grid_picture *picture);

/* 0 if the ply on show had no move. */
int lw_ui_last_move(const struct lw_board_ui *board_ui);

bool events_include(const json_t *events, const char *kind);

struct rect lw_ui_draw(void *board, struct canvas *canvas, struct rect area);
void lw_ui_guide(void *board, struct guide *guide);
