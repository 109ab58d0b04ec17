#include "common/os/shell.h"

#include "common/memory.h"
#include "common/os/file.h"
#include "common/os/process.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool path_finds(const char *name, const char *file)
{
    bool found = false, same = false;

    for (const char *rest = getenv("PATH"); rest && *rest && !found;) {
        size_t length = strcspn(rest, ":");
        char *candidate = xformat("%.*s/%s", (int)length, rest, name);
        found = access(candidate, X_OK) == 0;
        same = found && file_is_same(candidate, file);
        free(candidate);
        rest += length + (rest[length] == ':');
    }
    return same;
}

/* The path from the working folder, if it lies in a folder below that. */
static const char *shorten(const char *path)
{
    char here[PATH_MAX];

    if (!getcwd(here, sizeof here))
        return path;
    size_t length = strlen(here);
    bool below = strncmp(path, here, length) == 0 && path[length] == '/';
    return below && strchr(path + length + 1, '/') ? path + length + 1 : path;
}

char *shell_command(const char *name)
{
    char *path = process_sibling(name);
    char *command = shell_quote(path_finds(name, path) ? name : shorten(path));

    free(path);
    return command;
}

char *shell_quote(const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_-+./:=@,";

    if (*word && !word[strspn(word, plain)])
        return xstrdup(word);
    char *quoted = xmalloc(4 * strlen(word) + 3), *end = stpcpy(quoted, "'");
    for (; *word; word++)
        end = stpcpy(end, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    stpcpy(end, "'");
    return quoted;
}
