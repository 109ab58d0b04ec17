/* Records and tournaments as tables. The JSON is what client/app/results.h gives. */
#pragma once

#include "client/plain/table.h"
#include "common/game.h"

/* Adds one game's players to the rows that results_print_records() takes. */
void results_add_records(json_t *rows, const char *origin, const struct game *game,
                         const json_t *players);
void results_print_records(const json_t *rows, enum table_format format);

/* One game's players as text, under a title. `players` may be NULL. */
void results_say_records(const char *game, const char *origin, const json_t *players);

void results_print_tournaments(const json_t *list, enum table_format format);

/* The standings with the cross table. As JSON it is the whole tournament. */
void results_print_standings(const json_t *tournament, enum table_format format);

void results_print_matches(const json_t *tournament, enum table_format format);
