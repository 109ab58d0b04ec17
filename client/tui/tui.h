/* The full-screen client, as the subcommands call it. Ask tui_available() first. Each of the others
 * takes over the terminal, runs the app's event loop until the last screen closes, restores the
 * terminal, prints any failure, and gives the exit status. The app stays the caller's to close. */
#pragma once

#include "client/app/client_match.h"

struct ui;

/* False if there is no terminal that can be drawn on: use plain text then. It prints nothing. */
bool tui_available(void);

int tui_menu(struct app *app);

/* Takes over the match, and closes it. */
int tui_match(struct app *app, struct client_match *match);

/* A NULL path gives the list of saved logs. */
int tui_replay(struct app *app, const char *path);

/* A saved grid's name or a grid's file. NULL lets the user choose. */
int tui_editor(struct app *app, const char *name);

/* Any other first screen: `open` pushes it (see kit/ui.h), before the terminal is taken over. */
typedef bool screen_opener(struct ui *ui, void *context, struct why *why);
int tui_run(struct app *app, screen_opener *open, void *context);
