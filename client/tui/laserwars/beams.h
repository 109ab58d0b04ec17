/* Beams as connected lines, drawn one square at a time. */
#pragma once

#include "client/tui/kit/canvas.h"
#include "common/games/laserwars/wire.h"

/* For each cell, a bit for each side through which a beam passes. */
struct beams {
    uint8_t sides[SEATS][LW_CELLS];
};

struct stroke {
    const char *character; /* NULL for none */
    unsigned style;
};

void beams_trace(const struct lw_board *board, struct beams *beams);

/* Adds each beam that ends on a bomb or on the other ship. */
void beams_trace_strikes(const struct lw_board *board, uint8_t sides[LW_CELLS]);

/* One square of such a line. */
void beams_draw_strike(struct canvas *canvas, struct rect tile, int sides);

/* `then` is what a preview would give, or else the same as `now`. */
void beams_draw(struct canvas *canvas, struct rect tile, const struct beams *now,
                const struct beams *then, int cell);

/* Fills an area, and keeps its paper. */
void stroke_draw(struct canvas *canvas, struct rect run, struct stroke stroke);
