#include "client/bot/laserwars/fixed_depth.h"

#include "client/bot/laserwars/threats.h"

#include <stdlib.h>

enum { NOISE = 6 };

bool lw_move_wins_for(const struct lw_position *position, struct lw_move move, int winner,
                      int plies, struct budget *budget)
{
    struct lw_position after;
    enum result result = lw_advance(position, move, &after);

    if (result != RESULT_NONE)
        return (int)result == winner;
    return winner == after.mover ? lw_wins_within(&after, plies - 1, budget)
                                 : lw_loses_within(&after, plies - 1, budget);
}

bool lw_wins_within(struct lw_position *position, int plies, struct budget *budget)
{
    struct lw_move moves[LW_MOVES_MAX];

    if (plies < 1 || !budget_spend(budget, 1))
        return false;
    if (lw_find_win(position, position->mover, moves))
        return true;
    int count = plies < 3 ? 0 : lw_legal_moves(&position->board, position->mover, moves);
    for (int i = 0; i < count; i++)
        if (lw_move_wins_for(position, moves[i], position->mover, plies, budget))
            return true;
    return false;
}

static bool all_lose_within(const struct lw_position *position, const struct lw_moves *moves,
                            int plies, struct budget *budget)
{
    for (int i = 0; i < moves->count; i++)
        if (!lw_move_wins_for(position, moves->list[i], 1 - position->mover, plies, budget))
            return false;
    return true;
}

bool lw_loses_within(struct lw_position *position, int plies, struct budget *budget)
{
    struct lw_moves moves;
    struct lw_move threat;

    if (plies < 2 || !budget_spend(budget, 1) || lw_find_win(position, position->mover, &threat))
        return false;
    if (lw_find_win(position, 1 - position->mover, &threat)) {
        lw_list_answers(position, threat, &moves);
        return all_lose_within(position, &moves, plies, budget);
    }
    /* A step or rotation nearly always avoids the loss, and those are quicker to list. */
    lw_moves_of_ship(position, &moves);
    if (!all_lose_within(position, &moves, plies, budget))
        return false;
    moves.count = lw_legal_moves(&position->board, position->mover, moves.list);
    return all_lose_within(position, &moves, plies, budget);
}

struct candidate {
    struct lw_move move;
    int cost;
};

static int by_cost(const void *a, const void *b)
{
    return ((const struct candidate *)a)->cost - ((const struct candidate *)b)->cost;
}

/* Sorts the moves by preference: first those that bring its beam nearest the enemy, with some
 * noise. Moves that destroy its own ship are left out, unless there are no others. */
static int list_choices(const struct lw_position *position, struct rng *rng,
                        struct candidate choices[LW_MOVES_MAX])
{
    struct lw_move moves[LW_MOVES_MAX];
    int seat = position->mover, legal = lw_legal_moves(&position->board, seat, moves), count = 0;
    bool lit[LW_CELLS];

    lw_mark_beams(&position->board, lit);
    choices[0] = (struct candidate){moves[0]};
    for (int i = 0; i < legal; i++) {
        struct lw_board after = position->board;
        bool idle = moves[i].verb <= LW_REMOVE && !lit[moves[i].cell];
        if (!idle && lw_play(&after, seat, moves[i], NULL) == RESULT_DRAW && count == 0)
            choices[0].move = moves[i];
        if (!after.ships[seat].alive)
            continue;
        int cost = idle ? NOISE + 2 * GRID_SIZE_MAX : lw_miss_distance(&after, seat);
        cost += rng_below(rng, NOISE);
        /* The low digits break ties at random and make every key unique, as qsort() is unstable. */
        cost = (cost * 64 + rng_below(rng, 64)) * LW_MOVES_MAX + i;
        choices[count++] = (struct candidate){moves[i], cost};
    }
    qsort(choices, count, sizeof *choices, by_cost);
    return count > 0 ? count : 1;
}

struct lw_move lw_fixed_depth_move(struct lw_position *position, int plies, struct budget *budget,
                                   struct rng *rng)
{
    struct candidate choices[LW_MOVES_MAX];
    struct budget first_look = budget_of_effort(INT64_MAX);
    struct lw_move win;

    if (lw_find_win(position, position->mover, &win))
        return win;

    /* Those before the favourite are known to lose. */
    int count = list_choices(position, rng, choices), favourite = 0;
    for (int depth = 2; depth <= plies; depth++) {
        struct budget *allowed = depth == 2 ? &first_look : budget;
        int safe = favourite;
        while (safe < count &&
               lw_move_wins_for(position, choices[safe].move, 1 - position->mover, depth, allowed))
            safe++;
        if (safe == count)
            break;
        favourite = safe;
        for (int i = favourite; i < count && !allowed->spent; i++)
            if (lw_move_wins_for(position, choices[i].move, position->mover, depth, allowed))
                return choices[i].move;
    }
    return choices[favourite].move;
}

static bool notices_win(struct lw_position *position, int bends, struct lw_move *win)
{
    struct lw_board after = position->board;

    if (!lw_find_win(position, position->mover, win))
        return false;
    lw_apply(&after, position->mover, *win);
    for (struct lw_beam beam = lw_beam_of(&after, position->mover); lw_beam_advance(&after, &beam);)
        bends -= lw_is_mirror(after.cells[beam.cell]) || after.cells[beam.cell] == LW_BOMB;
    return bends >= 0;
}

struct lw_move lw_careless_move(struct lw_position *position, bool wary, int bends, struct rng *rng)
{
    struct candidate choices[LW_MOVES_MAX];
    struct lw_position after;
    struct lw_move win;

    if (notices_win(position, bends, &win))
        return win;
    int count = list_choices(position, rng, choices);
    for (int i = 0; wary && i < count; i++)
        if (lw_advance(position, choices[i].move, &after) != RESULT_NONE ||
            !notices_win(&after, bends, &win))
            return choices[i].move;
    return choices[0].move;
}

/* The worst thing about a move, least first. */
enum flaw { FLAW_NONE, FLAW_THREATENS, FLAW_EXPOSES, FLAW_ENDS_MATCH, FLAWS };

static enum flaw flaw_of(const struct lw_position *position, struct lw_move move,
                         struct lw_temper temper)
{
    struct lw_position after;
    struct lw_move win;

    if (lw_advance(position, move, &after) != RESULT_NONE)
        return FLAW_ENDS_MATCH;
    if (notices_win(&after, temper.bends, &win))
        return FLAW_EXPOSES;
    return !temper.attacking && lw_find_win(&after, position->mover, &win) ? FLAW_THREATENS
                                                                           : FLAW_NONE;
}

struct lw_move lw_gentle_move(struct lw_position *position, struct lw_temper temper,
                              struct rng *rng)
{
    struct candidate choices[LW_MOVES_MAX];
    enum flaw least = FLAWS;
    struct lw_move win;

    if (temper.warned && lw_find_win(position, position->mover, &win))
        return win;
    int count = list_choices(position, rng, choices), best = 0;
    for (int i = 0; i < count && least > FLAW_NONE; i++) {
        enum flaw flaw = flaw_of(position, choices[i].move, temper);
        if (flaw < least) {
            least = flaw;
            best = i;
        }
    }
    return choices[best].move;
}
