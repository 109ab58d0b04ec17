/* Only the table, so that a test can link a program with another one. */
#include "common/game.h"

#define DECLARE(name) extern const struct game name##_game;
#define ENTRY(name) &name##_game,

EACH_GAME(DECLARE)

const struct game *const games[] = {EACH_GAME(ENTRY) NULL};
