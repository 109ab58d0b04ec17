/* Puzzles are found, not composed: two modest players play on a small random grid until a position
 * has exactly one winning move. Every search here runs to its end, so no clock decides anything. */
#include "client/bot/laserwars/teaching.h"

#include "client/bot/laserwars/fixed_depth.h"
#include "client/bot/laserwars/threats.h"
#include "common/games/laserwars/chance.h"
#include "common/games/laserwars/wire.h"

#include <limits.h>

enum {
    GRID_SIZE = 7,
    BLUE_MIRRORS = 4,
    /* A puzzle comes after the opening, and before the mirrors crowd the grid. */
    FIRST_PLY = 3,
    LAST_PLY = 10,
    PLAYERS_PLIES = 2,
};

/* Can the mover force a win with its first `moves` moves? */
static bool wins_in(struct lw_position *position, int moves)
{
    struct budget unlimited = budget_of_effort(INT64_MAX);

    return lw_wins_within(position, 2 * moves - 1, &unlimited);
}

/* The first moves that do so, up to `enough` of them. */
static int list_wins(const struct lw_position *position, int moves, int enough,
                     struct lw_move wins[LW_MOVES_MAX])
{
    struct budget unlimited = budget_of_effort(INT64_MAX);
    int legal = lw_legal_moves(&position->board, position->mover, wins), count = 0;

    for (int i = 0; i < legal && count < enough; i++)
        if (lw_move_wins_for(position, wins[i], position->mover, 2 * moves - 1, &unlimited))
            wins[count++] = wins[i];
    return count;
}

/* Does some move win at once, or begin such a win with a threat? A line that forces from its first
 * move is one that a person can find, and the search rules most positions out far sooner. */
static bool has_forcing_win(const struct lw_position *position, int moves)
{
    struct budget unlimited = budget_of_effort(INT64_MAX);
    struct lw_move list[LW_MOVES_MAX], threat;
    int seat = position->mover, count = lw_legal_moves(&position->board, seat, list);

    for (int i = 0; i < count; i++) {
        struct lw_position after;
        if ((lw_advance(position, list[i], &after) != RESULT_NONE ||
             lw_find_win(&after, seat, &threat)) &&
            lw_move_wins_for(position, list[i], seat, 2 * moves - 1, &unlimited))
            return true;
    }
    return false;
}

static bool is_puzzle(struct lw_position *position, int moves)
{
    struct lw_move wins[LW_MOVES_MAX];

    return !wins_in(position, moves - 1) && has_forcing_win(position, moves) &&
           list_wins(position, moves, 2, wins) == 1;
}

/* The reply that holds out for all the winner's `moves`, and leaves it the fewest ways to win. */
static struct lw_move best_defence(const struct lw_position *position, int moves)
{
    struct lw_move replies[LW_MOVES_MAX], wins[LW_MOVES_MAX];
    int legal = lw_legal_moves(&position->board, position->mover, replies);
    int fewest = INT_MAX, best = 0;

    for (int i = 0; i < legal && fewest > 1; i++) {
        struct lw_position after;
        if (lw_advance(position, replies[i], &after) != RESULT_NONE || wins_in(&after, moves - 1))
            continue;
        int count = list_wins(&after, moves, fewest, wins);
        if (count < fewest) {
            fewest = count;
            best = i;
        }
    }
    return replies[best];
}

static json_t *answers_of(const struct lw_position *position, int moves);

static json_t *answer_of(const struct lw_position *position, struct lw_move win, int moves)
{
    struct lw_position threatened, defended;

    if (lw_advance(position, win, &threatened) != RESULT_NONE)
        return json_pack("{ss}", "say", "Solved: green's ship is destroyed.");

    struct lw_move reply = best_defence(&threatened, moves - 1);
    lw_advance(&threatened, reply, &defended);
    return json_pack("{ss ss so ss}", "say",
                     moves == 2 ? "Right: green has no defence. Now hit its ship."
                                : "Right. Now win in two more moves.",
                     "reply", lw_move_text(reply).text, "answers", answers_of(&defended, moves - 1),
                     "otherwise",
                     moves == 2 ? "That does not destroy green's ship."
                                : "After that, green can hold out. You need to win in two.");
}

