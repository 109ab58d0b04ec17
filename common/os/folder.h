/* Where a user's files go. The caller frees each path that is returned. */
#pragma once

#include "common/why.h"

enum user_folder { USER_DATA, USER_CONFIG, USER_STATE };

/* "$XDG_DATA_HOME/highwave/NAME" and so on. Nothing is created. */
char *user_path(enum user_folder folder, const char *name);

/* Makes a folder and its missing parents, private to the user. */
bool folder_make(const char *path, struct why *why);

bool folder_exists(const char *path);

/* A new private folder under $TMPDIR, or NULL. */
char *folder_make_temporary(struct why *why);

/* Removes a folder and the files directly in it. */
void folder_remove(const char *path);
