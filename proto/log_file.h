/* A match's log as a file. It is written as JSON Lines, and may be read back pretty-printed. */
#pragma once

#include "common/text.h"
#include "proto/transcript.h"

/* Above the longest match on the fullest grid. */
enum { LOG_FILE_MAX = 256 << 20 };

/* These fill a zeroed transcript, which the caller clears whether or not they succeed. It may lack
 * its `over`, but has at least ply 0. A reason names the line, and log_read()'s the file too. */
bool log_parse(const char *text, size_t length, struct transcript *log, struct why *why);
bool log_read(const char *path, struct transcript *log, struct why *why);

/* One line of a log. Characters that would upset a terminal or an editor are escaped. */
void log_write_message(const json_t *message, FILE *out);

/* The caller frees the text. */
char *log_text(const struct transcript *log, size_t *length);

/* "2027-01-09T201500Z-GAME-CODE.jsonl": names sort by date, and are safe whatever `start`
 * holds. */
struct phrase log_file_name(const json_t *start);

/* Plays a log again by the rules. The reason names the first line that is wrong. */
bool log_verify(const struct transcript *log, struct why *why);