static json_t *answers_of(const struct lw_position *position, int moves)
{
    struct lw_move wins[LW_MOVES_MAX];
    int count = list_wins(position, moves, INT_MAX, wins);
    json_t *answers = json_object();

    for (int i = 0; i < count; i++)
        json_object_set_new(answers, lw_move_text(wins[i]).text,
                            answer_of(position, wins[i], moves));
    return answers;
}

/* The same board, with each seat's ship and mirrors given to the other. */
static struct lw_board with_colours_swapped(const struct lw_board *board)
{
    struct lw_board swapped = *board;

    for (int cell = 0; cell < LW_CELLS; cell++) {
        int thing = board->cells[cell];
        if (lw_is_mirror(thing) && lw_owner(thing) != LW_BLUE)
            swapped.cells[cell] = lw_mirror(1 - lw_owner(thing), lw_tilt(thing));
    }
    for (int seat = 0; seat < SEATS; seat++) {
        swapped.ships[seat] = board->ships[1 - seat];
        swapped.cells[swapped.ships[seat].cell] = LW_SHIP + seat;
    }
    return swapped;
}

/* Plays the start of one match, and tries each position with either seat to move. */
static bool find_puzzle(const json_t *settings, int moves, struct rng *rng,
                        struct lw_position *puzzle)
{
    struct budget unlimited = budget_of_effort(INT64_MAX);
    struct lw_board board;

    if (!lw_random_board(&board, settings, rng, NULL))
        return false;
    for (int ply = 1; ply <= LAST_PLY; ply++) {
        struct lw_position position = lw_position_of(&board, (ply - 1) % SEATS);
        struct lw_move move = lw_fixed_depth_move(&position, PLAYERS_PLIES, &unlimited, rng);
        if (lw_play(&board, position.mover, move, NULL) != RESULT_NONE)
            return false;
        for (int seat = 0; ply >= FIRST_PLY && seat < SEATS; seat++) {
            struct lw_board as_red = seat ? with_colours_swapped(&board) : board;
            *puzzle = lw_position_of(&as_red, 0);
            if (is_puzzle(puzzle, moves))
                return true;
        }
    }
    return false;
}

json_t *lw_puzzle(int moves, struct rng *rng)
{
    static const struct {
        const char *title, *text, *otherwise;
    } words[PUZZLE_MOVES_MAX] = {
        {"Win in one", "You are red. Find the one move that destroys green's ship.",
         "That does not destroy green's ship."},
        {"Win in two", "You are red. Find the one move that wins in two, whatever green does.",
         "After that, green can hold out. Look for a threat that it cannot stop."},
        {"Win in three", "You are red. Find the one move that wins in three, whatever green does.",
         "After that, green can hold out. Look for a move that leaves it little choice."},
    };
    json_auto_t *given = json_pack("{si si}", "size", GRID_SIZE, "mirrors", BLUE_MIRRORS),
                *complete = settings_complete(&laserwars_game, given, NULL);
    struct lw_position puzzle;

    while (!find_puzzle(complete, moves, rng, &puzzle))
        continue;

    json_auto_t *grid = lw_grid(&puzzle.board), *answers = answers_of(&puzzle, moves);
    json_t *energies = json_pack("{si si}", "start_energy", puzzle.board.start_energy,
                                 "mirror_energy", puzzle.board.mirror_energy);
    json_t *settings = json_copy(energies);
    json_object_set(settings, "grid", grid);
    json_t *exercise =
        json_pack("{ss ss ss so s[] sO ss}", "game", laserwars_game.name, "title",
                  words[moves - 1].title, "text", words[moves - 1].text, "settings", settings,
                  "history", "answers", answers, "otherwise", words[moves - 1].otherwise);
    return json_pack("{sO so si ss so}", "grid", grid, "settings", energies, "moves", moves,
                     "solution", json_object_iter_key(json_object_iter(answers)), "exercise",
                     exercise);
}
