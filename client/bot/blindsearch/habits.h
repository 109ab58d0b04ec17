/* Reading the enemy's play. Each style has a small model of which move it would choose, so every
 * report makes some fleets, and some styles, likelier than others: a ship that lets a sure hit go
 * by is probably not in reach of it. The deduction alone ever rules a fleet out. */
#pragma once

#include "client/bot/blindsearch/chart.h"

enum { BS_CUES = 12, BS_POWERS = 4 /* counting 0, for sailing */ };

/* A move's appeal is the exponential of the weighted sum of its cues, and it is chosen in
 * proportion to that. */
struct bs_habits {
    float weights[BS_SHIPS][BS_POWERS][BS_CUES][BS_STYLES];
};

/* Both fleets as anyone can know them, just before a move. */
struct bs_scene {
    struct bs_chart mover, target;
};

struct bs_cues {
    float all[BS_CUES];
};

struct bs_by_style {
    float of[BS_STYLES];
};

void bs_scene_draw(struct bs_scene *scene, const struct bs_public *known, int mover,
                   struct rng *rng);

/* `from` is the ship's square. It matters only for sailing. */
struct bs_cues bs_cues_of(const struct bs_scene *scene, int from, struct bs_move move);
struct bs_by_style bs_appeal(const struct bs_habits *habits, const struct bs_cues *cues,
                             struct bs_move move);

void bs_suspicion_start(struct bs_suspicion *suspicion);

/* Learns from the enemy's move, before `known` does. */
void bs_suspicion_learn(struct bs_suspicion *suspicion, const struct bs_habits *habits,
                        const struct bs_public *known, int mover, struct bs_report report,
                        struct rng *rng);
