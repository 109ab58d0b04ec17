/* The stack of screens. The top one gets the input, and the client ends when none is left. It knows
 * no terminal: terminal.c feeds it, and so can a test. */
#pragma once

#include "client/tui/kit/canvas.h"

struct app;
struct ui;

/* `self` is what was pushed. Only `draw` and `input` are required. */
struct screen_type {
    /* Draws the whole frame on a blank canvas of 80x24 or more. It is called after every input. */
    void (*draw)(void *self, struct canvas *canvas);
    void (*input)(void *self, struct input input);

    /* It is on top again, since what covered it has closed. */
    void (*uncovered)(void *self);

    /* What would be lost if the program ended now, as a question, or empty. Ctrl+C and Ctrl+E ask
     * it before they end the program. */
    struct phrase (*exit_question)(void *self);

    /* Called between events, never from inside ui_close(). */
    void (*release)(void *self);

    bool overlay; /* drawn over the screen below, which then takes no clicks */
};

struct ui *ui_new(struct app *app);
void ui_free(struct ui *ui);

/* What the screens share: the event loop, the preferences, the servers. */
struct app *ui_app(const struct ui *ui);

void ui_push(struct ui *ui, const struct screen_type *type, void *self);

/* Closes a screen and all above it. To replace a screen, close it and then push the next. */
void ui_close(struct ui *ui, const void *self);

/* Closes all above a screen, and leaves it open. */
void ui_uncover(struct ui *ui, const void *self);

/* Closes that screen alone. */
void ui_remove(struct ui *ui, const void *self);

bool ui_is_top(const struct ui *ui, const void *self);

/* The topmost open screen of that type, or NULL. */
void *ui_find(const struct ui *ui, const struct screen_type *type);

/* Ends the program, after asking each screen's exit_question(). */
void ui_ask_to_exit(struct ui *ui);

/* Call it when something other than input changes what a screen shows. */
void ui_redraw(struct ui *ui);

/* One key that does the same on every screen, except while text is being typed. */
void ui_set_shortcut(struct ui *ui, int key, void (*action)(struct ui *ui));

void ui_bell(struct ui *ui);

/* Lies above the footer of whatever screen is shown, and takes no keys from it. It goes with a
 * click, with the first key after a few seconds, or after a minute. NULL removes it. */
void ui_show_banner(struct ui *ui, const char *text);

/* For a screen's `draw`: any banner takes the bottom of this area instead, and so covers nothing.
 */
void ui_place_banner(struct ui *ui, struct canvas *canvas, struct rect *area);

/* A line to print once the terminal is restored, such as where a log went. The newest is kept. */
void ui_set_exit_message(struct ui *ui, const char *line);

/* Call it before closing a screen that has failed. If no other is beneath it, the program prints
 * the reason and exits with 1. */
void ui_fail(struct ui *ui, const void *self, const char *reason);

/* The rest is for the driver: terminal.c, or a test. */

void ui_on_change(struct ui *ui, void (*changed)(void *context), void *context);
void ui_input(struct ui *ui, struct input input);

/* Releases closed screens, and draws on a canvas just begun. False once no screen is left. */
bool ui_draw(struct ui *ui, struct canvas *canvas);

bool ui_take_bell(struct ui *ui);
const char *ui_exit_message(const struct ui *ui); /* or NULL */
const char *ui_failure(const struct ui *ui);      /* or NULL */
