/* The computer's opinion of each move of a log, as it comes in, and its graph. */
#pragma once

#include "client/tui/adviser.h"
#include "client/tui/kit/ui.h"

enum { TARGET_PLY = TARGET_OWN + 100 }; /* above the boards' own targets */

enum { REMARK_SIZE = 80 };

struct verdict {
    bool known;
    double chance; /* of seat 0, after the move */
    struct action played;
    struct action best;                             /* empty if that is what was played */
    char reason[REMARK_SIZE], mistake[REMARK_SIZE]; /* of those two; either may be empty */
};

/* Zero it to begin, and release it with review_clear(). */
struct review {
    struct ui *ui;
    struct adviser *adviser;  /* while it is at work */
    struct verdict *verdicts; /* by ply; NULL until it is asked for */
    int last_ply, reached;
    int turning_point; /* 0 for none */
    struct why failure;
};

void review_start(struct review *review, struct ui *ui, const struct transcript *log);
void review_clear(struct review *review);

/* Takes one line of `highwave-bot review --json`. */
void review_take(struct review *review, const json_t *line);

/* The ply of that seat's costliest move that had a better one. Without one, the turning point. */
int review_worst_move(const struct review *review, int seat);

/* The card on the move that follows this ply, if there was a better one. */
void review_draw_advice(const struct review *review, struct canvas *canvas, struct rect *sidebar,
                        int ply);

/* Seat 0's chances as bars, with a column for one or more plies; a click on one gives TARGET_PLY.
 */
void review_draw_graph(const struct review *review, struct canvas *canvas, struct rect area,
                       int ply);

/* The slider beneath the graph. It is drawn without a review too. */
void review_draw_timeline(const struct review *review, struct canvas *canvas, struct rect row,
                          int ply, int last_ply);
