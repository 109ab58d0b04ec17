/* One seat's player at one level, on plain structs: strategy.c feeds it from a stream, and the
 * trainer and the tests directly. */
#pragma once

#include "client/bot/blindsearch/hunches.h"
#include "client/bot/blindsearch/lookahead.h"
#include "client/bot/blindsearch/model.h"
#include "client/bot/budget.h"

struct bs_level {
    const char *name;
    enum { BS_BY_CHANCE, BS_BY_HUNCH, BS_BY_GREED, BS_BY_NETWORK } method;
    float temperature; /* of the softmax over the network's values; higher is more random */
    float rashness;    /* the share of its moves that it makes as greedy would */
    bool reads_habits, searches;
};

/* NULL for an unknown name. */
const struct bs_level *bs_level_named(const char *name);

struct bs_player {
    struct bs_level level;
    const struct bs_learnt *learnt; /* lent */
    int seat;
    struct rng rng;
    struct bs_hunches hunches;
    struct bs_suspicion suspicion;
};

void bs_player_start(struct bs_player *player, const struct bs_level *level,
                     const struct bs_learnt *learnt, int seat, uint64_t seed);

/* Call it for every move of either seat, before `known` is updated with that move. */
void bs_player_observe(struct bs_player *player, const struct bs_public *known, int mover,
                       struct bs_event event);

/* Neither belief may be empty, and `own` must be one of the fleets in its seat's belief. */
struct bs_position bs_player_position(const struct bs_player *player, const struct bs_public *known,
                                      struct bs_fleet own);

/* Only a level that uses the network gives the move a value. */
struct bs_rated_move bs_player_choose(struct bs_player *player, const struct bs_position *position,
                                      struct budget *budget);
