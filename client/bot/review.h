/* Going over a log with the strongest player, which is told only what each seat knew. */
#pragma once

#include "client/bot/strategy.h"

/* What each decision may take: this much effort if that is above 0, or else this much time. */
struct review_limit {
    int ms;
    int64_t effort;
};

struct reviewed_move {
    int ply, seat;        /* the ply is that of the state which the move produced */
    struct action action; /* empty for a lost move */
    struct action best;
    double chance;          /* seat 0's, after the move */
    struct remarks remarks; /* both empty if the move was the best */
};

/* Returns false to stop the review. */
typedef bool review_listener(void *context, const struct reviewed_move *move);

/* Tells of each move in turn. The turning point is the ply of the move that swung the chances most
 * towards the winner, or either way in a draw; it is 0 if none swung them much. */
bool review_log(const struct transcript *log, struct review_limit limit, review_listener *listener,
                void *context, int *turning_point, struct why *why);

/* For the seat to move, from that seat's unfinished stream. */
bool review_hint(const struct transcript *stream, struct review_limit limit,
                 struct decision *decision, struct phrase *reason, struct why *why);
