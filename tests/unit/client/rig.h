/* Screens with no terminal: a test presses keys, clicks on text, and reads the frame. */
#pragma once

#include "tests/unit/unit.h"

#include "client/tui/board_view.h"

struct rig {
    struct app app;
    struct ui *ui;
    struct canvas canvas;
    int width, height;
    char *folder; /* the user's files go here */
    char *text;   /* of the frame last read */

    /* For rig_play(): a match with no server, with both seats played here. */
    struct referee *referee;
    struct transcript log;
    struct board_view view;
    struct action played; /* the last action that the board made */
};

/* A new user at 80x24, in a UTF-8 locale, with sound and animation off. */
struct rig *rig_open(void);
void rig_close(struct rig *rig);

/* Shows a game's board. The `given` settings and `setup` are for json_of(); a NULL setup is rolled.
 */
void rig_play(struct rig *rig, const char *name, const char *given, const char *setup);
void rig_act(struct rig *rig, const char *action);

/* Draws a frame, and lends its rows as one text. */
const char *rig_screen(struct rig *rig);

void rig_press(struct rig *rig, int key);
void rig_type(struct rig *rig, const char *text);
void rig_click_at(struct rig *rig, int x, int y);
void rig_click(struct rig *rig, const char *text);
void rig_click_region(struct rig *rig, int target, int value);

/* Lends the text of a canvas until the next call with the same `keep`, which the caller frees. */
const char *canvas_as_text(const struct canvas *canvas, char **keep);

#define assert_shown(rig, part) assert_contains(rig_screen(rig), part)
#define assert_hidden(rig, part) assert_null(strstr(rig_screen(rig), part))
