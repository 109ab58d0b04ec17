/* Laserwars as text and JSON: each writer beside its reader. Returned JSON is the caller's. */
#pragma once

#include "common/games/laserwars/rules.h"

extern const struct game laserwars_game;

extern const char *const lw_tilt_names[LW_TILTS];

struct action lw_move_text(struct lw_move move);

/* Checks the spelling only; lw_check_move() says whether the move is legal. */
bool lw_move_parse(const char *input, int size, struct lw_move *move, struct why *why);

/* Parses, checks and plays an action, and adds what follows to `events`. */
bool lw_act(struct lw_board *board, int seat, const char *input, struct action *exact,
            json_t *events, struct why *why);

/* "slash", "backslash", "/" or "\", or else -1. */
int lw_tilt_parse(const char *text);

json_t *lw_cell_json(int cell);
bool lw_cell_read(const json_t *name, int size, int *cell, struct why *why);

/* The squares that a beam has still to enter. */
json_t *lw_path_json(const struct lw_board *board, struct lw_beam beam);

/* A grid is a view without beams. */
json_t *lw_grid(const struct lw_board *board);
json_t *lw_view(const struct lw_board *board);

/* Reads a grid or a view, playable or not: lw_check_start() says which. The energies come from
 * `settings`, which must be complete. */
bool lw_board_read(const json_t *grid, const json_t *settings, struct lw_board *board,
                   struct why *why);

/* The game's query(): "preview" and "threats". */
json_t *lw_query(const struct knowledge *known, const json_t *question, struct why *why);
