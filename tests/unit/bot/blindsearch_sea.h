/* A match of BlindSearch on plain structs, for the tests of its computer player. */
#pragma once

#include "client/bot/blindsearch/player.h"

struct sea {
    union bs_model model;
    struct bs_state state;
    struct bs_public known;
    struct bs_player players[SEATS];
    int turn;
};

/* Release it with free(). */
struct sea *sea_new(void);

/* A new match with random fleets, between these levels. */
void sea_start(struct sea *sea, const char *first, const char *second, uint64_t seed);

/* Sets a seat's fleet, and makes it known to both. "B26 -- E54" is a battleship on B2 with 6 life,
 * no cruiser, and a destroyer on E5 with 4. */
void sea_reveal(struct sea *sea, int seat, const char *fleet);

struct bs_position sea_position(const struct sea *sea, int seat);

/* These are for the seat to move. */
struct bs_rated_move sea_choose(struct sea *sea, int effort);
void sea_play(struct sea *sea, struct bs_move move);
void sea_act(struct sea *sea, const char *action);

bool sea_is_over(const struct sea *sea);
