/* The logs of the matches that were played, watched or hosted here. log_read() reads one. */
#pragma once

#include "proto/transcript.h"

#include <sys/types.h>

/* Gives the path, which the caller frees, or NULL. */
char *logs_save(const struct transcript *log, struct why *why);

/* Has the server write the logs of the matches hosted in a data folder (NULL for the usual one)
 * that are not here yet. That can take seconds, so it runs as a child. */
struct log_export {
    pid_t child; /* 0 if nothing was ever hosted */
    int done;    /* becomes readable when it has finished */
};

struct log_export logs_export_begin(const char *data);

/* Without `wait` it is stopped, and a later export writes the rest. */
void logs_export_end(struct log_export *export, bool wait);

/* Those in a folder, by name; or for NULL the user's own, newest first. The caller owns the array.
 * An entry has `path`, the fields of the log's `start` (`started`, `game`, `match`, `players`,
 * `settings`) and those of its `over` (`winner`, `reason`); words.h puts them into words. */
json_t *logs_list(const char *given);
