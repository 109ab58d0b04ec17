/* The game is searched as chess is. A move that lets the enemy win at once counts as illegal, a
 * threat to win is a check, and a check with no answer is mate. So in every position searched, the
 * mover has no win in one. */
#include "client/bot/laserwars/search.h"

#include "client/bot/laserwars/threats.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLY = 4, /* depth is in fractions of a move, so that forcing moves can cost less */
    HEIGHT_MAX = 48,
    TABLE_SIZE = 1 << 16,
    PAST_SIZE = 64,
    KILLERS = 2,
    SCORE_MAX = 8 * LW_SCORE_ONE,
    MOVE_KINDS = (LW_ROTATE + 1) * 2,
    HISTORY_MAX = 1 << 14,
};

enum bound { BOUND_NONE, BOUND_LOWER, BOUND_UPPER, BOUND_EXACT };

struct entry {
    uint64_t key;
    struct lw_move move;
    int16_t score;
    int8_t depth;
    uint8_t bound;
};

struct node {
    struct lw_position position;
    bool threatened;
    struct lw_move threat;
    struct lw_move killers[KILLERS]; /* moves that were good in its siblings */
    struct lw_moves moves;
    int merits[LW_MOVES_MAX];
    struct lw_move best;
    bool passed;
};

struct lw_search {
    const struct lw_network *network;
    int eagerness;
    struct rng rng;

    struct budget *budget;
    int seat, moves_left;
    struct node nodes[HEIGHT_MAX + 2];

    uint64_t past[PAST_SIZE];
    unsigned past_count;
    int history[SEATS][MOVE_KINDS][LW_CELLS];
    struct entry table[TABLE_SIZE];
};

static int search_node(struct lw_search *search, struct node *node, int depth, int alpha, int beta);

struct lw_search *lw_search_new(const struct lw_network *network, int eagerness, uint64_t seed)
{
    struct lw_search *search = xcalloc(1, sizeof *search);

    search->network = network;
    search->eagerness = eagerness;
    search->rng = rng_seeded(seed);
    return search;
}

void lw_search_free(struct lw_search *search)
{
    free(search);
}

static int height_of(const struct lw_search *search, const struct node *node)
{
    return (int)(node - search->nodes);
}

/* Turns points for the searching seat into points for a node's mover. */
static int for_mover(const struct lw_search *search, const struct node *node, int points)
{
    return node->position.mover == search->seat ? points : -points;
}

static int draw_score(const struct lw_search *search, const struct node *node)
{
    return for_mover(search, node, -search->eagerness);
}

static bool is_drawn(const struct lw_search *search, const struct node *node)
{
    int height = height_of(search, node);

    for (int earlier = height - 4; earlier >= 0; earlier -= 2)
        if (search->nodes[earlier].position.key == node->position.key)
            return true;
    for (int i = 0; height <= 2 && i < PAST_SIZE; i++)
        if (search->past[i] == node->position.key)
            return true;
    return height >= search->moves_left;
}

/* What it costs the searching seat to be this far from the enemy. */
static int shyness(const struct lw_search *search, const struct lw_board *board)
{
    int excess = lw_distance(board->ships[0].cell, board->ships[1].cell) - 5;

    return excess > 0 ? excess * search->eagerness / 4 : 0;
}

static int judge(struct lw_search *search, const struct node *node,
                 struct lw_crossings crossings[SEATS])
{
    struct lw_facts facts;

    lw_list_facts(&node->position, &facts, crossings);
    budget_spend(search->budget, 1);
    int score = lw_judge(search->network, &facts);
    score -= for_mover(search, node, shyness(search, &node->position.board));
    return score > SCORE_MAX ? SCORE_MAX : score < -SCORE_MAX ? -SCORE_MAX : score;
}

static void list_quiet_moves(struct node *node, const struct lw_crossings crossings[SEATS])
{
    const struct lw_position *position = &node->position;

    lw_moves_of_ship(position, &node->moves);
    for (int turn = 0; turn < SEATS; turn++) {
        int seat = position->mover ^ turn;
        lw_moves_add_beam(position, seat, &node->moves);
        for (int i = 0; i < crossings[seat].count; i++)
            lw_moves_add_cell(position, crossings[seat].cells[i], &node->moves);
    }
    for (int facing = 0; facing < LW_FACINGS; facing++)
        lw_moves_add_cell(position,
                          position->board.ships[position->mover].cell + lw_forward[facing],
                          &node->moves);
}

static int *history_of(struct lw_search *search, const struct node *node, struct lw_move move)
{
    return &search->history[node->position.mover][move.verb * 2 + move.way][move.cell];
}

