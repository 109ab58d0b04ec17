#include "client/bot/blindsearch/train/bout.h"

void bout_start(struct bout *bout, const struct bs_learnt *const learnt[SEATS], int max_moves,
                struct rng *rng)
{
    bs_public_start(&bout->known, max_moves);
    bout->turn = 0;
    for (int seat = 0; seat < SEATS; seat++) {
        bout->state.fleets[seat] = bs_random_fleet(rng);
        bs_player_start(&bout->players[seat], &bout->contenders[seat].level, learnt[seat], seat,
                        rng_next(rng));
    }
}

struct bs_position bout_position(const struct bout *bout, int seat)
{
    return bs_player_position(&bout->players[seat], &bout->known, bout->state.fleets[seat]);
}

struct bs_rated_move bout_choose(struct bout *bout, int effort)
{
    const struct contender *contender = &bout->contenders[bout->turn];
    struct bs_player *player = &bout->players[bout->turn];
    struct bs_position position = bout_position(bout, bout->turn);
    struct budget budget = budget_of_effort(effort);

    if (contender->score)
        return (struct bs_rated_move){contender_move(contender, &position, &player->rng)};
    return bs_player_choose(player, &position, &budget);
}

void bout_play(struct bout *bout, struct bs_move move)
{
    struct bs_event event = bs_play(&bout->state, bout->turn, move);

    for (int seat = 0; seat < SEATS; seat++)
        bs_player_observe(&bout->players[seat], &bout->known, bout->turn, event);
    bs_public_learn(&bout->known, bout->turn, event);
    bout->turn = 1 - bout->turn;
}

enum result bout_result(const struct bout *bout)
{
    enum result result = bs_result(&bout->state);

    return result == RESULT_NONE && bout->known.moves_left == 0 ? RESULT_DRAW : result;
}
