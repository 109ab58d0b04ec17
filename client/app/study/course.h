/* Each game's lessons, which are built into the program. */
#pragma once

#include "client/app/files/preferences.h"

/* Its exercises in order, lent for good. NULL if it has none. */
const json_t *course_lessons(const struct game *game);

bool course_is_done(const struct preferences *preferences, const struct game *game, int lesson);
int course_count_done(const struct preferences *preferences, const struct game *game);
