/* What there is to say of a move. Each phrase is proved by the rules or by an exact search, and
 * none rests on the network's opinion. */
#include "client/bot/laserwars/teaching.h"

#include "client/bot/laserwars/fixed_depth.h"
#include "client/bot/laserwars/threats.h"
#include "common/games/laserwars/chance.h"
#include "common/games/laserwars/wire.h"

/* For each proof. One that needs more is given up, and its phrase is not used. */
enum { PROOF_EFFORT = 20000, WIN_MOVES_MAX = 3 };

static const char *const win_lengths[WIN_MOVES_MAX + 1] = {NULL, "one", "two", "three"};

struct scene {
    struct lw_position position;
    int plies_left; /* until the move limit */
    bool spawning;  /* chance may then spoil any plan */
};

enum proof { DISPROVED, UNKNOWN, PROVED };

/* Does the move let `winner` force a win within so many plies, the move's own included? */
static enum proof forces_win(const struct scene *scene, struct lw_move move, int winner, int plies)
{
    struct budget budget = budget_of_effort(PROOF_EFFORT);

    if (scene->spawning && plies > 2)
        return UNKNOWN;
    if (lw_move_wins_for(&scene->position, move, winner,
                         plies < scene->plies_left ? plies : scene->plies_left, &budget))
        return PROVED;
    return budget.spent ? UNKNOWN : DISPROVED;
}

static enum proof wins_in(const struct scene *scene, struct lw_move move, int moves)
{
    return forces_win(scene, move, scene->position.mover, 2 * moves - 1);
}

/* `moves` counts the other seat's, so 0 is for a move that destroys its own ship. */
static enum proof loses_in(const struct scene *scene, struct lw_move move, int moves)
{
    return forces_win(scene, move, 1 - scene->position.mover, moves ? 2 * moves : 1);
}

static const char *quiet_reason(struct lw_position before, struct lw_position after)
{
    int seat = before.mover, other = 1 - seat;
    struct lw_move win;
    bool threatens = lw_find_win(&after, seat, &win);

    if (lw_find_win(&before, other, &win))
        return threatens ? "this stops the threat, and makes one of your own"
                         : "this stops the threat to your ship";
    if (threatens)
        return "this threatens to win next move";
    if (lw_miss_distance(&after.board, seat) < lw_miss_distance(&before.board, seat))
        return "this brings your beam nearer the other ship";
    if (lw_miss_distance(&after.board, other) > lw_miss_distance(&before.board, other))
        return "this keeps the other beam further from your ship";
    return "this keeps your ship safe for now";
}

static struct phrase reason_for(const struct scene *scene, struct lw_move move)
{
    struct budget unlimited = budget_of_effort(INT64_MAX);
    struct lw_position before = scene->position, after;
    enum result result = lw_advance(&before, move, &after);

    for (int moves = 1; moves <= WIN_MOVES_MAX; moves++)
        if (wins_in(scene, move, moves) == PROVED)
            return text_format("this wins in %s", win_lengths[moves]);
    if (loses_in(scene, move, 1) == PROVED)
        return text_format(lw_loses_within(&before, 2, &unlimited) ? "no move saves your ship"
                                                                   : "this leaves your ship open");
    if (result == RESULT_DRAW || scene->plies_left == 1)
        return text_format("this ends the match in a draw");
    return text_format("%s", quiet_reason(before, after));
}

/* The gravest fault of the move that the best one does not share. */
static struct phrase mistake_of(const struct scene *scene, struct lw_move move, struct lw_move best)
{
    if (loses_in(scene, move, 0) == PROVED && loses_in(scene, best, 0) == DISPROVED)
        return text_format("this destroyed your own ship");
    if (loses_in(scene, move, 1) == PROVED && loses_in(scene, best, 1) == DISPROVED)
        return text_format("this left your ship open");
    for (int moves = 1; moves <= WIN_MOVES_MAX; moves++)
        if (wins_in(scene, best, moves) == PROVED && wins_in(scene, move, moves) == DISPROVED)
            return text_format("this missed a win in %s", win_lengths[moves]);
    if (loses_in(scene, move, 2) == PROVED && loses_in(scene, best, 2) == DISPROVED)
        return text_format("this let the other side win in two");
    return (struct phrase){""};
}

struct remarks lw_explain(const struct transcript *stream, const char *best, const char *played)
{
    struct lw_move best_move, played_move;
    struct remarks remarks = {0};
    struct lw_board board;

    if (!lw_board_read(json_object_get(stream->newest, "view"), stream->settings, &board, NULL) ||
        !lw_move_parse(best, board.size, &best_move, NULL))
        return remarks;

    uint8_t percents[LW_KINDS];
    struct scene scene = {
        lw_position_of(&board, json_int(stream->newest, "turn", 0)),
        json_int(stream->settings, "max_moves", 0) - (stream->state_count - 1),
        lw_spawn_percents(stream->settings, transcript_any_bot(stream), percents)};
    remarks.reason = reason_for(&scene, best_move);
    if (lw_move_parse(played, board.size, &played_move, NULL))
        remarks.mistake = mistake_of(&scene, played_move, best_move);
    return remarks;
}