static void rate_moves(struct lw_search *search, struct node *node, struct lw_move first)
{
    for (int i = 0; i < node->moves.count; i++) {
        struct lw_move move = node->moves.list[i];
        node->merits[i] = lw_same_move(move, first)              ? 4 * HISTORY_MAX
                          : lw_same_move(move, node->killers[0]) ? 3 * HISTORY_MAX
                          : lw_same_move(move, node->killers[1]) ? 2 * HISTORY_MAX
                                                                 : *history_of(search, node, move);
    }
}

/* Brings the best of the moves from `index` on to that place. Most nodes need only the first few.
 */
static struct lw_move pick_move(struct node *node, int index)
{
    int best = index;

    for (int i = index + 1; i < node->moves.count; i++)
        best = node->merits[i] > node->merits[best] ? i : best;
    struct lw_move move = node->moves.list[best];
    node->moves.list[best] = node->moves.list[index];
    node->merits[best] = node->merits[index];
    return node->moves.list[index] = move;
}

/* The move at `index` refuted the enemy's, and those before it failed to. */
static void learn_cutoff(struct lw_search *search, struct node *node, int index, int depth)
{
    int bonus = depth > 0 ? 4 * depth + depth * depth / 2 : 4;

    for (int i = 0; i <= index; i++) {
        int *history = history_of(search, node, node->moves.list[i]);
        *history += (i == index ? bonus : -bonus) - *history * bonus / HISTORY_MAX;
    }
    if (!lw_same_move(node->best, node->killers[0])) {
        node->killers[1] = node->killers[0];
        node->killers[0] = node->best;
    }
}

static void look_for_threat(struct node *node)
{
    node->threatened = lw_find_win(&node->position, 1 - node->position.mover, &node->threat);
}

/* Sets up the next node. False if there is no need, and then *score is the move's. */
static bool enter(struct lw_search *search, struct node *node, struct lw_move move, int *score)
{
    int height = height_of(search, node);
    struct node *child = node + 1;
    struct lw_move win;

    enum result result = lw_advance(&node->position, move, &child->position);
    budget_spend(search->budget, node->position.has_bombs ? 2 : (height & 1));
    if (result == RESULT_DRAW)
        *score = draw_score(search, node);
    else if (result != RESULT_NONE)
        *score = (int)result == node->position.mover ? LW_WIN - height : height - LW_WIN;
    else if (height + 1 < search->moves_left &&
             lw_find_win(&child->position, child->position.mover, &win))
        *score = height + 1 - LW_WIN;
    else {
        child->passed = false;
        look_for_threat(child);
        return true;
    }
    return false;
}

/* `tried` counts the legal moves before this one. Late quiet ones get a shallow look first. */
static int search_child(struct lw_search *search, struct node *node, int tried, int depth,
                        int alpha, int beta)
{
    struct node *child = node + 1;
    int cost = node->threatened ? 2 : child->threatened ? 3 : PLY;
    int reduction = 0;

    depth -= cost;
    if (tried == 0)
        return -search_node(search, child, depth, -beta, -alpha);
    if (!node->threatened && !child->threatened && depth > 0)
        reduction = tried >= 10 ? 8 : tried >= 3 ? PLY : 0;
    int score = -search_node(search, child, depth - reduction, -alpha - 1, -alpha);
    if (score > alpha && reduction)
        score = -search_node(search, child, depth, -alpha - 1, -alpha);
    if (score > alpha && score < beta)
        score = -search_node(search, child, depth, -beta, -alpha);
    return score;
}

/* Leaves the best move in node->best. If the budget runs out, that is the best of those finished.
 */
static int search_moves(struct lw_search *search, struct node *node, int depth, int alpha, int beta)
{
    int best = -LW_WIN - 1;

    for (int i = 0, tried = 0; i < node->moves.count; i++) {
        struct lw_move move = pick_move(node, i);
        int score;
        if (0 && tried >= 0 + depth * 2 && node != search->nodes && !node->threatened &&
            best > -LW_SURE)
            break;
        if (enter(search, node, move, &score)) {
            if (tried >= 6 + depth * 1 && node != search->nodes && !node->threatened &&
                !node[1].threatened && best > -LW_SURE)
                continue;
            score = search_child(search, node, tried++, depth, alpha, beta);
        }
        if (search->budget->spent)
            break;
        if (score <= best)
            continue;
        best = score;
        if (score > alpha || i == 0)
            node->best = move;
        alpha = score > alpha ? score : alpha;
        if (score >= beta) {
            learn_cutoff(search, node, i, depth);
            break;
        }
    }
    return best;
}

/* A mirror far away is as good as a pass. If even that is good enough, no move need be tried. */
static bool pass_is_enough(struct lw_search *search, struct node *node, int depth, int beta)
{
    struct node *child = node + 1;

    lw_pass(&node->position, &child->position);
    child->threatened = false;
    child->passed = true;
    return -search_node(search, child, depth - 3 * PLY, -beta, 1 - beta) >= beta;
}

