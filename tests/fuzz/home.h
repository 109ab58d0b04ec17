/* A throwaway home, for the targets that read or write a user's files. Each input gets its own. */
#pragma once

#include "common/memory.h"
#include "common/os/folder.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

/* For home_remove(). */
static inline char *home_make(void)
{
    char *home = allocated(folder_make_temporary(NULL));

    setenv("XDG_DATA_HOME", home, true);
    setenv("XDG_CONFIG_HOME", home, true);
    setenv("XDG_STATE_HOME", home, true);
    return home;
}

static inline void home_remove(char *home)
{
    nftw(home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(home);
}
