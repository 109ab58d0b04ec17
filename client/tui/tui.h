/* The full-screen client, as the subcommands call it. Ask tui_available() first. Each of the others
 * takes over the terminal, runs its own event loop until the last screen closes, restores the
 * terminal, prints any failure, and gives the exit status. */
#pragma once

#include "common/why.h"

struct event_base;
struct table;
struct ui;

/* False if there is no terminal that can be drawn on: use plain text then. It prints nothing. */
bool tui_available(void);

int tui_menu(void);

/* One match. The table is opened on the client's event loop, and is then the client's to close. */
typedef struct table *table_opener(struct event_base *base, void *context, struct why *why);
int tui_match(table_opener *open, void *context);

/* A NULL path gives the list of saved logs. */
int tui_replay(const char *path);

/* A saved grid's name or a grid's file. NULL lets the user choose. */
int tui_editor(const char *name);

/* Any other first screen: `open` pushes it (see kit/ui.h), before the terminal is taken over. */
typedef bool screen_opener(struct ui *ui, void *context, struct why *why);
int tui_run(screen_opener *open, void *context);
