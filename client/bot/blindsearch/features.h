/* The network's inputs, for a position in which the enemy is to move. No feature names a square, so
 * they are invariant under rotation and reflection of the board. All are of the order of 1, and 0
 * for a sunk ship. After any change here, run `make train-blindsearch`. */
#pragma once

#include "client/bot/blindsearch/chart.h"

enum {
    BS_SQUARE_CLASSES = 6, /* squares that are distinct under rotation and reflection */
    BS_RANGES = 8,         /* classes of offset between two ships */
};

struct bs_own_features {
    float life[BS_LIFE_MAX], health, square_class[BS_SQUARE_CLASSES];
    float beside_next, near_next; /* one or two steps from the next ship of the fleet */

    /* What the enemy can deduce about this ship. */
    /* The chance that the enemy gives this ship's square: of holding this ship, of holding any
     * ship, and the latter relative to the likeliest square within one step. */
    float seen, aimed_at, standing_out;
    float peak, focus, spread, life_known, seeming_threat;

    float threat, danger, likely_danger, doom, safest_exit, safe_exits;
    float target, target_life, far_target;
};

struct bs_enemy_features {
    float life[BS_LIFE_MAX], health, square_class[BS_SQUARE_CLASSES];
    float peak, focus, spread;
    float fear;    /* the firepower that the enemy expects to be in range of this ship */
    float covered; /* the firepower that really is in range */
    float target, doom, trapped, exits, guarded;
};

struct bs_pair_features {
    float range[BS_RANGES];
    float duel; /* how many shots longer the own ship would survive an exchange of fire */
    float exposed, aiming;
};

struct bs_features {
    struct bs_own_features own[BS_SHIPS];
    struct bs_enemy_features enemy[BS_SHIPS];
    struct bs_pair_features pairs[BS_SHIPS][BS_SHIPS]; /* own ship first */
    float own_entropy, enemy_entropy, time_left, time_short;
    float own_health, enemy_health, own_power, enemy_power; /* of the whole fleets */
    float top_danger, top_target, lead_in_time;
    float style[BS_STYLES];
};

enum { BS_INPUTS = sizeof(struct bs_features) / sizeof(float) };
_Static_assert(BS_INPUTS % 8 == 0, "loops over the inputs should become whole vectors");

union bs_inputs {
    struct bs_features named;
    float all[BS_INPUTS];
};

/* The position as it stands, or as a move would leave it. The pointers are lent. */
struct bs_outlook {
    struct bs_fleet own;
    const struct bs_chart *shown; /* the own fleet, as the enemy can know it */
    const struct bs_chart *enemy;
    const struct bs_suspicion *suspicion; /* may be NULL */
    int moves_left;
};

void bs_describe(union bs_inputs *inputs, const struct bs_outlook *outlook);

/* For a position in which the enemy is to move. */
void bs_describe_position(union bs_inputs *inputs, const struct bs_position *position,
                          struct rng *rng);
