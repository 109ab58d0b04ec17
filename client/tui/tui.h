/* The full-screen client, as the subcommands call it: check terminal_usable(), make a ui with
 * ui_new(), push the first screen (see screens.h and lan/lan.h), and call tui_run(). */
#pragma once

#include "client/tui/kit/terminal.h"
#include "client/tui/screens.h"

/* Takes over the terminal, runs the event loop until the last screen closes, restores the terminal,
 * frees the ui and returns the exit status. If the first screen could not be opened, pass the
 * reason as `failure`, which is then printed instead; otherwise pass NULL. */
int tui_run(struct ui *ui, const struct why *failure);
