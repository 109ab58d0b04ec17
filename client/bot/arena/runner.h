/* The running of a plan's matches, several at once, on a server of its own. */
#pragma once

#include "client/bot/arena/journal.h"

enum { JOBS_MAX = 64 };

/* Plays the rounds that `progress` lacks, and shows how far it is and any forfeits on standard
 * error. After false, which an interrupt gives too, `progress` holds the rounds that were saved. */
bool runner_run(const struct plan *plan, struct journal *journal, struct progress *progress,
                struct why *why);
