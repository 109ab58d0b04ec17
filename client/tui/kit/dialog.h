/* Small boxes over a screen. Each copies its texts and closes itself; Esc cancels without a call.
 * Closing the screen beneath closes them too, so `context` may be that screen. A callback may push
 * or close screens. */
#pragma once

#include "client/tui/kit/ui.h"
#include "common/why.h"

#include <jansson.h>

void dialog_notice(struct ui *ui, const char *title, const char *text);

/* Only `y` confirms. */
void dialog_confirm(struct ui *ui, const char *title, const char *question,
                    void (*confirmed)(void *context), void *context);

/* The same, but with an empty cost there is nothing to ask, and `confirmed` is called at once. */
void dialog_confirm_cost(struct ui *ui, const char *title, struct phrase cost,
                         void (*confirmed)(void *context), void *context);

struct prompt {
    const char *title, *question;
    const char *initial; /* may be NULL */
    int max_points;      /* 0 for a long line */
    bool secret;

    /* False shows the reason and asks again. */
    bool (*accept)(void *context, const char *text, struct why *why);
    void *context;

    bool numeric; /* has digits to click on */
};

void dialog_prompt(struct ui *ui, const struct prompt *prompt);

/* Takes ownership of `items`, an array of strings. Text after a tab is shown faint, at the right.
 */
void dialog_choose(struct ui *ui, const char *title, json_t *items, int selected,
                   void (*chosen)(void *context, int index), void *context);

/* Shows a line until the caller removes it with ui_remove() and the result, or Esc does. Either way
 * `closed` is then called. */
void *dialog_wait(struct ui *ui, const char *text, void (*closed)(void *context), void *context);
