#include "common/os/stored.h"

#include "common/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* Follows the reason's keys through the text. 0 if none of them is there. */
static int line_of_fault(const char *text, const struct why *why)
{
    const char *fault = NULL;
    int line = 1;

    for (int i = 0; i < WHY_KEYS_MAX && *why->keys[i]; i++) {
        char quoted[sizeof *why->keys + 2];
        snprintf(quoted, sizeof quoted, "\"%s\"", why->keys[i]);
        const char *found = strstr(fault ? fault : text, quoted);
        fault = found ? found : fault;
    }
    for (; fault && text < fault; text++)
        line += *text == '\n';
    return fault ? line : 0;
}

static void locate_fault(const char *path, struct why *why)
{
    size_t length;
    char *text = file_read_text(path, STORED_SIZE_MAX, &length, NULL);
    int line = text && why ? line_of_fault(text, why) : 0;

    if (line)
        why_prefix(why, "line %d: ", line);
    why_prefix(why, "%s: ", path);
    free(text);
}

static bool check_version(const json_t *content, struct why *why)
{
    int version = 1;

    return field_int(content, "version", FIELD_OPTIONAL, 1, INT_MAX, &version, why) &&
           (version <= STORED_VERSION ||
            refuse_key(why, "version", "is %d, so a newer highwave wrote it", version));
}

json_t *stored_read_path(const char *path, bool (*check)(const json_t *, struct why *),
                         struct why *why)
{
    json_t *content = file_read_json(path, STORED_SIZE_MAX, why);

    if (!content || (check_version(content, why) && check(content, why)))
        return content;
    locate_fault(path, why);
    json_decref(content);
    return NULL;
}

json_t *stored_read(const struct stored_file *file, struct why *why)
{
    char *path = user_path(file->folder, file->name);
    json_t *content = file_exists(path) ? stored_read_path(path, file->check, why)
                                        : json_pack("{si}", "version", STORED_VERSION);

    free(path);
    return content;
}

static struct why lock_failure;

const char *stored_lock_warning(void)
{
    return *lock_failure.text ? lock_failure.text : NULL;
}

/* The folder is what is locked, since each change replaces the file. */
static int lock_folder(enum user_folder folder, struct why *why)
{
    char *path = user_path(folder, "");
    int lock = -1;

    if (folder_make(path, why) && (lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        why_set(why, "cannot open %s: %s", path, strerror(errno));
    /* On a file system with no locks, go on without one. */
    while (lock >= 0 && flock(lock, LOCK_EX) != 0) {
        if (errno == EINTR)
            continue;
        why_set(&lock_failure,
                "cannot lock %s: %s. Two clients at once may undo each other's changes there", path,
                strerror(errno));
        break;
    }
    free(path);
    return lock;
}

bool stored_begin(struct stored_change *change, const struct stored_file *file, struct why *why)
{
    *change = (struct stored_change){.file = file, .lock = lock_folder(file->folder, why)};
    if (change->lock < 0)
        return false;
    if (!(change->before = stored_read(file, why))) {
        close(change->lock);
        return false;
    }
    change->content = json_deep_copy(change->before);
    return true;
}

bool stored_commit(struct stored_change *change, struct why *why)
{
    char *path = user_path(change->file->folder, change->file->name);

    json_object_set_new(change->content, "version", json_integer(STORED_VERSION));
    bool ok = json_equal(change->content, change->before) ||
              file_write_json(path, change->content, change->file->mode, why);
    free(path);
    json_decref(change->content);
    json_decref(change->before);
    close(change->lock);
    return ok;
}

json_t *stored_object(json_t *parent, const char *key)
{
    if (!json_is_object(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

json_t *stored_array(json_t *parent, const char *key)
{
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    return json_object_get(parent, key);
}

bool stored_check_entries(const json_t *content, const char *key, const char *const *strings,
                          struct why *why)
{
    json_t *entries = NULL;
    const char *text;

    if (!field_array(content, key, FIELD_OPTIONAL, &entries, why))
        return false;
    for (size_t i = 0; i < json_array_size(entries); i++)
        for (const char *const *name = strings; *name; name++)
            if (!field_string(json_array_get(entries, i), *name, FIELD_REQUIRED, &text, why))
                return refuse_in_entry(why, key, i);
    return true;
}
