/* BlindSearch as text and JSON: each writer beside its reader. Returned JSON is the caller's. */
#pragma once

#include "common/games/blindsearch/rules.h"

extern const struct game blindsearch_game;

struct action bs_move_text(struct bs_move move);

/* Checks the spelling only; bs_check_move() says whether the move is legal. */
bool bs_move_parse(const char *input, struct bs_move *move, struct why *why);

json_t *bs_report_event(struct bs_report report, int seat);

/* False for a lost move, an unknown event or a malformed one. */
bool bs_report_read(const json_t *event, struct bs_report *report, int *seat);

/* Built from nothing: a ship's square and life are added only for a viewer who may see them. */
json_t *bs_view(const struct bs_state *state, enum viewer viewer);

/* One seat's fleet from a view that shows it. */
bool bs_fleet_read(const json_t *view, int seat, struct bs_fleet *fleet, struct why *why);
