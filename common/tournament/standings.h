/* Who has met whom and with what results, and the order of merit that follows. Entrants are
 * numbered from 0, in the order in which they were added. */
#pragma once

#include "common/game.h"

enum { NO_ENTRANT = -1 };

struct tally {
    int wins, draws, losses;
};

/* One entrant's matches: against one opponent, or in all. */
struct meetings {
    struct tally tally;
    int pairings; /* finished or not */
    int firsts;   /* those in which it had seat 0 */
};

struct cross_row {
    struct meetings total;
    struct meetings *against; /* by opponent */
    int last_opponent;        /* or NO_ENTRANT */
};

/* It starts zeroed, and owns its rows. */
struct cross_table {
    int count, room;
    struct cross_row *rows;
};

/* Returns the new entrant's number. */
int cross_table_add_entrant(struct cross_table *table);
void cross_table_clear(struct cross_table *table);

/* `seated` says which entrant has each seat. A result is a win or a draw. */
void cross_table_add_pairing(struct cross_table *table, const int seated[SEATS]);
void cross_table_add_result(struct cross_table *table, const int seated[SEATS], enum result result);

int tally_matches(struct tally tally);

/* 1 for a win, and 0.5 for a draw. */
double tally_points(struct tally tally);

/* What parts entrants with equal points, in this order; more is better. */
enum tie_break {
    TIE_HEAD_TO_HEAD,     /* the points won against those who have the same points */
    TIE_SONNEBORN_BERGER, /* the points of each opponent beaten, and half those of each one drawn */
    TIE_WINS,
    TIE_BREAKS
};

/* Ends with NULL. */
extern const char *const tie_break_names[TIE_BREAKS + 1];

struct placing {
    int entrant;
    int rank; /* from 1; shared by those whom nothing parts, who stay in the order of entry */
    double points, tie_breaks[TIE_BREAKS];
};

/* Writes one placing for each entrant, best first, and returns their number. `left_out` may be
 * NULL; else it says, by entrant, who gets none. */
int standings_rank(const struct cross_table *table, const bool *left_out, struct placing *placings);
