#include "client/app/laserwars/grid_file.h"

#include "common/games/laserwars/wire.h"

static bool check_entries(const json_t *grid, const char *list, const char *const *known,
                          struct why *why)
{
    const json_t *entry;
    size_t i;

    json_array_foreach (json_object_get(grid, list), i, entry)
        if (!json_check_keys(entry, known, why))
            return refuse_under(why, list);
    return true;
}

bool lw_check_grid_file(const json_t *grid, struct why *why)
{
    static const char *const keys[] = {"size",  "ships",   "mirrors",     "bombs", "blocks",
                                       "beams", "version", "description", NULL};
    struct lw_board board;

    return json_check_keys(grid, keys, why) &&
           check_entries(grid, "ships", (const char *[]){"at", "facing", "alive", NULL}, why) &&
           check_entries(grid, "mirrors", (const char *[]){"at", "tilt", "owner", NULL}, why) &&
           lw_board_read(grid, NULL, &board, why);
}
