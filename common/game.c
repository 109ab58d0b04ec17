#include "common/game.h"

#include <strings.h>

const struct game *game_find(const char *name, struct why *why)
{
    for (int i = 0; games[i]; i++)
        if (strcasecmp(games[i]->name, name) == 0)
            return games[i];
    why_set(why, "there is no game '%.40s'; the games are", name);
    for (int i = 0; games[i]; i++)
        why_append(why, "%s %s", i ? "," : "", games[i]->name);
    return NULL;
}

int game_index(const struct game *game)
{
    int index = 0;

    while (games[index] && games[index] != game)
        index++;
    return index;
}

const struct game_level *game_level_find(const struct game *game, const char *name)
{
    for (const struct game_level *level = game->levels; level->name; level++)
        if (strcasecmp(level->name, name) == 0)
            return level;
    return NULL;
}

const char *const *game_level_names(const struct game *game, const char *names[LEVELS_MAX + 1])
{
    for (int i = 0; i <= LEVELS_MAX; i++)
        names[i] = game->levels[i].name;
    return names;
}

const char *game_level_after(const struct game *game, const char *name)
{
    const struct game_level *level = game_level_find(game, name);

    if (!level || level->rating == UNRATED)
        return NULL;
    do
        level++;
    while (level->name && level->rating == UNRATED);
    return level->name;
}
