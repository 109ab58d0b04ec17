/* A tournament's standings and cross table. */
#pragma once

#include "client/app/tournament/client_tournament.h"
#include "client/tui/kit/list.h"
#include "client/tui/kit/ui.h"

/* Zero it to begin. The cursor stays with its entrants as the standings change. */
struct tables {
    const struct client_tournament *tournament;
    bool is_cross;
    bool was_moved; /* until then the cursor is on the user's own row */
    struct list list;
    int row_entrant, column_entrant;
    int column, first_column;
};

/* The first row of the area has the headings. */
void tables_draw(struct tables *tables, struct canvas *canvas, struct rect area);
enum list_event tables_input(struct tables *tables, struct input input);

/* The matches under the cursor, which the caller owns: of a cell, or the one that a row is playing.
 */
json_t *tables_matches(const struct tables *tables);

/* The same standings for an onlooker, with no cursor and few columns. */
void tables_draw_leaders(const struct client_tournament *tournament, struct canvas *canvas,
                         struct rect area);
