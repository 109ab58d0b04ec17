#include "common/game.h"

#include <strings.h>

#define DECLARE(name) extern const struct game name##_game;
#define ENTRY(name) &name##_game,

EACH_GAME(DECLARE)

const struct game *const games[] = {EACH_GAME(ENTRY) NULL};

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
