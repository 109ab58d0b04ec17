/* The short animation of each kind of move. */
#include "client/tui/blindsearch/sea.h"

#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>

enum { FRAMES = 8 };

/* Rings that spread from the target. `rings` are their characters, from the front inwards. */
static const struct effect {
    const char *caption, *rings[3];
    unsigned style;
    int reach; /* in halves of a square */
} effects[BS_OUTCOMES] = {
    [BS_NO_WAVE] = {"no wave", {"·", NULL, NULL}, INK_GREY, 3},
    [BS_HIGH_WAVE] = {"high wave", {"≈", "~", NULL}, INK_CYAN | BOLD, 3},
    [BS_HIT] = {"HIT", {"✶", "*", "·"}, INK_YELLOW | PAPER_BLAST | BOLD, 1},
    [BS_DESTROYED] = {"SUNK", {"░", "▒", "✶"}, INK_YELLOW | PAPER_BLAST | BOLD, 2},
};

static void draw_caption(struct canvas *canvas, struct rect square, const char *text)
{
    int width = text_width(text);

    canvas_text(canvas, square.x + (square.width - width) / 2, square.y + (square.height - 1) / 2,
                PAPER_WHITE | BOLD, text);
}

static void draw_shot(struct canvas *canvas, const struct sea_layout *layout,
                      const struct bs_event *shot, int frame)
{
    const struct effect *effect = &effects[shot->outcome];
    struct rect target = sea_square_area(layout, shot->square);
    struct rect first = sea_square_area(layout, 0), last = sea_square_area(layout, BS_SQUARES - 1);

    for (int y = first.y; y < last.y + last.height; y++)
        for (int x = first.x; x < last.x + last.width; x++) {
            /* Distances are in frames: the front reaches the effect's edge on the last one. */
            int across = abs(2 * (x - target.x) + 1 - target.width) * FRAMES / (target.width + 1);
            int down = abs(2 * (y - target.y) + 1 - target.height) * FRAMES / (target.height + 1);
            int distance = int_max(across, down) / effect->reach;
            int ring = (frame + 1 - distance) * effect->reach / 4;
            if (distance > frame + 1 || distance >= FRAMES || ring >= (int)COUNT_OF(effect->rings))
                continue;
            if (effect->rings[ring])
                canvas_text(canvas, x, y, effect->style, effect->rings[ring]);
        }
    draw_caption(canvas, target, effect->caption);
}

/* A ship that is not shown has no square, so its course is flagged on the sea's top edge. */
static void draw_sailing(const struct sea *sea, struct canvas *canvas,
                         const struct sea_layout *layout, int frame)
{
    const struct bs_event *event = &sea->last_moves[sea->mover];
    const struct sea_fleet *fleet = &sea->fleets[sea->mover];

    if (!fleet->shown) {
        struct rect corner = sea_square_area(layout, BS_SIZE - 1);
        const struct phrase label = text_format(" %s sails %s ", bs_ship_names[event->ship],
                                                direction_names[event->direction]);
        canvas_text(canvas, corner.x + corner.width - text_width(label.text), layout->y,
                    PAPER_ALERT | BOLD, label.text);
        return;
    }

    struct square from = square_step(bs_square(fleet->ships.at[event->ship]),
                                     (event->direction + DIRECTIONS / 2) % DIRECTIONS);
    if (!square_on_grid(from, BS_SIZE))
        return;
    struct rect wake = sea_square_area(layout, bs_index(from));
    canvas_centre(canvas, wake.x, wake.y + (wake.height - 1) / 2, wake.width, INK_CYAN,
                  (const char *[]){"≈≈≈≈≈", "~≈≈≈~", "·~~~·", "· · ·"}[frame * 4 / FRAMES]);
}

void sea_draw_effect(const struct sea *sea, struct canvas *canvas, const struct sea_layout *layout)
{
    int frame = sea->mover == NO_SEAT ? -1 : scene_frame(sea->scene, canvas, FRAMES);

    if (frame < 0)
        return;
    if (sea->last_moves[sea->mover].power)
        draw_shot(canvas, layout, &sea->last_moves[sea->mover], frame);
    else
        draw_sailing(sea, canvas, layout, frame);
}
