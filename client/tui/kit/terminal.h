/* The terminal itself. Its source is the only one that calls ncurses. */
#pragma once

#include "client/tui/kit/ui.h"
#include "common/why.h"

struct event_base;

/* Are standard input and output a terminal whose cursor can be moved? If they are a terminal that
 * cannot be drawn on, this says so on standard error. */
bool terminal_usable(void);

/* Shows the screens and runs their event loop, until none is left or a signal ends it. The terminal
 * is restored on every way out, a crash included. */
bool terminal_run(struct ui *ui, struct event_base *base, struct why *why);
