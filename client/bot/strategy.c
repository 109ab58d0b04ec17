#include "client/bot/strategy.h"

#define AS_DECLARATION(name) extern const struct strategy name##_strategy;
#define AS_ENTRY(name) &name##_strategy,

EACH_GAME(AS_DECLARATION)

const struct strategy *strategy_of(const struct game *game)
{
    static const struct strategy *const strategies[] = {EACH_GAME(AS_ENTRY)};

    return strategies[game_index(game)];
}

int strategy_think_ms(const struct strategy *strategy, const struct bot_options *options)
{
    return options->think_ms == BOT_UNSET ? strategy->think_ms(options) : options->think_ms;
}
