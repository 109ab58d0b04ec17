/* The game is searched as chess is. A move that lets the enemy win at once counts as illegal, a
 * threat to win is a check, and a check with no answer is mate. So in every position searched, the
 * mover has no win in one. */
#include "client/bot/laserwars/search.h"

#include "client/bot/laserwars/ordering.h"
#include "common/memory.h"

#include <stdlib.h>

/* Depth is counted in fractions of a move, so that forcing lines are followed further. */
enum {
    QUIET_COST = 4,
    THREAT_COST = 3,
    ANSWER_COST = 2,
    PASS_COST = 12,
    DEPTH_MIN = -8, /* threats are answered past the horizon, but only this far */

    /* Late move reductions: quiet moves late in the order get less depth, or are skipped. */
    LATE_AFTER = 3,
    LATER_AFTER = 10,
    SKIP_AFTER = 6, /* plus the depth */

    MARGIN_PER_DEPTH = 24, /* the futility margin, for each unit of depth */
    EAGERNESS = 24,        /* the penalty for a draw, and for staying far from the enemy */
    STRIKING_DISTANCE = 5,
    DISTANCE_AS_DRAW = 4, /* this many more squares cost as much as a draw */
};

enum { HEIGHT_MAX = 48, TABLE_SIZE = 1 << 16, PAST_SIZE = 64, EVALUATION_MAX = 8 * LW_SCORE_ONE };

enum bound { BOUND_NONE, BOUND_LOWER, BOUND_UPPER, BOUND_EXACT };

struct transposition {
    uint64_t key;
    struct lw_move move;
    int16_t score;
    int8_t depth;
    uint8_t bound;
};

/* The line that is being searched is an array of these, so a node's child is node + 1. */
struct lw_node {
    int height;
    struct lw_position position;
    bool threatened, after_pass;
    struct lw_move threat, best;
    struct lw_queue queue;
};

struct lw_search {
    const struct lw_network *network;
    struct rng rng;

    struct budget *budget;
    int seat, moves_left;
    struct lw_node nodes[HEIGHT_MAX + 1];

    uint64_t past[PAST_SIZE]; /* the keys of the match's latest positions */
    unsigned past_count;
    struct lw_history histories[SEATS];
    struct transposition table[TABLE_SIZE];
};

static int search_node(struct lw_search *search, struct lw_node *node, int depth, int alpha,
                       int beta);

struct lw_search *lw_search_new(const struct lw_network *network, uint64_t seed)
{
    struct lw_search *search = xcalloc(1, sizeof *search);

    search->network = network;
    search->rng = rng_seeded(seed);
    for (int height = 0; height <= HEIGHT_MAX; height++)
        search->nodes[height].height = height;
    return search;
}

/* Converts a score from the searching seat's point of view to that of the node's mover. */
static int for_mover(const struct lw_search *search, const struct lw_node *node, int points)
{
    return node->position.mover == search->seat ? points : -points;
}

/* The rules have no draw by repetition, but the search scores one as a draw, to make progress. */
static bool is_drawn(const struct lw_search *search, const struct lw_node *node)
{
    for (int earlier = node->height - 4; earlier >= 0; earlier -= 2)
        if (search->nodes[earlier].position.key == node->position.key)
            return true;
    for (int i = 0; node->height <= 2 && i < PAST_SIZE; i++)
        if (search->past[i] == node->position.key)
            return true;
    return node->height >= search->moves_left;
}

/* The searching seat's penalty for being far from the enemy. */
static int distance_penalty(const struct lw_board *board)
{
    int excess = lw_distance(board->ships[0].cell, board->ships[1].cell) - STRIKING_DISTANCE;

    return excess > 0 ? excess * EAGERNESS / DISTANCE_AS_DRAW : 0;
}

static int evaluate(struct lw_search *search, const struct lw_node *node,
                    struct lw_crossings crossings[SEATS])
{
    struct lw_facts facts;

    lw_list_facts(&node->position, &facts, crossings);
    budget_spend(search->budget, 1);
    int score = lw_evaluate(search->network, &facts) -
                for_mover(search, node, distance_penalty(&node->position.board));
    return score > EVALUATION_MAX    ? EVALUATION_MAX
           : score < -EVALUATION_MAX ? -EVALUATION_MAX
                                     : score;
}

