/* An entrant that stays on a server as a recorded player, and takes up challenges. */
#pragma once

#include "client/bot/resident/sitting.h"

enum { RESIDENT_MATCHES_MAX = 32 };

/* Runs the loop until that is broken, or until it must give up. `most` is the number of matches at
 * which it declines. */
bool resident_run(struct event_base *base, const struct resident_options *options, int most,
                  struct why *why);

/* The same for one match and its rematches, as a guest. */
bool resident_visit(struct event_base *base, const struct resident_options *options,
                    const char *code, struct why *why);
