/* Saved grids: the user's own, and the samples that are built in. A user's grid hides a sample of
 * the same name. Wherever a name is taken, so is the path of a file, which is anything with a slash
 * or ending in ".json". Returned JSON and text are the caller's. */
#pragma once

#include "common/game.h"

/* [{"name":"maze","sample":true}, ...], by name. */
json_t *grids_list(void);

/* Well formed, though perhaps not playable. A reason names the file, and the line or square. */
json_t *grid_load(const struct game *game, const char *name, struct why *why);

/* Is there one to load, be it a sample? */
bool grid_exists(const char *name);

/* The file that grid_save() would write, or NULL for a name that will not do. */
char *grid_path(const char *name, struct why *why);

/* Atomic. It replaces a grid without asking, but never a file that cannot be read as one. */
bool grid_save(const struct game *game, const char *name, const json_t *grid, struct why *why);
