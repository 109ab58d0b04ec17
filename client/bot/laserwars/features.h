/* The network's inputs: binary features ("facts") of a quiet position, which is one where neither
 * seat can win in one move. They are invariant under rotation and reflection of the grid. */
#pragma once

#include "client/bot/laserwars/position.h"

enum { LW_FACTS = 634, LW_FACTS_TRUE = 46, LW_CROSSINGS_MAX = 7 };

struct lw_facts {
    uint16_t list[LW_FACTS_TRUE]; /* those that hold, each below LW_FACTS */
};

/* Empty cells where a mirror would probably let a seat threaten the other ship. */
struct lw_crossings {
    int count;
    int16_t cells[LW_CROSSINGS_MAX + 1]; /* one spare slot, so adding needs no branch */
};

/* For a position in which neither seat could win at once. `crossings` are by seat. */
void lw_list_facts(const struct lw_position *position, struct lw_facts *facts,
                   struct lw_crossings crossings[SEATS]);
