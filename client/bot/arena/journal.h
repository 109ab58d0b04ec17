/* A run's folder: each match's files, and the journal from which the run can be continued.
 * docs/formats.md describes both. */
#pragma once

#include "client/bot/arena/progress.h"

/* The plan is lent for the journal's life. */
struct journal *journal_begin(const struct plan *plan, struct why *why);

/* Adds the finished rounds to `progress`, and removes the files of any that was cut short. It
 * refuses a plan that is not the run's. */
struct journal *journal_continue(const struct plan *plan, struct progress *progress,
                                 struct why *why);

/* A round that is not over may be saved only as the run stops. Continuing plays all of it again. */
bool journal_save(struct journal *journal, const struct round *round, struct why *why);

void journal_close(struct journal *journal); /* NULL is allowed */

/* The reading that journal_continue() does, with no files. `unfinished` is a list, which is left
 * with the stems of the files to remove. Gives the length of the whole lines, or 0 for a refusal.
 */
size_t journal_parse(const char *text, size_t length, const struct plan *plan,
                     struct progress *progress, json_t *unfinished, struct why *why);
