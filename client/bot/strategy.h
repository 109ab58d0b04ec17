/* The one interface behind which a game's computer player sits. It is given one seat's stream and
 * nothing else, so it cannot cheat. Each game's folder here defines name_strategy. */
#pragma once

#include "client/bot/budget.h"
#include "common/bot_options.h"
#include "common/text.h"
#include "proto/transcript.h"

enum { PUZZLE_MOVES_MAX = 3 };

struct decision {
    struct action action; /* empty if it is not this seat's turn */
    double chance;        /* the seat's expected score, from 0 to 1; a draw counts half */
};

/* Short phrases for a player. */
struct remarks {
    struct phrase reason;  /* for the best move */
    struct phrase mistake; /* of the move played; empty if there is nothing to say */
};

struct strategy {
    /* The time for a move of this level, where options->think_ms is not set. */
    int (*think_ms)(const struct bot_options *options);

    /* A mind plays one seat of one match. Its level is one of the game's, `random` included. The
     * same seed, streams and counted budgets give the same decisions. */
    void *(*mind_new)(const struct bot_options *options, int seat, uint64_t seed);
    void (*mind_free)(void *mind);

    /* Judges the newest state, in which either seat is to move. Each call's stream continues the
     * last one's, by any number of states. It may lack `legal`, and it is not trusted: false means
     * that it makes no sense. However small the budget, the action is a legal one. */
    bool (*decide)(void *mind, const struct transcript *stream, struct budget *budget,
                   struct decision *decision, struct why *why);

    /* Does this event say that something was hit or destroyed? */
    bool (*is_damage)(const json_t *event);

    /* Speaks to the seat to move, of a stream that decide() has accepted. Both actions are legal,
     * except that `played` may be empty. */
    struct remarks (*explain)(const struct transcript *stream, const char *best,
                              const char *played);

    /* A line of `highwave-bot puzzles`, which the caller owns. It depends on the dice alone. */
    json_t *(*puzzle)(int moves, struct rng *rng);
};

const struct strategy *strategy_of(const struct game *game);

/* The time that was asked for, or else the level's. */
int strategy_think_ms(const struct strategy *strategy, const struct bot_options *options);
