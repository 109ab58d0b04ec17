/* The logs of the matches that were played, watched or hosted here. log_read() reads one. */
#pragma once

#include "proto/transcript.h"

/* Gives the path, which the caller frees, or NULL. */
char *logs_save(const struct transcript *log, struct why *why);

/* Has the server write the logs of the matches hosted in a data folder (NULL for the usual one)
 * that are not here yet. It waits for that. */
void logs_collect_hosted(const char *data);

/* Newest first, hosted ones included, in an array that the caller owns. An entry has `path`, the
 * fields of the log's `start` (`started`, `game`, `match`, `players`, `settings`) and those of its
 * `over` (`winner`, `reason`); words.h puts them into words. */
json_t *logs_list(void);
