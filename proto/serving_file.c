#include "proto/serving_file.h"

#include "common/json.h"
#include "common/memory.h"
#include "common/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { SERVING_FILE_MAX = 4096 };

static char *path_in(const char *folder)
{
    return xformat("%s/serving.json", folder);
}

bool serving_file_write(const char *folder, const struct serving *serving, struct why *why)
{
    json_auto_t *object = json_pack("{ss ss ss*}", "fingerprint", serving->listen.fingerprint.text,
                                    "listen", address_text(&serving->listen).text, "http",
                                    *serving->http.host ? address_text(&serving->http).text : NULL);
    char *path = path_in(folder);

    unlink(path);
    bool ok = file_write_json(path, object, FILE_PRIVATE, why);
    free(path);
    return ok;
}

void serving_file_remove(const char *folder)
{
    char *path = path_in(folder);

    unlink(path);
    free(path);
}

static bool check_locked(const char *folder, struct why *why)
{
    char *path = xformat("%s/lock", folder);
    int lock = open(path, O_RDONLY | O_CLOEXEC), error = errno;

    free(path);
    if (lock < 0 && error != ENOENT)
        return refuse(why, "cannot read %s: %s", folder, strerror(error));

    bool locked = lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0;
    if (lock >= 0)
        close(lock);
    return locked || refuse(why, "no server is running on %s", folder);
}

bool serving_file_read(const char *folder, struct serving *serving, struct why *why)
{
    if (!check_locked(folder, why))
        return false;

    char *path = path_in(folder);
    json_auto_t *object = file_read_json(path, SERVING_FILE_MAX, why);
    const char *http = json_text(object, "http");

    free(path);
    *serving = (struct serving){0};
    return object && address_parse(json_text(object, "listen"), GAME_PORT, &serving->listen, why) &&
           fingerprint_parse(json_text(object, "fingerprint"), &serving->listen.fingerprint, why) &&
           (!*http || address_parse(http, WEB_PORT, &serving->http, why));
}

void serving_file_update_fingerprint(const char *folder, struct fingerprint *fingerprint)
{
    struct serving serving;

    if (serving_file_read(folder, &serving, NULL))
        *fingerprint = serving.listen.fingerprint;
}
