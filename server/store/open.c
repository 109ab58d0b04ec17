/* Opening, locking, copying and closing the data folder. */
#include "common/memory.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/os/system.h"
#include "server/store/sql.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* A server whose parent has just died needs a moment to exit and release the lock. */
enum { LOCK_TRIES = 10, LOCK_PAUSE_US = 5000, READER_WAIT_MS = 2000 };

enum { SQLITE_PATH_MAX = 504 }; /* its own limit, less room for "-journal" */

/* WAL would let a second server write too, so a file of its own is locked. */
static bool lock_folder(struct store *store, const char *folder, struct why *why)
{
    char *path = xformat("%s/lock", folder);

    store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, FILE_PRIVATE);
    free(path);
    if (store->lock < 0)
        return refuse(why, "cannot write in %s: %s", folder, strerror(errno));
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        if (flock(store->lock, LOCK_EX | LOCK_NB) == 0)
            return true;
        if (errno != EWOULDBLOCK && errno != EINTR)
            return refuse(
                why,
                "cannot lock %s/lock: %s. Its file system may have no locks, as "
                "with some NFS mounts; use a folder on a local disk, with --data or XDG_DATA_HOME",
                folder, strerror(errno));
        usleep(LOCK_PAUSE_US);
    }
    why_set(why, "%s is in use by another highwave-server; stop it, or give another --data",
            folder);
    why_set_kind(why, WHY_FOLDER_LOCKED);
    return false;
}

/* The database holds tokens, and SQLite would create it world-readable. The WAL copies its mode. */
static void create_private(const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_PRIVATE);

    if (file >= 0)
        close(file);
}

static bool read_server_id(struct store *store, struct why *why)
{
    sqlite3_stmt *query = sql_query(store, "SELECT id FROM server", "");
    bool found = sql_row(query);

    if (found)
        sql_copy(query, 0, store->server_id.text);
    return sql_lookup(store, query, found) == LOOKUP_FOUND || refuse(why, "is damaged");
}

static bool connect_to(struct store *store, const char *path, enum store_mode mode, struct why *why)
{
    char *log_path = xformat("%s-wal", path);
    bool had_log = file_exists(log_path);

    free(log_path);
    if (sqlite3_open_v2(path, &store->database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL))
        return refuse(why, "cannot be opened (%s)",
                      strerror(strlen(path) > SQLITE_PATH_MAX
                                   ? ENAMETOOLONG
                                   : sqlite3_system_errno(store->database)));
    sqlite3_busy_timeout(store->database, READER_WAIT_MS);

    /* Closing would checkpoint the WAL, which must not change a file that we refuse or read. */
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log, NULL);
    if (!schema_prepare(store, mode, why) || !read_server_id(store, why))
        return false;
    if (mode == STORE_SERVE) {
        sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false, NULL);
        sqlite3_busy_timeout(store->database, 0);
    }
    return true;
}

struct store *store_open(const char *folder, enum store_mode mode, struct why *why)
{
    struct store *store = xcalloc(1, sizeof *store);
    char *path = xformat("%s/highwave.db", folder);

    store->lock = -1;
    bool ok = mode != STORE_SERVE || (folder_make(folder, why) && lock_folder(store, folder, why));
    if (ok && mode == STORE_SERVE)
        create_private(path);
    if (ok && !connect_to(store, path, mode, why)) {
        why_append(why, "; it was left as it is");
        ok = refuse_in(why, "the database %s ", path);
    }
    free(path);
    if (ok)
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    sql_disconnect(store);
    if (store->lock >= 0)
        close(store->lock);
    free(store);
}

const char *store_server_id(const struct store *store)
{
    return store->server_id.text;
}

/* Fills the empty file `draft`, which is open as `file`, and renames it. Takes over both. */
static bool back_up_through(struct store *store, char *draft, int file, const char *path,
                            struct why *why)
{
    bool copied = file >= 0 && sql_run(store, "VACUUM INTO ?", "s", draft);
    bool ok = copied && system_sync(file) && rename(draft, path) == 0;

    if (!ok)
        why_set(why, "cannot write %s: %s", path,
                file >= 0 && !copied ? store_error(store) : strerror(errno));
    if (file >= 0)
        close(file);
    if (file >= 0 && !ok)
        unlink(draft);
    free(draft);
    return ok;
}

bool store_backup(struct store *store, const char *path, struct why *why)
{
    if (file_is_same(sqlite3_db_filename(store->database, "main"), path))
        return refuse(why, "%s is the database itself", path);

    char *draft = xformat("%s.XXXXXX", path);
    return back_up_through(store, draft, mkostemp(draft, O_CLOEXEC), path, why);
}

bool store_backup_locked(struct store *store, const char *path, struct why *why)
{
    char *draft = xformat("%s.draft", path);
    int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, FILE_PRIVATE);
    bool ok = back_up_through(store, draft, file, path, why);
    char *copy = xstrdup(path);
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    /* So that after a power cut, what follows is never on the disk without its backup. */
    if (folder >= 0) {
        system_sync(folder);
        close(folder);
    }
    free(copy);
    return ok;
}
