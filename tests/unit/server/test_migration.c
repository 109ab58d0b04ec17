/* The migration of each older version's fixture, stopped at SQLite's first write, then at its
 * second, and so on: once by a kill, and once by a disk that is full from there on. */
#include "tests/unit/server/rig.h"

#include "common/memory.h"
#include "common/os/file.h"

#include <errno.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_REACHED = 10, KILLED, REFUSED, GOT_THROUGH };

static int writes_left;
static bool kills;

static ssize_t faulty_write(int file, const void *bytes, size_t length, off_t offset)
{
    if (writes_left-- > 0)
        return pwrite(file, bytes, length, offset);
    if (kills)
        _exit(KILLED);
    errno = ENOSPC;
    return -1;
}

static int open_with_fault(const char *folder, int writes)
{
    pid_t child = fork();
    int status = 0;

    if (child == 0) {
        sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
        vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)faulty_write);
        vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)faulty_write);
        writes_left = writes;
        struct store *store = store_open(folder, STORE_SERVE, NULL);
        int outcome = store ? GOT_THROUGH : REFUSED;
        store_close(store);
        _exit(writes_left >= 0 ? NOT_REACHED : outcome);
    }
    waitpid(child, &status, 0);
    assert_in_range(WEXITSTATUS(status), NOT_REACHED, GOT_THROUGH);
    return WEXITSTATUS(status);
}

static int add_row(void *rows, int count, char **values, char **names)
{
    for (int i = 0; i < count; i++)
        json_array_append_new(rows, json_pack("[s s?]", names[i], values[i]));
    return 0;
}

static json_t *run_sql(const char *folder, const char *name, const char *sql)
{
    char *path = xformat("%s/%s", folder, name);
    json_t *rows = json_array();
    sqlite3 *database;

    assert_int_equal(sqlite3_open_v2(path, &database, SQLITE_OPEN_READWRITE, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, add_row, rows, NULL), SQLITE_OK);
    sqlite3_close(database);
    free(path);
    return rows;
}

static json_t *dump(const char *folder, const char *name)
{
    json_auto_t *queries = run_sql(folder, name,
                                   "SELECT group_concat('SELECT * FROM ' || name, ';')"
                                   " FROM sqlite_master WHERE type = 'table'");
    char *sql = xformat("PRAGMA user_version; PRAGMA integrity_check; %s",
                        json_string_value(json_array_get(json_array_get(queries, 0), 1)));
    json_t *rows = run_sql(folder, name, sql);

    free(sql);
    return rows;
}

static bool holds(const char *folder, const char *name, const json_t *expected)
{
    json_auto_t *actual = dump(folder, name);
    return json_equal(actual, expected);
}

static struct rig *rig_with_fixture(int version)
{
    static char bytes[1 << 20];
    char *source = xformat("tests/fixtures/v%d/highwave.db", version);
    FILE *fixture = allocated(fopen(source, "rb"));
    size_t length = fread(bytes, 1, sizeof bytes, fixture);
    struct rig *rig = rig_new();
    char *path = xformat("%s/highwave.db", rig->folder);

    assert_true(file_write(path, bytes, length, FILE_PRIVATE, NULL));
    fclose(fixture);
    free(path);
    free(source);
    return rig;
}

static void migrate(const struct rig *rig)
{
    struct store *store = store_open(rig->folder, STORE_SERVE, NULL);

    assert_non_null(store);
    store_close(store);
}

static void assert_survives_each_fault(int version, int expected_outcome)
{
    struct rig *rig = rig_with_fixture(version);
    char *backup = xformat("highwave.db.v%d", version);
    json_auto_t *old = dump(rig->folder, "highwave.db");
    int outcome = 0, stops = 0;

    migrate(rig);
    json_auto_t *new = dump(rig->folder, "highwave.db");
    rig_free(rig);
    for (int writes = 0; outcome != NOT_REACHED; writes++) {
        rig = rig_with_fixture(version);
        char *draft = xformat("%s/%s.draft", rig->folder, backup);
        outcome = open_with_fault(rig->folder, writes);
        stops += outcome == expected_outcome;
        assert_true(holds(rig->folder, "highwave.db", old) ||
                    (outcome != REFUSED && holds(rig->folder, "highwave.db", new)));
        migrate(rig);
        assert_true(holds(rig->folder, "highwave.db", new));
        assert_true(holds(rig->folder, backup, old));
        assert_false(file_exists(draft));
        free(draft);
        rig_free(rig);
    }
    assert_true(stops > 20);
    free(backup);
}

TEST(a_kill_at_any_write_loses_nothing)
{
    kills = true;
    assert_survives_each_fault(1, KILLED);
    assert_survives_each_fault(2, KILLED);
}

TEST(a_full_disk_at_any_write_loses_nothing)
{
    kills = false;
    assert_survives_each_fault(1, REFUSED);
    assert_survives_each_fault(2, REFUSED);
}

TEST(a_bots_columns_become_json)
{
    struct rig *rig = rig_with_fixture(1);

    json_decref(run_sql(rig->folder, "highwave.db",
                        "UPDATE seats SET level = 'hard', think_ms = 50, lookahead = 0, skill = -1"
                        " WHERE match = 2 AND seat = 0"));
    migrate(rig);
    json_auto_t *rows = run_sql(rig->folder, "highwave.db",
                                "SELECT replace(bot_options, '\"', '') AS o FROM seats"
                                " WHERE bot_options NOT NULL ORDER BY match");
    assert_json(rows, "[['o','{level:hard,think_ms:50,lookahead:0}'],['o','{level:easy}']]");
    rig_free(rig);
}

RUN_TESTS(cmocka_unit_test(a_kill_at_any_write_loses_nothing),
          cmocka_unit_test(a_full_disk_at_any_write_loses_nothing),
          cmocka_unit_test(a_bots_columns_become_json))
