#include "client/bot/blindsearch/position.h"

#include <string.h>

void bs_public_start(struct bs_public *known, int max_moves)
{
    for (int seat = 0; seat < SEATS; seat++)
        bs_belief_start(&known->beliefs[seat]);
    memset(known->drift, 0, sizeof known->drift);
    known->moves_left = max_moves;
}

void bs_public_learn(struct bs_public *known, int mover, struct bs_event event)
{
    bs_belief_own_move(&known->beliefs[mover], event);
    bs_belief_enemy_move(&known->beliefs[1 - mover], event);
    if (!event.power)
        known->drift[mover][event.ship] +=
            bs_index(square_step((struct square){0, 0}, event.direction));
    known->moves_left--;
}
