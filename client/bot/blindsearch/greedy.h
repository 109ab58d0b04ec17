/* The baseline players: `random`, and `greedy`, which deduces exactly and fires for the most
 * expected damage, or else moves closer. Neither considers what its moves reveal. */
#pragma once

#include "client/bot/blindsearch/position.h"

/* Tracks the highest-scoring move offered. Initialize it as {.rng = rng}. Ties are broken at
 * random, or in favour of the first move if `rng` is NULL. */
struct bs_choice {
    struct rng *rng;
    struct bs_move move;
    float score;
    int equals;
};

void bs_choice_offer(struct bs_choice *choice, struct bs_move move, float score);

/* The life that a shot is expected to take, by power and square. */
struct bs_damage {
    float of[BS_POWERS][BS_SQUARES];
};

struct bs_damage bs_expected_damage(const struct bs_position *position);

struct bs_move bs_random_move(const struct bs_fleet *own, struct rng *rng);
struct bs_move bs_greedy_move(const struct bs_position *position, struct rng *rng);
