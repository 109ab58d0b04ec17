/* A home folder with no locks. The flock() here replaces the C library's. */
#include "tests/unit/client/rig.h"

#include "common/os/stored.h"

#include <errno.h>
#include <sys/file.h>

int flock(int fd, int operation)
{
    (void)fd, (void)operation;
    errno = ENOLCK;
    return -1;
}

TEST(a_change_is_saved_without_its_lock_and_the_cause_is_kept)
{
    struct rig *rig = rig_open();
    struct preferences loaded;

    assert_true(preferences_set_name(&rig->app.preferences, "mo", NULL));
    assert_true(preferences_load(&loaded, NULL));
    assert_string_equal(loaded.name, "mo");
    assert_non_null(stored_lock_warning());
    assert_contains(stored_lock_warning(), strerror(ENOLCK));
    rig_close(rig);
}

RUN_TESTS(cmocka_unit_test(a_change_is_saved_without_its_lock_and_the_cause_is_kept))
