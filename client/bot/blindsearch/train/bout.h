/* One match between two contenders, move by move and with no server. */
#pragma once

#include "client/bot/blindsearch/train/sparring.h"

/* Fill in the contenders, then start it. */
struct bout {
    struct contender contenders[SEATS];
    struct bs_player players[SEATS];
    struct bs_state state;
    struct bs_public known;
    int turn;
};

/* The bout borrows each seat's `learnt`, which must outlive it. */
void bout_start(struct bout *bout, const struct bs_learnt *const learnt[SEATS], int max_moves,
                struct rng *rng);

struct bs_position bout_position(const struct bout *bout, int seat);

/* For the seat to move. */
struct bs_rated_move bout_choose(struct bout *bout, int effort);
void bout_play(struct bout *bout, struct bs_move move);

enum result bout_result(const struct bout *bout);
