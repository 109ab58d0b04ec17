/* The built-in players, on a budget of work rather than of time. */
#include "client/bot/strategy.h"
#include "client/lib/internal.h"
#include "proto/message.h"

#include <stdlib.h>

enum { EFFORT_PER_MS = 1000 };

struct highwave_bot {
    const struct game *game;
    void *mind;
    int seat, think_ms;
};

static highwave_bot *make_bot(const char *name, int seat, const char *text, uint64_t seed,
                              struct why *why)
{
    static const char *const keys[] = {"level", "think_ms", "lookahead", "skill", NULL};
    const struct game *game = game_find(name, why);
    json_auto_t *given = game ? read_object(text, "options", why) : NULL;
    struct bot_options options;

    if (!given || !json_check_keys(given, keys, why) ||
        !bot_options_read(&options, game, given, why))
        return NULL;

    const struct strategy *strategy = strategy_of(game);
    highwave_bot *bot = xmalloc(sizeof *bot);
    *bot = (highwave_bot){game, strategy->mind_new(&options, seat, seed), seat,
                          strategy_think_ms(strategy, &options)};
    return bot;
}

highwave_bot *highwave_bot_new(const char *game, int seat, const char *options, uint64_t seed,
                               highwave_error *error)
{
    struct why why;

    GUARD(error, NULL);
    if (!is_given(game, error) || !is_seat(seat, error))
        return NULL;
    highwave_bot *bot = make_bot(game, seat, options, seed, &why);
    return bot ? bot : report(error, HIGHWAVE_BAD_ARGUMENT, why.text);
}

void highwave_bot_free(highwave_bot *bot)
{
    if (bot)
        strategy_of(bot->game)->mind_free(bot->mind);
    free(bot);
}

static char *choose(highwave_bot *bot, const struct transcript *told, highwave_error *error)
{
    struct budget budget = budget_of_effort((int64_t)bot->think_ms * EFFORT_PER_MS);
    int turn = message_seat_of(told->newest, "turn");
    struct decision decision;
    struct why why;

    if (told->game != bot->game)
        return report(error, HIGHWAVE_BAD_ARGUMENT, "the stream is of another game");
    if (told->over || turn == NO_SEAT)
        return report(error, HIGHWAVE_MATCH_OVER, "the match is already over");
    if (turn != bot->seat)
        return report(error, HIGHWAVE_BAD_ARGUMENT, "the other seat is to move");
    if (!strategy_of(bot->game)->decide(bot->mind, told, &budget, &decision, &why))
        return report(error, HIGHWAVE_BAD_ARGUMENT, why.text);
    return xstrdup(decision.action.text);
}

char *highwave_bot_choose(highwave_bot *bot, const highwave_stream *stream, highwave_error *error)
{
    GUARD(error, NULL);
    if (!is_given(bot, error) || !stream_has_begun(stream, error))
        return NULL;
    return choose(bot, &stream->transcript, error);
}
