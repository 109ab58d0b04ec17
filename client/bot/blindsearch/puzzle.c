/* Puzzles are found, not composed: both seats play a few random moves until the events leave
 * exactly one square that is sure to hold an enemy ship. The learner has seat 0. */
#include "client/bot/blindsearch/teaching.h"

#include "common/games/blindsearch/belief.h"
#include "common/games/blindsearch/wire.h"

enum { HISTORY_MAX = SEATS * (PUZZLE_MOVES_MAX + 1), SHOTS_TO_A_SAILING = 3 };

struct history {
    int length;
    struct bs_state start, end;
    struct bs_move moves[HISTORY_MAX];
    struct bs_event events[HISTORY_MAX];
};

/* A shot at full power, as people fire, or now and then a sailing. */
static struct bs_move casual_move(const struct bs_fleet *own, bool may_sail, struct rng *rng)
{
    struct bs_move moves[BS_MOVES_MAX];
    int count = bs_legal_moves(own, moves);
    bool sails = may_sail && rng_below(rng, SHOTS_TO_A_SAILING + 1) == 0;

    for (;;) {
        struct bs_move move = moves[rng_below(rng, count)];
        if (move.power == (sails ? 0 : bs_power[move.ship]))
            return move;
    }
}

/* Too short to sink a fleet. The learner only fires, since its own sailing is no clue. */
static struct history random_history(int length, struct rng *rng)
{
    struct history history = {length};

    for (int seat = 0; seat < SEATS; seat++)
        history.start.fleets[seat] = bs_random_fleet(rng);
    history.end = history.start;
    for (int i = 0; i < length; i++) {
        history.moves[i] = casual_move(&history.end.fleets[i % SEATS], i % SEATS == 1, rng);
        history.events[i] = bs_play(&history.end, i % SEATS, history.moves[i]);
    }
    return history;
}

/* The squares that are sure to hold an enemy ship, by only those events whose bits are set. */
static bs_squares sure_squares(const struct history *history, unsigned clues)
{
    struct bs_belief belief;
    bs_squares sure = 0;

    bs_belief_start(&belief);
    for (int i = 0; i < history->length; i++)
        if (clues >> i & 1)
            (i % SEATS ? bs_belief_own_move : bs_belief_enemy_move)(&belief, history->events[i]);

    struct bs_sonar sonar = bs_belief_sonar(&belief);
    for (int square = 0; square < BS_SQUARES; square++)
        if (sonar.fleets > 0 && sonar.any[square] == sonar.fleets)
            sure |= bs_bit(square);
    return sure;
}

/* Do some `count` of the events point to the square by themselves? */
static bool clues_suffice(const struct history *history, int count, bs_squares target)
{
    for (unsigned clues = 0; clues < 1U << history->length; clues++)
        if (__builtin_popcount(clues) == count && sure_squares(history, clues) & target)
            return true;
    return false;
}

/* Every shot at the target, with one at the most power first. */
static json_t *shots_at(const struct bs_fleet *own, bs_squares target)
{
    struct bs_move moves[BS_MOVES_MAX];
    int count = bs_legal_moves(own, moves);
    json_t *answers = json_object();

    for (int power = bs_power[BS_BATTLESHIP]; power > 0; power--)
        for (int i = 0; i < count; i++)
            if (moves[i].power == power && bs_bit(moves[i].square) == target)
                json_object_set_new(answers, bs_move_text(moves[i]).text,
                                    json_pack("{ss}", "say", "Solved: that was a sure hit."));
    return answers;
}

/* The right answers, or NULL if the history is no puzzle that takes just so many clues. */
static json_t *answers_of(const struct history *history, int clues)
{
    bs_squares target = sure_squares(history, ~0U);

    if (__builtin_popcount(target) != 1)
        return NULL;
    for (int count = 1; count <= clues; count++)
        if (clues_suffice(history, count, target) != (count == clues))
            return NULL;

    json_auto_t *answers = shots_at(&history->end.fleets[0], target);
    return json_object_size(answers) > 0 ? json_incref(answers) : NULL;
}

json_t *bs_puzzle(int moves, struct rng *rng)
{
    json_t *answers, *actions = json_array();
    struct history history;
    int clues = moves + 1;

    do
        history = random_history(SEATS * clues, rng);
    while (!(answers = answers_of(&history, clues)));
    for (int i = 0; i < history.length; i++)
        json_array_append_new(actions, json_string(bs_move_text(history.moves[i]).text));

    json_t *exercise = json_pack(
        "{ss ss ss s{} so so so ss}", "game", blindsearch_game.name, "title", "A sure hit", "text",
        "Just one square is sure to hold an enemy ship: work it out from the moves so far, and "
        "fire there.",
        "settings", "setup", bs_view(&history.start, VIEW_LOG), "history", actions, "answers",
        answers, "otherwise",
        "That was no sure hit. An enemy shot comes from its square or one next to it, and its "
        "power tells which ships could have fired.");
    return json_pack("{si ss so}", "moves", moves, "solution",
                     json_object_iter_key(json_object_iter(answers)), "exercise", exercise);
}
