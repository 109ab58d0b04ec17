#include "common/os/folder.h"

#include "common/memory.h"

#include <dirent.h>
#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *home(void)
{
    const char *path = getenv("HOME");

    if (path && *path)
        return path;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : ".";
}

char *user_path(enum user_folder folder, const char *name)
{
    static const char *const variables[] = {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"};
    static const char *const fallbacks[] = {".local/share", ".config", ".local/state"};
    const char *base = getenv(variables[folder]);

    if (base && *base == '/')
        return xformat("%s/highwave/%s", base, name);
    return xformat("%s/%s/highwave/%s", home(), fallbacks[folder], name);
}

bool folder_make(const char *path, struct why *why)
{
    char *partial = xformat("%s/", path);
    struct stat status;
    int error = ENOENT;

    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0700) != 0 && errno != EEXIST && error == ENOENT)
            error = errno;
        *slash = '/';
    }
    free(partial);
    if (stat(path, &status) != 0)
        return refuse(why, "cannot make the folder %s: %s", path, strerror(error));
    return S_ISDIR(status.st_mode) || refuse(why, "%s is not a folder", path);
}

bool folder_exists(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *folder_make_temporary(struct why *why)
{
    const char *base = getenv("TMPDIR");
    char *path = xformat("%s/highwave-XXXXXX", base && *base ? base : "/tmp");

    if (mkdtemp(path))
        return path;
    why_set(why, "cannot make the folder %s: %s", path, strerror(errno));
    free(path);
    return NULL;
}

void folder_remove(const char *path)
{
    DIR *folder = opendir(path);

    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}