/* The ship's moves, and mirrors on the beams, on the crossings and beside the ship. */
static void list_quiet_moves(struct lw_node *node, const struct lw_crossings crossings[SEATS])
{
    const struct lw_position *position = &node->position;
    struct lw_moves *moves = &node->queue.moves;
    int ship = position->board.ships[position->mover].cell;

    lw_moves_of_ship(position, moves);
    for (int turn = 0; turn < SEATS; turn++) {
        int seat = position->mover ^ turn;
        lw_moves_add_beam(position, &position->board, seat, moves);
        for (int i = 0; i < crossings[seat].count; i++)
            lw_moves_add_cell(position, crossings[seat].cells[i], moves);
    }
    for (int facing = 0; facing < LW_FACINGS; facing++)
        lw_moves_add_cell(position, ship + lw_forward[facing], moves);
}

static void look_for_threat(struct lw_node *node)
{
    node->threatened = lw_find_win(&node->position, 1 - node->position.mover, &node->threat);
}

/* Makes the move into the child node. Returns false, and sets *score, if the move's result is known
 * without a search. */
static bool enter(struct lw_search *search, struct lw_node *node, struct lw_move move, int *score)
{
    struct lw_node *child = node + 1;
    int result = lw_advance(&node->position, move, &child->position);

    budget_spend(search->budget, node->position.has_bombs ? 2 : node->height % 2);
    if (result == RESULT_DRAW) {
        *score = for_mover(search, node, -EAGERNESS);
    } else if (result != RESULT_NONE) {
        *score = result == node->position.mover ? LW_WIN - node->height : node->height - LW_WIN;
    } else if (child->height < search->moves_left &&
               lw_find_win(&child->position, child->position.mover, &child->best)) {
        *score = child->height - LW_WIN;
    } else {
        child->after_pass = false;
        look_for_threat(child);
        return true;
    }
    return false;
}

static bool is_quiet(const struct lw_node *node)
{
    return !node->threatened && !node[1].threatened;
}

/* Principal variation search. `tried` counts the legal moves before this one. Every move but the
 * first is searched with a null window, and again with the full one if it beats alpha. */
static int search_child(struct lw_search *search, struct lw_node *node, int tried, int depth,
                        int alpha, int beta)
{
    struct lw_node *child = node + 1;
    int reduction = 0;

    depth -= node->threatened ? ANSWER_COST : child->threatened ? THREAT_COST : QUIET_COST;
    if (tried == 0)
        return -search_node(search, child, depth, -beta, -alpha);
    if (is_quiet(node) && depth > 0)
        reduction = ((tried >= LATE_AFTER) + (tried >= LATER_AFTER)) * QUIET_COST;
    int score = -search_node(search, child, depth - reduction, -alpha - 1, -alpha);
    if (score > alpha && reduction)
        score = -search_node(search, child, depth, -alpha - 1, -alpha);
    if (score > alpha && score < beta)
        score = -search_node(search, child, depth, -beta, -alpha);
    return score;
}

/* Tries node->best first, and leaves the best move there, even if the budget runs out. */
static int search_moves(struct lw_search *search, struct lw_node *node, int depth, int alpha,
                        int beta)
{
    struct lw_history *history = &search->histories[node->position.mover];
    int best = -LW_WIN - 1;

    lw_queue_rate(&node->queue, history, node->best);
    for (int i = 0, tried = 0; i < node->queue.moves.count; i++) {
        struct lw_move move = lw_queue_pick(&node->queue, i);
        int score;
        if (enter(search, node, move, &score)) {
            if (tried >= SKIP_AFTER + depth && node->height && is_quiet(node) && best > -LW_SURE)
                continue;
            score = search_child(search, node, tried++, depth, alpha, beta);
            if (search->budget->spent) {
                /* An unfinished move beats a proven loss. */
                node->best = best < -LW_SURE ? move : node->best;
                break;
            }
        }
        if (score <= best)
            continue;
        best = score;
        if (score > alpha || i == 0)
            node->best = move;
        alpha = score > alpha ? score : alpha;
        if (score >= beta) {
            lw_queue_learn(&node->queue, history, i, depth);
            break;
        }
    }
    return best;
}

/* Reverse futility and null-move pruning: is the position so good that no move need be searched? A
 * null move is sound here, since placing a mirror far away has the same effect. */
static bool can_prune(struct lw_search *search, struct lw_node *node, int evaluation, int depth,
                      int beta)
{
    struct lw_node *child = node + 1;

    if (evaluation < beta || abs(beta) >= LW_SURE)
        return false;
    if (evaluation - MARGIN_PER_DEPTH * depth >= beta)
        return true;
    if (depth <= QUIET_COST || node->after_pass)
        return false;
    lw_pass(&node->position, &child->position);
    child->threatened = false;
    child->after_pass = true;
    return -search_node(search, child, depth - PASS_COST, -beta, 1 - beta) >= beta;
}

