#include "common/os/file.h"

#include "common/json.h"
#include "common/memory.h"
#include "common/os/folder.h"
#include "common/os/system.h"
#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DRAFTS_MAX = 8 };

struct bytes {
    char *data;
    size_t length;
};

/* Reads up to one byte past the limit, and always leaves room for a NUL. */
static bool read_some(int fd, size_t limit, bool one_line, struct bytes *bytes)
{
    for (size_t capacity = 0; bytes->length <= limit;) {
        if (bytes->length == capacity) {
            capacity = capacity ? 2 * capacity : 4096;
            capacity = capacity > limit ? limit + 1 : capacity;
            bytes->data = xrealloc(bytes->data, capacity + 1);
        }
        ssize_t got = read(fd, bytes->data + bytes->length, capacity - bytes->length);
        if (got <= 0)
            return got == 0;
        bytes->length += (size_t)got;
        if (one_line && memchr(bytes->data, '\n', bytes->length))
            break;
    }
    return true;
}

static bool too_large(const char *path, size_t limit, struct why *why)
{
    return refuse(why, "%s is too large: the limit is %zu %s", path,
                  limit >> (limit >= 1 << 20 ? 20 : 10), limit >= 1 << 20 ? "MiB" : "KiB");
}

static bool read_file(const char *path, size_t limit, bool one_line, struct bytes *bytes,
                      struct why *why)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    bool ok;

    if (fd >= 0 && !one_line && fstat(fd, &status) == 0 && (size_t)status.st_size > limit)
        ok = too_large(path, limit, why);
    else if (fd < 0 || !read_some(fd, limit, one_line, bytes))
        ok = refuse(why, "cannot read %s: %s", path, strerror(errno));
    else
        ok = one_line || bytes->length <= limit || too_large(path, limit, why);
    if (fd >= 0)
        close(fd);
    return ok;
}

/* Detects UTF-16, which Notepad and PowerShell write: by its byte-order mark, or by the NUL beside
 * a first ASCII character. */
static const char *utf16_kind(const struct bytes *bytes)
{
    const unsigned char *first = (const unsigned char *)bytes->data;

    if (bytes->length < 2)
        return NULL;
    if ((first[0] == 0xff && first[1] == 0xfe) || (first[0] && !first[1]))
        return "UTF-16LE";
    return (first[0] == 0xfe && first[1] == 0xff) || (!first[0] && first[1]) ? "UTF-16BE" : NULL;
}

/* Bytes that do not convert are left for the reader to refuse. */
static void convert_to_utf8(struct bytes *bytes, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);

    if ((intptr_t)converter == -1)
        return;
    size_t in_left = bytes->length & ~(size_t)1, out_left = 2 * bytes->length;
    char *converted = xmalloc(out_left + 1), *in = bytes->data, *out = converted;
    if (iconv(converter, &in, &in_left, &out, &out_left) == (size_t)-1) {
        free(converted);
    } else {
        free(bytes->data);
        *bytes = (struct bytes){converted, (size_t)(out - converted)};
    }
    iconv_close(converter);
}

static char *read_text(const char *path, size_t limit, bool one_line, size_t *length,
                       struct why *why)
{
    struct bytes bytes = {0};

    if (!read_file(path, limit, one_line, &bytes, why)) {
        free(bytes.data);
        return NULL;
    }
    if (utf16_kind(&bytes))
        convert_to_utf8(&bytes, utf16_kind(&bytes));
    size_t mark = text_bom_length(bytes.data, bytes.length);
    *length = bytes.length - mark;
    memmove(bytes.data, bytes.data + mark, *length);
    bytes.data[*length] = '\0';
    return bytes.data;
}

char *file_read_text(const char *path, size_t limit, size_t *length, struct why *why)
{
    return read_text(path, limit, false, length, why);
}

char *file_read_first_line(const char *path, size_t limit, struct why *why)
{
    size_t length;
    char *text = read_text(path, limit, true, &length, why);

    if (text)
        text[strcspn(text, "\r\n")] = '\0';
    return text;
}

json_t *file_read_json(const char *path, size_t limit, struct why *why)
{
    size_t length;
    char *text = file_read_text(path, limit, &length, why);

    if (!text)
        return NULL;
    json_t *value = json_read_object(text, length, why);
    if (!text[strspn(text, " \t\r\n")])
        why_set(why, "the file is empty");
    if (!value)
        why_prefix(why, "%s: ", path);
    free(text);
    return value;
}

