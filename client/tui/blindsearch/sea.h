/* BlindSearch's board. board.c takes the input, guide.c explains it, draw.c draws, and effects.c
 * animates. */
#pragma once

#include "client/tui/board.h"
#include "common/games/blindsearch/wire.h"

enum { TARGET_SQUARE = TARGET_OWN, TARGET_SHIP };

/* Each click on a ship goes one step further. */
enum sea_mode { SEA_CHOOSING, SEA_MOVING, SEA_FIRING, SEA_NOTING };

enum { ANY_SHIP = BS_SHIPS, NOTE_KINDS = 4 };

struct sea_fleet {
    bool shown;
    bool afloat[BS_SHIPS];
    struct bs_fleet ships; /* if shown */
};

struct sea {
    const struct scene *scene;
    int near; /* the seat whose fleet is drawn as one's own */
    struct sea_fleet fleets[SEATS];

    /* Each seat's newest move, all zero if it has made none, and whose came last. */
    struct bs_event last_moves[SEATS];
    int mover; /* NO_SEAT if this ply had no move */

    enum sea_mode mode;
    int ship, cursor, power;
    bool aims_at_itself; /* a hint chose the ship's own square, so Enter fires there */

    bool sonar_on_own; /* shows what the enemy can know */
    int sonar_ship;
    bool sonar_fresh;
    int percents[BS_SQUARES]; /* 0 and 100 only where that is certain */

    uint8_t notes[SEATS][BS_SQUARES];
};

/* Where the squares are on the canvas. The sizes leave out the lines between them. */
struct sea_layout {
    int x, y, width, height;
};

static inline struct rect sea_square_area(const struct sea_layout *layout, int square)
{
    struct square at = bs_square(square);

    return (struct rect){layout->x + 1 + at.column * (layout->width + 1),
                         layout->y + 1 + at.row * (layout->height + 1), layout->width,
                         layout->height};
}

/* The squares on which the selected ship can act now. */
bs_squares sea_targets(const struct sea *sea);

bool sea_sonar_is_on(const struct sea *sea);
void sea_refresh_sonar(struct sea *sea);

void sea_guide(void *board, struct guide *guide);
struct rect sea_draw(void *board, struct canvas *canvas, struct rect area);
void sea_draw_public(void *board, struct canvas *canvas, struct rect area);
void sea_draw_effect(const struct sea *sea, struct canvas *canvas, const struct sea_layout *layout);
