/* A board with its log beside it: what a match and a replay have in common. */
#pragma once

#include "client/app/client_match.h"
#include "client/tui/board.h"
#include "client/tui/kit/pager.h"

/* Do not move or copy it while it is open: the board keeps a pointer to its scene. */
struct board_view {
    struct scene scene;
    const struct board_type *type;
    void *board;      /* NULL while it is closed */
    struct aids aids; /* they outlast closing and opening */
    struct pager log;
    int you;          /* the seat that the log calls "you" */
    int plies_logged; /* how far the log goes */
    int notes_logged;
    struct speaker speaker;
};

struct viewpoint {
    const struct transcript *stream;
    int seat, you;
    bool reveals;
};

/* Fill in the scene's `ui`, and for a match `play`, `context` and `between_people`, first. */
void board_view_open(struct board_view *view, const struct transcript *stream);
void board_view_close(struct board_view *view);

/* For a name that has changed since it was opened. */
void board_view_read_names(struct board_view *view, const struct transcript *stream);

/* Does nothing if that is on show already. With `live`, a ply arrives with its animation and sound.
 * The notes, which may be NULL, go into the log between the moves. */
void board_view_show(struct board_view *view, struct viewpoint from, int ply, bool live,
                     const struct match_note *notes, int note_count);

/* Runs the newest ply's animation once more. */
void board_view_show_again(struct board_view *view);

/* Empties the log, so that the next board_view_show() writes it again. */
void board_view_forget_log(struct board_view *view);

void board_view_sound(struct board_view *view, enum sound sound);

/* The header, with the players and the count of moves. `extra` goes after that. */
void board_view_draw_header(const struct board_view *view, struct canvas *canvas,
                            const char *extra);

/* The toolbar, unless it is switched off, and the board. Gives the area left for the log. */
struct rect board_view_draw_board(struct board_view *view, struct canvas *canvas,
                                  const struct button *toolbar);
void board_view_draw_log(struct board_view *view, struct canvas *canvas, struct rect area,
                         bool focused);

/* At the stream's end, a card on how the match was lost, if there is something to say. */
void board_view_draw_loss(const struct board_view *view, struct canvas *canvas,
                          struct rect *sidebar);

/* The keys that work the same at any board: help, preferences, the toolbar, scrolling the log. */
bool board_view_input(struct board_view *view, struct input input);
