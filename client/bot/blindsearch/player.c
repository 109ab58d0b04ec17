#include "client/bot/blindsearch/player.h"

#include "client/bot/blindsearch/greedy.h"
#include "client/bot/blindsearch/search.h"
#include "common/memory.h"

#include <string.h>

static const struct bs_level levels[] = {
    {"random", BS_BY_CHANCE},
    {"easy", BS_BY_HUNCH},
    {"greedy", BS_BY_GREED},
    {"medium", BS_BY_NETWORK, .temperature = 0.01f, .rashness = 0.2f},
    {"hard", BS_BY_NETWORK, .temperature = 0.02f, .rashness = 0.025f, .reads_habits = true},
    {"best", BS_BY_NETWORK, .temperature = 0.004f, .reads_habits = true, .searches = true},
};

const struct bs_level *bs_level_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (strcmp(levels[i].name, name) == 0)
            return &levels[i];
    return NULL;
}

void bs_player_start(struct bs_player *player, const struct bs_level *level,
                     const struct bs_learnt *learnt, int seat, uint64_t seed)
{
    *player = (struct bs_player){
        .level = *level, .learnt = learnt, .seat = seat, .rng = rng_seeded(seed)};
    bs_suspicion_start(&player->suspicion);
}

void bs_player_observe(struct bs_player *player, const struct bs_public *known, int mover,
                       struct bs_event event)
{
    if (player->level.method == BS_BY_HUNCH)
        bs_hunches_learn(&player->hunches, mover == player->seat, event);
    if (player->level.reads_habits && mover != player->seat)
        bs_suspicion_learn(&player->suspicion, &player->learnt->habits, known, mover, event,
                           &player->rng);
}

struct bs_position bs_player_position(const struct bs_player *player, const struct bs_public *known,
                                      struct bs_fleet own)
{
    return (struct bs_position){known, player->seat, own,
                                player->level.reads_habits ? &player->suspicion : NULL};
}

struct bs_rated_move bs_player_choose(struct bs_player *player, const struct bs_position *position,
                                      struct budget *budget)
{
    const struct bs_network *network = &player->learnt->network;
    struct bs_ranking ranking;

    if (player->level.method == BS_BY_CHANCE)
        return (struct bs_rated_move){bs_random_move(&position->own, &player->rng)};
    if (player->level.method == BS_BY_HUNCH)
        return (struct bs_rated_move){
            bs_hunches_move(&player->hunches, &position->own, &player->rng)};
    if (player->level.method == BS_BY_GREED)
        return (struct bs_rated_move){bs_greedy_move(position, &player->rng)};
    bs_look_ahead(&ranking, network, position, &player->rng);
    if (player->level.searches)
        bs_search(&ranking, network, position, budget, &player->rng);

    struct bs_rated_move chosen =
        bs_ranking_pick(&ranking, player->level.temperature, &player->rng);
    if (player->level.rashness > 0 && chosen.value < 1 &&
        rng_fraction(&player->rng) < player->level.rashness)
        chosen.move = bs_greedy_move(position, &player->rng);
    return chosen;
}
