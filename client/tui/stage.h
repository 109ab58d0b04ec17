/* A board with its log beside it: what a match and a replay have in common. */
#pragma once

#include "client/app/table.h"
#include "client/tui/board.h"
#include "client/tui/kit/pager.h"

/* It must stay where it is while it is open, since the board points into it. */
struct stage {
    struct scene scene;
    const struct board_type *type;
    void *board; /* NULL while it is closed */
    struct pager log;
    int you;        /* the seat that the log speaks to */
    int plies_told; /* how far the log goes */
    int notes_told;
    struct speaker speaker;
};

struct viewpoint {
    const struct transcript *stream;
    int seat, you;
    bool reveals;
};

/* Fill in the scene's `ui`, and for a match `play`, `context` and `between_people`, first. */
void stage_open(struct stage *stage, const struct transcript *stream);
void stage_close(struct stage *stage);

/* Does nothing if that is on show already. With `live`, a ply arrives with its animation and sound.
 * The notes, which may be NULL, go into the log between the moves. */
void stage_show(struct stage *stage, struct viewpoint from, int ply, bool live,
                const struct table_note *notes, int note_count);

/* Runs the newest ply's animation once more. */
void stage_show_again(struct stage *stage);

/* Has the log written afresh by the next stage_show(). */
void stage_forget_log(struct stage *stage);

void stage_sound(struct stage *stage, enum sound sound);

/* The header, with the players and the count of moves. `extra` goes after that. */
void stage_draw_header(const struct stage *stage, struct canvas *canvas, const char *extra);

/* The toolbar, unless it is switched off, and the board. Gives the area left for the log. */
struct rect stage_draw_board(struct stage *stage, struct canvas *canvas,
                             const struct button *toolbar);
void stage_draw_log(struct stage *stage, struct canvas *canvas, struct rect area, bool focused);

/* The keys that work the same at any board: help, preferences, the toolbar, scrolling the log. */
bool stage_input(struct stage *stage, struct input input);
