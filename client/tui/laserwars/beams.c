#include "client/tui/laserwars/beams.h"

#include <string.h>

/* Gives the cell where the beam ends. */
static int trace(const struct lw_board *board, int seat, uint8_t sides[LW_CELLS])
{
    struct lw_beam beam = lw_beam_of(board, seat);

    for (struct lw_beam before = beam; lw_beam_advance(board, &beam); before = beam) {
        sides[before.cell] |= 1 << before.facing;
        sides[beam.cell] |= 1 << (before.facing + 2) % LW_FACINGS;
    }
    return beam.cell;
}

void beams_trace(const struct lw_board *board, struct beams *beams)
{
    memset(beams, 0, sizeof *beams);
    for (int seat = 0; seat < SEATS; seat++)
        trace(board, seat, beams->sides[seat]);
}

void beams_trace_strikes(const struct lw_board *board, uint8_t sides[LW_CELLS])
{
    for (int seat = 0; seat < SEATS; seat++) {
        int end = trace(board, seat, (uint8_t[LW_CELLS]){0});
        if (board->cells[end] == LW_BOMB || end == board->ships[!seat].cell)
            trace(board, seat, sides);
    }
}

/* A bit for each seat whose beam passes through any of those sides. */
static int seats_on(const struct beams *beams, int cell, int sides)
{
    return (beams->sides[0][cell] & sides ? 1 : 0) + (beams->sides[1][cell] & sides ? 2 : 0);
}

/* Red's line is single and green's is double. What a preview adds is dotted, and what it takes
 * away is faint. */
static struct stroke stroke_of(const struct beams *now, const struct beams *then, int cell,
                               int sides, bool upright)
{
    static const char *const lines[][2] = {{NULL}, {"─", "│"}, {"═", "║"}, {"━", "┃"}};
    static const unsigned styles[] = {0, INK_RED | BOLD, INK_GREEN | BOLD, INK_YELLOW | BOLD};
    int before = seats_on(now, cell, sides), after = seats_on(then, cell, sides);

    if (after & ~before)
        return (struct stroke){upright ? "┆" : "┄", styles[after]};
    if (after)
        return (struct stroke){lines[after][upright], styles[after]};
    return (struct stroke){lines[before][upright], INK_FAINT};
}

void stroke_draw(struct canvas *canvas, struct rect run, struct stroke stroke)
{
    for (int y = run.y; stroke.character && y < run.y + run.height; y++)
        for (int x = run.x; x < run.x + run.width; x++)
            canvas_text(canvas, x, y, stroke.style, stroke.character);
}

/* From the middle of a tile to one of its sides. */
static struct rect arm_of(struct rect tile, int side)
{
    int x = tile.x + tile.width / 2, y = tile.y + tile.height / 2;
    const struct rect arms[LW_FACINGS] = {
        {x, tile.y, 1, y - tile.y},
        {x + 1, y, tile.x + tile.width - x - 1, 1},
        {x, y + 1, 1, tile.y + tile.height - y - 1},
        {tile.x, y, x - tile.x, 1},
    };

    return arms[side];
}

void beams_draw_strike(struct canvas *canvas, struct rect tile, int sides)
{
    for (int side = 0; side < LW_FACINGS; side++) {
        const struct stroke stroke = {side % 2 ? "┅" : "┇", INK_YELLOW | BOLD | PAPER_BLAST};
        if (!(sides & 1 << side))
            continue;
        stroke_draw(canvas, arm_of(tile, side), stroke);
        stroke_draw(canvas, (struct rect){tile.x + tile.width / 2, tile.y + tile.height / 2, 1, 1},
                    stroke);
    }
}

void beams_draw(struct canvas *canvas, struct rect tile, const struct beams *now,
                const struct beams *then, int cell)
{
    int x = tile.x + tile.width / 2, y = tile.y + tile.height / 2;
    struct stroke upright = stroke_of(now, then, cell, 1 << LW_NORTH | 1 << LW_SOUTH, true);
    struct stroke level = stroke_of(now, then, cell, 1 << LW_EAST | 1 << LW_WEST, false);

    for (int side = 0; side < LW_FACINGS; side++)
        stroke_draw(canvas, arm_of(tile, side),
                    stroke_of(now, then, cell, 1 << side, side % 2 == 0));
    if (upright.character && level.character && upright.style != INK_FAINT &&
        level.style != INK_FAINT)
        level = (struct stroke){"┼", upright.style == level.style ? level.style : INK_YELLOW};
    else if (upright.character && (!level.character || level.style == INK_FAINT))
        level = upright;
    stroke_draw(canvas, (struct rect){x, y, 1, 1}, level);
}
