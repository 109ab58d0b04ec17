/* BlindSearch as text and JSON: each writer beside its reader. Returned JSON is the caller's. */
#pragma once

#include "common/games/blindsearch/rules.h"

extern const struct game blindsearch_game;

struct action bs_move_text(struct bs_move move);

/* Checks the spelling only; bs_check_move() says whether the move is legal. */
bool bs_move_parse(const char *input, struct bs_move *move, struct why *why);

json_t *bs_event_json(struct bs_event event, int seat);

/* False for a lost move, an unknown event or a malformed one. */
bool bs_event_read(const json_t *json, struct bs_event *event, int *seat);

/* A ship's square and life are added only for a viewer who may see them. Nothing is ever removed
 * from a fuller view, so a mistake cannot leave a secret in. */
json_t *bs_view(const struct bs_state *state, enum viewer viewer);

/* One seat's fleet from a view that shows it. */
bool bs_fleet_read(const json_t *view, int seat, struct bs_fleet *fleet, struct why *why);
