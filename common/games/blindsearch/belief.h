/* The deduction: exactly the fleets that one seat can still have, given the events. Events are
 * public, so this is also what the other seat, a watcher or a bot can know of that fleet. */
#pragma once

#include "common/games/blindsearch/rules.h"

enum {
    BS_FLEETS_MAX = BS_SQUARES * (BS_SQUARES - 1) * (BS_SQUARES - 2),
    /* A hit tells the damage but not the ship, so the three lives are known up to their order. */
    BS_LAYERS_MAX = 6,
};

/* The fleets in which the ships have one given set of lives. A sunk ship keeps its last square and
 * life. */
struct bs_layer {
    int8_t life[BS_SHIPS];
    bs_squares destroyer[BS_SQUARES][BS_SQUARES]; /* by the battleship's and cruiser's squares */
};

/* Holds no pointers. Every fleet in it is equally likely under the uniform start. */
struct bs_belief {
    bool afloat[BS_SHIPS];
    int layer_count;
    struct bs_layer layers[BS_LAYERS_MAX];
};

/* How many of the fleets have a ship on each square. */
struct bs_sonar {
    int fleets;
    int ship[BS_SHIPS][BS_SQUARES];
    int any[BS_SQUARES];
};

void bs_belief_start(struct bs_belief *belief);

/* Narrows the belief by a move that this fleet made, or by one made against it. An event that no
 * fleet fits leaves the belief empty. */
void bs_belief_own_move(struct bs_belief *belief, struct bs_event event);
void bs_belief_enemy_move(struct bs_belief *belief, struct bs_event event);

/* Applies a JSON list of events of both seats. The belief is about the fleet of `seat`. */
void bs_belief_follow(struct bs_belief *belief, int seat, const json_t *events);

bool bs_belief_is_empty(const struct bs_belief *belief);

/* Whether this is one of the fleets. The squares of sunk ships are not compared. */
bool bs_belief_allows(const struct bs_belief *belief, const struct bs_fleet *fleet);

/* Writes out every fleet, and returns how many there are. */
int bs_belief_list(const struct bs_belief *belief, struct bs_fleet fleets[BS_FLEETS_MAX]);

struct bs_sonar bs_belief_sonar(const struct bs_belief *belief);
