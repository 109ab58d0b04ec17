/* Users' files. Each reason names the file. The caller frees what is returned. */
#pragma once

#include "common/why.h"

#include <jansson.h>
#include <stdio.h>
#include <sys/types.h>

enum { FILE_PRIVATE = 0600, FILE_SHARED = 0644 };

/* A text file as UTF-8 with no byte-order mark, however an editor saved it (UTF-16 too), and with a
 * NUL after it. One over `limit` bytes is refused. */
char *file_read_text(const char *path, size_t limit, size_t *length, struct why *why);

/* Without its line ending. Stops reading there, so a pipe may stay open. */
char *file_read_first_line(const char *path, size_t limit, struct why *why);

/* A file that holds one JSON object. */
json_t *file_read_json(const char *path, size_t limit, struct why *why);

/* Atomic: after a crash the file is either as it was or complete. Makes the folder if needed. */
bool file_write(const char *path, const void *bytes, size_t length, mode_t mode, struct why *why);
bool file_write_json(const char *path, const json_t *value, mode_t mode, struct why *why);

/* The same in pieces: after true, write to `out`, and then commit or discard. The commit notices
 * any write that failed. */
struct file_draft {
    FILE *out;
    char *path, *own_path;
};

bool file_begin(struct file_draft *draft, const char *path, mode_t mode, struct why *why);
bool file_commit(struct file_draft *draft, struct why *why);
void file_discard(struct file_draft *draft);

bool file_exists(const char *path);

/* Do both paths lead to one file? */
bool file_is_same(const char *a, const char *b);
