#include "client/bot/laserwars/ordering.h"

enum { HISTORY_MAX = 1 << 14 };

static int *history_score(struct lw_history *history, struct lw_move move)
{
    return &history->of[move.verb * 2 + move.way][move.cell];
}

void lw_queue_rate(struct lw_queue *queue, struct lw_history *history, struct lw_move first)
{
    for (int i = 0; i < queue->moves.count; i++) {
        struct lw_move move = queue->moves.list[i];
        queue->merits[i] = lw_same_move(move, first)               ? 4 * HISTORY_MAX
                           : lw_same_move(move, queue->killers[0]) ? 3 * HISTORY_MAX
                           : lw_same_move(move, queue->killers[1]) ? 2 * HISTORY_MAX
                                                                   : *history_score(history, move);
    }
}

static void swap(struct lw_move *a, struct lw_move *b)
{
    struct lw_move kept = *a;

    *a = *b;
    *b = kept;
}

struct lw_move lw_queue_pick(struct lw_queue *queue, int index)
{
    int best = index;

    for (int i = index + 1; i < queue->moves.count; i++)
        best = queue->merits[i] > queue->merits[best] ? i : best;
    swap(&queue->moves.list[best], &queue->moves.list[index]);
    queue->merits[best] = queue->merits[index];
    return queue->moves.list[index];
}

void lw_queue_learn(struct lw_queue *queue, struct lw_history *history, int index, int depth)
{
    int bonus = depth > 0 ? 4 * depth + depth * depth / 2 : 4;

    /* Each score decays in proportion to the bonus, which keeps it within HISTORY_MAX. */
    for (int i = 0; i <= index; i++) {
        int *record = history_score(history, queue->moves.list[i]);
        *record += (i == index ? bonus : -bonus) - *record * bonus / HISTORY_MAX;
    }
    if (!lw_same_move(queue->moves.list[index], queue->killers[0])) {
        queue->killers[1] = queue->killers[0];
        queue->killers[0] = queue->moves.list[index];
    }
}

void lw_queue_shuffle(struct lw_queue *queue, struct rng *rng)
{
    for (int i = queue->moves.count - 1; i > 0; i--)
        swap(&queue->moves.list[i], &queue->moves.list[rng_below(rng, i + 1)]);
}
