/* Disks with no locks or no permissions. The calls defined here replace the C library's. */
#include "tests/unit/unit.h"

#include "common/memory.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "server/store/store.h"

#include <errno.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int lock_error;
static mode_t disks_mode;

int flock(int fd, int operation)
{
    (void)fd, (void)operation;
    errno = lock_error;
    return -1;
}

int fchmod(int fd, mode_t mode)
{
    (void)fd, (void)mode;
    errno = EPERM;
    return -1;
}

/* As on FAT, a new file gets the disk's one mode. */
int mkostemp(char *template, int flags)
{
    int file = mkstemp(template);

    (void)flags;
    chmod(template, disks_mode);
    return file;
}

TEST(only_a_lock_that_is_held_is_blamed_on_another_server)
{
    char *folder = folder_make_temporary(NULL);
    struct why why;

    lock_error = ENOLCK;
    assert_null(store_open(folder, STORE_SERVE, &why));
    assert_contains(why.text, strerror(ENOLCK));
    assert_int_equal(why.kind, WHY_OTHER);
    lock_error = EWOULDBLOCK;
    assert_null(store_open(folder, STORE_SERVE, &why));
    assert_int_equal(why.kind, WHY_FOLDER_LOCKED);
    folder_remove(folder);
    free(folder);
}

TEST(without_permissions_only_an_exposed_secret_is_refused)
{
    char *folder = folder_make_temporary(NULL), *path = xformat("%s/keys", folder);
    struct why why;

    disks_mode = 0755;
    assert_false(file_write(path, "x", 1, FILE_PRIVATE, &why));
    assert_contains(why.text, "keys private: Operation not permitted");
    assert_false(file_exists(path));
    assert_true(file_write(path, "x", 1, FILE_SHARED, &why));
    disks_mode = 0700;
    assert_true(file_write(path, "x", 1, FILE_PRIVATE, &why));
    folder_remove(folder);
    free(path);
    free(folder);
}

RUN_TESTS(cmocka_unit_test(only_a_lock_that_is_held_is_blamed_on_another_server),
          cmocka_unit_test(without_permissions_only_an_exposed_secret_is_refused))
