/* What the user's JSON files share: a version, a check, and changes that are atomic and take turns
 * between programs. A change keeps the keys that it does not know. */
#pragma once

#include "common/json.h"
#include "common/os/file.h"
#include "common/os/folder.h"

enum { STORED_VERSION = 1, STORED_SIZE_MAX = 4 << 20 };

struct stored_file {
    enum user_folder folder;
    const char *name;
    mode_t mode;
    bool (*check)(const json_t *content, struct why *why);
};

/* Reads a file of any of these formats. One with no "version" is of the first. If the check's
 * reason has keys (see refuse_key()), the line that they lead to is put before it. */
json_t *stored_read_path(const char *path, bool (*check)(const json_t *, struct why *),
                         struct why *why);

/* The caller owns the content. A missing file reads as an empty one. */
json_t *stored_read(const struct stored_file *file, struct why *why);

struct stored_change {
    const struct stored_file *file;
    json_t *content, *before;
    int lock;
};

/* After true, change `content` and call stored_commit(), which writes only if there is need. */
bool stored_begin(struct stored_change *change, const struct stored_file *file, struct why *why);
bool stored_commit(struct stored_change *change, struct why *why);

/* The object or the array under a key, which is made if it is not there. Lent. */
json_t *stored_object(json_t *parent, const char *key);
json_t *stored_array(json_t *parent, const char *key);

/* Is `key` absent, or a list of objects that each have these strings? The list ends with NULL. */
bool stored_check_entries(const json_t *content, const char *key, const char *const *strings,
                          struct why *why);

/* NULL unless a change had to be made without its lock. The program prints it when it ends. */
const char *stored_lock_warning(void);
