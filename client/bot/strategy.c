#include "client/bot/strategy.h"

#define AS_DECLARATION(name) extern const struct strategy name##_strategy;
#define AS_ENTRY(name) &name##_strategy,

EACH_GAME(AS_DECLARATION)

const struct strategy *strategy_of(const struct game *game)
{
    static const struct strategy *const strategies[] = {EACH_GAME(AS_ENTRY)};

    return strategies[game_index(game)];
}