/* A writer holds a lock on its draft. One that nobody holds was left by a program that was killed,
 * and is used again, so drafts do not pile up. */
static int open_draft(const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, FILE_PRIVATE);
    struct stat opened, named;

    if (fd < 0)
        return -1;
    /* Its last writer may have renamed it between our open() and our flock(). */
    if (flock(fd, LOCK_EX | LOCK_NB) == 0 && fstat(fd, &opened) == 0 && stat(path, &named) == 0 &&
        opened.st_ino == named.st_ino && opened.st_uid == geteuid())
        return fd;
    close(fd);
    return -1;
}

/* Where there are no locks, a draft gets a name that nobody else has. */
static int make_draft(struct file_draft *draft, const char *folder)
{
    for (int i = 0; i < DRAFTS_MAX; i++) {
        draft->own_path = xformat("%s/.highwave-draft-%d", folder, i);
        int fd = open_draft(draft->own_path);
        if (fd >= 0)
            return fd;
        free(draft->own_path);
    }
    draft->own_path = xformat("%s/.highwave-draft-XXXXXX", folder);
    return mkostemp(draft->own_path, O_CLOEXEC);
}

/* FAT and some network shares refuse any change of mode. That matters only for a secret that others
 * could then read. */
static bool set_mode(int fd, const char *path, mode_t mode, struct why *why)
{
    struct stat status;
    bool harmless = mode != FILE_PRIVATE ||
                    (fstat(fd, &status) == 0 && !(status.st_mode & (S_IRWXG | S_IRWXO)));

    return fchmod(fd, mode) == 0 || harmless ||
           refuse(why,
                  "cannot make %s private: %s. Its file system may have no permissions, as with "
                  "FAT; use another disk",
                  path, strerror(errno));
}

/* Writes through a symbolic link instead of replacing it, for those who link their settings. */
bool file_begin(struct file_draft *draft, const char *path, mode_t mode, struct why *why)
{
    char *target = realpath(path, NULL), *copy = xstrdup(target ? target : path);
    const char *folder = dirname(copy);

    *draft = (struct file_draft){.path = target ? target : xstrdup(path)};
    if (folder_make(folder, why)) {
        int fd = make_draft(draft, folder);
        if (fd < 0 || ftruncate(fd, 0) != 0 ||
            (set_mode(fd, path, mode, why) && !(draft->out = fdopen(fd, "w"))))
            why_set(why, "cannot write %s: %s", path, strerror(errno));
        if (fd >= 0 && !draft->out)
            close(fd);
    }
    free(copy);
    if (!draft->out)
        file_discard(draft);
    return draft->out != NULL;
}

void file_discard(struct file_draft *draft)
{
    if (draft->own_path)
        unlink(draft->own_path);
    if (draft->out)
        fclose(draft->out);
    free(draft->own_path);
    free(draft->path);
    *draft = (struct file_draft){0};
}

bool file_commit(struct file_draft *draft, struct why *why)
{
    bool ok = fflush(draft->out) == 0 && !ferror(draft->out) && system_sync(fileno(draft->out)) &&
              rename(draft->own_path, draft->path) == 0;

    if (ok) {
        free(draft->own_path);
        draft->own_path = NULL;
    } else {
        why_set(why, "cannot write %s: %s", draft->path, strerror(errno));
    }
    file_discard(draft);
    return ok;
}

/* A rename outlasts a power cut only once its folder is synced. Some file systems cannot. */
static void sync_folder_of(const char *path)
{
    char *target = realpath(path, NULL);
    int fd = target ? open(dirname(target), O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;

    if (fd >= 0) {
        system_sync(fd);
        close(fd);
    }
    free(target);
}

bool file_write(const char *path, const void *bytes, size_t length, mode_t mode, struct why *why)
{
    struct file_draft draft;

    if (!file_begin(&draft, path, mode, why))
        return false;
    fwrite(bytes, 1, length, draft.out);
    if (!file_commit(&draft, why))
        return false;
    if (mode == FILE_PRIVATE) /* a key or a token, of which there is no other copy */
        sync_folder_of(path);
    return true;
}

bool file_write_json(const char *path, const json_t *value, mode_t mode, struct why *why)
{
    size_t length = json_dumpb(value, NULL, 0, JSON_INDENT(2));
    char *text = xmalloc(length + 1);

    json_dumpb(value, text, length, JSON_INDENT(2));
    text[length] = '\n';
    bool ok = file_write(path, text, length + 1, mode, why);
    free(text);
    return ok;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;

    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
