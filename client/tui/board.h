/* What the full screen needs of a game: a board that draws a position and turns input into actions.
 * client/tui/NAME defines NAME_board. A board knows no rule: what is legal comes from `legal`. */
#pragma once

#include "client/tui/kit/bars.h"
#include "client/tui/kit/ui.h"
#include "client/tui/sound.h"
#include "proto/message.h"
#include "proto/transcript.h"

/* The aids that are switched on. The screen sets them, and the board's keys change them. */
struct aids {
    bool paths, threats;
    bool sonar;  /* only between people; against the computer the preference decides */
    bool warned; /* the board has shown a threat; the screen clears this once it has seen it */
};

/* The position on show. It belongs to the match or the replay, and outlives the board. */
struct scene {
    struct ui *ui;
    const struct transcript *stream;
    int ply;
    json_t *state; /* of that ply */
    char names[SEATS][2 * NAME_SIZE];
    int seat;            /* whose side is shown; NO_SEAT for an onlooker */
    bool reveals;        /* show all that the state holds, and not only what `seat` knew */
    bool plays;          /* `seat` is played here, and the match is not over */
    bool between_people; /* no computer plays, so the sonar follows `aids` */
    struct aids *aids;
    struct action advice;    /* to draw for the seat to move, where nobody plays; or empty */
    json_t *legal;           /* NULL unless a move can be made now */
    int64_t animation_start; /* by clock_ms(), or 0 for no animation */

    void (*play)(void *context, const char *action);
    void *context;
};

enum { GUIDE_KEYS_MAX = 12, ANIMATION_MS = 640, SIDEBAR_WIDTH_MIN = 29 };

/* What the player can do now. */
struct guide {
    char message[640];
    unsigned style;
    const char *tip; /* more of an explanation, for a first match */
    int key_count;
    struct button keys[GUIDE_KEYS_MAX + 1];
};

/* A line of the help screen. A list ends with a NULL `keys`. */
struct key_help {
    const char *keys, *meaning;
};

struct board_type {
    const char *summary; /* a few words for the menu */
    const char *credit;  /* names the original game */
    const struct key_help *keys;
    bool has_looks;

    /* The board is released with free(). */
    void *(*open)(const struct scene *scene);

    /* Called when the scene's ply or seat has changed. Returns the sound of that ply. */
    enum sound (*update)(void *board);

    /* Draws itself and its tools, and gives the part of the area that is left for the log. */
    struct rect (*draw)(void *board, struct canvas *canvas, struct rect area);

    /* For a game with secrets: draws what both seats know, in the whole area, for the big screen.
     */
    void (*draw_public)(void *board, struct canvas *canvas, struct rect area);

    /* False for input that means nothing to it. */
    bool (*input)(void *board, struct input input);

    /* Called only while there is a move to make. */
    void (*guide)(void *board, struct guide *guide);

    /* Sets the cursor and the tool so that Enter would play this action. */
    void (*suggest)(void *board, const char *action);

    /* Optional: opens the grid editor on that grid, or for NULL on a list of grids. */
    bool (*edit)(struct ui *ui, const char *name, struct why *why);
};

const struct board_type *board_type(const struct game *game);

/* The first game that has an editor, or NULL. */
const struct game *board_game_with_editor(void);

/* A seat's name for a narrow column. If cutting would make the two alike, it ends in 1st or 2nd. */
void scene_draw_name(const struct scene *scene, struct canvas *canvas, struct rect row,
                     unsigned style, int seat);

bool scene_allows(const struct scene *scene, const char *action);

/* Plays the action if it is legal now. */
bool scene_play(const struct scene *scene, const char *action);

/* Which of an animation's frames to draw, or -1 once it is over. Asks for the next one. */
int scene_frame(const struct scene *scene, struct canvas *canvas, int frames);

/* The arrow keys, as a step. False for any other key. */
bool arrow_step(int key, int *columns, int *rows);

__attribute__((format(printf, 3, 4))) void guide_say(struct guide *guide, unsigned style,
                                                     const char *format, ...);
void guide_key(struct guide *guide, int key, const char *label);