/* The transposition table counts the moves to a forced end from the position, not the root. */
static int shift_score(int score, int moves)
{
    return score > LW_SURE ? score + moves : score < -LW_SURE ? score - moves : score;
}

static void remember(struct transposition *entry, const struct lw_node *node, int depth, int score,
                     enum bound bound)
{
    if (depth > 0 || entry->depth <= QUIET_COST)
        *entry = (struct transposition){node->position.key, node->best,
                                        shift_score(score, node->height), depth, bound};
}

static int search_node(struct lw_search *search, struct lw_node *node, int depth, int alpha,
                       int beta)
{
    struct transposition *entry = &search->table[node->position.key % TABLE_SIZE];
    bool known = entry->key == node->position.key, at_top = node->height == HEIGHT_MAX;
    struct lw_crossings crossings[SEATS];
    int score = shift_score(entry->score, -node->height);

    if (is_drawn(search, node))
        return for_mover(search, node, -EAGERNESS);
    if (known && entry->depth >= depth &&
        (entry->bound == BOUND_EXACT ||
         (entry->bound == BOUND_LOWER ? score >= beta : score <= alpha)))
        return score;

    node->best = known ? entry->move : node->queue.killers[0];
    if (node->threatened) {
        if (depth <= DEPTH_MIN || at_top)
            return evaluate(search, node, crossings);
        lw_list_answers(&node->position, node->threat, &node->queue.moves);
    } else {
        score = evaluate(search, node, crossings);
        if (depth <= 0 || at_top) {
            remember(entry, node, 0, score, BOUND_EXACT);
            return score;
        }
        if (beta == alpha + 1 && can_prune(search, node, score, depth, beta))
            return beta;
        list_quiet_moves(node, crossings);
    }
    score = search_moves(search, node, depth, alpha, beta);
    if (!search->budget->spent)
        remember(entry, node, depth, score,
                 score >= beta    ? BOUND_LOWER
                 : score <= alpha ? BOUND_UPPER
                                  : BOUND_EXACT);
    return score;
}

/* A depth-0 search outside the budget, so that there is a safe move however short the time. */
static int first_pass(struct lw_search *search, struct lw_node *root)
{
    struct budget unlimited = budget_of_effort(INT64_MAX);
    struct lw_crossings crossings[SEATS];

    search->budget = &unlimited;
    look_for_threat(root);
    if (root->threatened) {
        lw_list_answers(&root->position, root->threat, &root->queue.moves);
    } else {
        evaluate(search, root, crossings);
        list_quiet_moves(root, crossings);
    }
    lw_queue_shuffle(&root->queue, &search->rng);
    int score = search_moves(search, root, DEPTH_MIN, -LW_WIN - 1, LW_WIN + 1);
    search->budget = NULL;
    return score;
}

static int deepen(struct lw_search *search, struct lw_node *root, struct budget *budget)
{
    struct lw_moves *moves = &root->queue.moves;
    int score = first_pass(search, root);
    bool exhaustive = root->threatened;

    search->budget = budget;
    for (int plies = 1; plies * QUIET_COST <= INT8_MAX; plies++) {
        /* If every selected move loses, widen the search to all legal moves. */
        if (score < -LW_SURE && !exhaustive) {
            moves->count = lw_legal_moves(&root->position.board, search->seat, moves->list);
            exhaustive = true;
        } else if (LW_WIN - abs(score) <= plies || plies > search->moves_left) {
            break;
        }
        int deeper = search_moves(search, root, plies * QUIET_COST, -LW_WIN - 1, LW_WIN + 1);
        if (budget->spent)
            return deeper > LW_SURE ? deeper : score;
        score = deeper;
    }
    return score;
}

struct lw_scored_move lw_search_run(struct lw_search *search, const struct lw_position *position,
                                    int moves_left, struct budget *budget)
{
    struct lw_node *root = search->nodes;
    struct lw_position after;

    root->position = *position;
    search->seat = position->mover;
    search->moves_left = moves_left;
    if (lw_find_win(&root->position, position->mover, &root->best))
        return (struct lw_scored_move){root->best, LW_WIN};

    int score = deepen(search, root, budget);
    lw_advance(position, root->best, &after);
    search->past[search->past_count++ % PAST_SIZE] = position->key;
    search->past[search->past_count++ % PAST_SIZE] = after.key;
    return (struct lw_scored_move){
        root->best, abs(score) < LW_SURE ? score + distance_penalty(&after.board) : score};
}
