#include "client/bot/blindsearch/hunches.h"

#include "client/bot/blindsearch/greedy.h"

#include <math.h>

static const float KEPT_EACH_MOVE = 0.96f;
static const float NOISE = 0.12f;       /* the largest random term in a move's score */
static const float SAILING_COST = 0.2f; /* biases it towards firing */

/* Moves these squares' scores the fraction `part` of the way to `towards`, which is -1 or 1. */
static void feel(struct bs_hunches *hunches, bs_squares squares, float towards, float part)
{
    while (squares) {
        float *warmth = &hunches->warmth[bs_take(&squares)];
        *warmth += part * (towards - *warmth);
    }
}

void bs_hunches_learn(struct bs_hunches *hunches, bool own_move, struct bs_event event)
{
    for (int square = 0; square < BS_SQUARES; square++)
        hunches->warmth[square] *= KEPT_EACH_MOVE;
    if (!event.power)
        return;

    bs_squares square = bs_bit(event.square), near = bs_around(event.square);
    if (!own_move) {
        feel(hunches, near, 1, 0.1f);
        return;
    }
    if (event.outcome == BS_NO_WAVE)
        feel(hunches, near, -1, 1);
    else if (event.outcome == BS_HIGH_WAVE)
        feel(hunches, near, 1, 0.15f);
    feel(hunches, square, event.outcome == BS_HIT ? 1 : -1, 1);
}

static float warmest_near(const struct bs_hunches *hunches, int square)
{
    float warmest = -1;

    for (bs_squares left = bs_around(square); left;)
        warmest = fmaxf(warmest, hunches->warmth[bs_take(&left)]);
    return warmest;
}

struct bs_move bs_hunches_move(const struct bs_hunches *hunches, const struct bs_fleet *own,
                               struct rng *rng)
{
    struct bs_move moves[BS_MOVES_MAX];
    int count = bs_legal_moves(own, moves);
    struct bs_choice choice = {.rng = rng};

    for (int i = 0; i < count; i++) {
        struct bs_move move = moves[i];
        float score = NOISE * (rng_fraction(rng) + bs_power[move.ship] / 2.0);
        if (move.power == bs_power[move.ship])
            bs_choice_offer(&choice, move, score + hunches->warmth[move.square]);
        else if (!move.power)
            bs_choice_offer(&choice, move,
                            score + warmest_near(hunches, move.square) - SAILING_COST);
    }
    return choice.move;
}