/* In the table, the moves to a forced end count from the position, not from the root. */
static int shift_score(int score, int moves)
{
    return score > LW_SURE ? score + moves : score < -LW_SURE ? score - moves : score;
}

static int search_node(struct lw_search *search, struct node *node, int depth, int alpha, int beta)
{
    struct entry *entry = &search->table[node->position.key % TABLE_SIZE];
    bool known = entry->key == node->position.key, scouting = beta == alpha + 1;
    int height = height_of(search, node), score;
    struct lw_crossings crossings[SEATS];

    if (is_drawn(search, node))
        return draw_score(search, node);
    if (known && entry->depth >= depth) {
        score = shift_score(entry->score, -height);
        if (entry->bound == BOUND_EXACT || (entry->bound == BOUND_LOWER && score >= beta) ||
            (entry->bound == BOUND_UPPER && score <= alpha))
            return score;
    }
    struct lw_move first = known ? entry->move : node->killers[0];
    if (node->threatened && depth > -2 * PLY && height < HEIGHT_MAX) {
        lw_list_answers(&node->position, node->threat, &node->moves);
    } else {
        score = judge(search, node, crossings);
        if (depth <= 0 || height >= HEIGHT_MAX) {
            if (!node->threatened && (!entry->bound || entry->depth <= PLY))
                *entry = (struct entry){node->position.key, first, score, 0, BOUND_EXACT};
            return score;
        }
        if (scouting && abs(beta) < LW_SURE && score >= beta &&
            (score - 24 * depth >= beta ||
             (depth > PLY && !node->passed && pass_is_enough(search, node, depth, beta))))
            return beta;
        list_quiet_moves(node, crossings);
    }
    rate_moves(search, node, first);
    score = search_moves(search, node, depth, alpha, beta);
    if (!search->budget->spent)
        *entry = (struct entry){node->position.key, node->best, shift_score(score, height), depth,
                                score >= beta    ? BOUND_LOWER
                                : score <= alpha ? BOUND_UPPER
                                                 : BOUND_EXACT};
    return score;
}

static void shuffle(struct lw_moves *moves, struct rng *rng)
{
    for (int i = moves->count - 1; i > 0; i--) {
        int other = rng_below(rng, i + 1);
        struct lw_move move = moves->list[i];
        moves->list[i] = moves->list[other];
        moves->list[other] = move;
    }
}

static void list_root_moves(struct lw_search *search, struct node *root)
{
    struct lw_crossings crossings[SEATS];

    look_for_threat(root);
    if (root->threatened) {
        lw_list_answers(&root->position, root->threat, &root->moves);
    } else {
        judge(search, root, crossings);
        list_quiet_moves(root, crossings);
    }
    shuffle(&root->moves, &search->rng);
}

static void deepen(struct lw_search *search, struct budget *budget, struct lw_verdict *verdict)
{
    struct node *root = search->nodes;
    struct budget first_pass = budget_of_effort(INT64_MAX);
    bool widened = false;

    search->budget = &first_pass;
    list_root_moves(search, root);
    for (int depth = 1; depth * PLY <= INT8_MAX; depth++, search->budget = budget) {
        rate_moves(search, root, verdict->move);
        int score = search_moves(search, root, depth == 1 ? -2 * PLY : (depth - 1) * PLY,
                                 -LW_WIN - 1, LW_WIN + 1);
        if (search->budget->spent) {
            if (score > -LW_SURE)
                verdict->move = root->best;
            return;
        }
        *verdict = (struct lw_verdict){root->best, score, depth};
        if (score < -LW_SURE && !widened && !root->threatened) {
            root->moves.count =
                lw_legal_moves(&root->position.board, search->seat, root->moves.list);
            widened = true;
        } else if (abs(score) > LW_SURE && LW_WIN - abs(score) <= depth) {
            return;
        }
    }
}

struct lw_verdict lw_search_run(struct lw_search *search, const struct lw_position *position,
                                int moves_left, struct budget *budget)
{
    struct lw_verdict verdict = {.score = LW_WIN};
    struct lw_position after;

    search->nodes->position = *position;
    search->seat = position->mover;
    search->moves_left = moves_left;
    if (lw_find_win(&search->nodes->position, position->mover, &verdict.move))
        return verdict;
    deepen(search, budget, &verdict);
    lw_advance(position, verdict.move, &after);
    if (abs(verdict.score) < LW_SURE)
        verdict.score += shyness(search, &after.board);
    search->past[search->past_count++ % PAST_SIZE] = position->key;
    search->past[search->past_count++ % PAST_SIZE] = after.key;
    return verdict;
}
