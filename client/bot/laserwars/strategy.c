/* Laserwars behind the strategy interface: the levels, and which player makes each move. */
#include "client/bot/strategy.h"

#include "client/bot/laserwars/fixed_depth.h"
#include "client/bot/laserwars/search.h"
#include "client/bot/laserwars/teaching.h"
#include "common/games/laserwars/wire.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>

enum {
    NO_LIMIT = BOT_UNSET,
    /* An explicit lookahead should reach its depth, so it gets more time than any level. */
    LOOKAHEAD_MS = 10000,
    BRIEF_EFFORT = 100,
    GENTLE_ATTACK_PERCENT = 15,
};

/* A level's manner holds only while no lookahead is given. */
enum manner { MANNER_EARNEST, MANNER_RANDOM, MANNER_GENTLE, MANNER_GUIDED };

struct lw_level {
    const char *name;
    int lookahead, skill, think_ms;
    enum manner manner;
};

/* Each falls to one more idea: easy to seeing threats, medium to a threat that cannot be stopped,
 * and hard to a longer plan. */
static const struct lw_level levels[] = {
    {"random", 0, 0, 10, MANNER_RANDOM}, {"easy", 1, 4, 100, MANNER_GENTLE}, {"medium", 1, 0, 100},
    {"hard", 3, 0, 500, MANNER_GUIDED},  {"best", NO_LIMIT, 0, 500},
};

struct lw_mind {
    int seat, lookahead, skill;
    enum manner manner;
    bool warned; /* of the newest state: see struct lw_temper */
    struct rng rng;
    struct lw_search *search;
};

static const struct lw_level *level_of(const struct bot_options *options)
{
    const struct lw_level *level = levels;

    while (level < levels + COUNT_OF(levels) - 1 && !text_equal(level->name, options->level))
        level++;
    return level;
}

static int think_ms(const struct bot_options *options)
{
    return options->lookahead == BOT_UNSET ? level_of(options)->think_ms : LOOKAHEAD_MS;
}

static void *mind_new(const struct bot_options *options, int seat, uint64_t seed)
{
    const struct lw_level *level = level_of(options);
    struct lw_mind *mind = xmalloc(sizeof *mind);

    *mind = (struct lw_mind){
        .seat = seat,
        .lookahead = options->lookahead == BOT_UNSET ? level->lookahead : options->lookahead,
        .skill = options->skill == BOT_UNSET ? level->skill : options->skill,
        .manner = options->lookahead == BOT_UNSET ? level->manner : MANNER_EARNEST,
        .rng = rng_seeded(seed),
    };
    mind->search = lw_search_new(lw_built_in_network(), rng_next(&mind->rng));
    return mind;
}

static void mind_free(void *mind)
{
    free(((struct lw_mind *)mind)->search);
    free(mind);
}

static struct lw_move choose_without_search(struct lw_mind *mind, struct lw_position *position,
                                            bool careless, struct budget *budget)
{
    struct lw_move moves[LW_MOVES_MAX];

    if (mind->manner == MANNER_RANDOM)
        return moves[rng_below(&mind->rng, lw_legal_moves(&position->board, mind->seat, moves))];
    if (mind->manner == MANNER_GENTLE) {
        struct lw_temper temper = {careless ? rng_below(&mind->rng, 2) : LW_ENDLESS, mind->warned};
        temper.attacking = rng_below(&mind->rng, 100) < GENTLE_ATTACK_PERCENT;
        return lw_gentle_move(position, temper, &mind->rng);
    }
    if (careless)
        return lw_careless_move(position, mind->lookahead != 0, rng_below(&mind->rng, 2),
                                &mind->rng);
    return lw_fixed_depth_move(position, mind->lookahead + 1, budget, &mind->rng);
}

/* On 2% of its moves at skill 1, on 27% at 5, and on all at the highest. */
static bool is_careless(struct lw_mind *mind)
{
    return rng_below(&mind->rng, BOT_SKILL_MAX * (BOT_SKILL_MAX + 1)) <
           mind->skill * (mind->skill + 1);
}

/* A fixed depth alone has no plan, so where it proves nothing the search's move is better. */
static struct lw_move guided(const struct lw_mind *mind, const struct lw_position *position,
                             struct lw_move exact, struct lw_move searched, struct budget *budget)
{
    int plies = mind->lookahead + 1;

    return lw_move_wins_for(position, exact, mind->seat, plies, budget) ||
                   lw_move_wins_for(position, searched, 1 - mind->seat, plies, budget)
               ? exact
               : searched;
}

/* The score always comes from the search. If another player picks the move, that search is brief.
 */
static struct lw_scored_move think(struct lw_mind *mind, struct lw_position *position,
                                   int moves_left, struct budget *budget)
{
    bool careless = is_careless(mind);
    bool is_guided = mind->manner == MANNER_GUIDED;
    /* With no effort, the search judges only the position after each of its own moves. */
    struct budget brief = budget_of_effort(is_guided ? 0 : BRIEF_EFFORT);

    if (position->mover != mind->seat || (mind->lookahead == NO_LIMIT && !careless))
        return lw_search_run(mind->search, position, moves_left, budget);

    struct lw_scored_move best = lw_search_run(mind->search, position, moves_left, &brief);
    struct lw_move move = choose_without_search(mind, position, careless, budget);
    best.move = is_guided && !careless ? guided(mind, position, move, best.move, budget) : move;
    return best;
}

/* Could the seat already have won at once in the state before the newest, were it to move? */
static bool had_threat(const struct transcript *stream, int seat)
{
    json_auto_t *state =
        stream->state_count > 1 ? transcript_state(stream, stream->state_count - 2) : NULL;
    struct lw_move wins[LW_MOVES_MAX];
    struct lw_board board;

    return lw_board_read(json_object_get(state, "view"), stream->settings, &board, NULL) &&
           lw_winning_moves(&board, seat, wins) > 0;
}

static bool decide(void *memory, const struct transcript *stream, struct budget *budget,
                   struct decision *decision, struct why *why)
{
    int turn = json_int(stream->newest, "turn", NO_SEAT);
    struct lw_mind *mind = memory;
    struct lw_board board;

    if (turn == NO_SEAT)
        return refuse(why, "nobody is to move");
    if (!lw_board_read(json_object_get(stream->newest, "view"), stream->settings, &board, why) ||
        !lw_check_start(&board, why))
        return false;

    mind->warned = mind->manner == MANNER_GENTLE && had_threat(stream, mind->seat);

    struct lw_position position = lw_position_of(&board, turn);
    int moves_left = json_int(stream->settings, "max_moves", 0) - (stream->state_count - 1);
    struct lw_scored_move best = think(mind, &position, moves_left, budget);
    *decision = turn == mind->seat
                    ? (struct decision){lw_move_text(best.move), lw_chance_of(best.score)}
                    : (struct decision){.chance = lw_chance_of(-best.score)};
    return true;
}

static bool is_damage(const json_t *event)
{
    return json_is(event, "event", "blast") || json_is(event, "event", "destroyed");
}

const struct strategy laserwars_strategy = {
    .think_ms = think_ms,
    .mind_new = mind_new,
    .mind_free = mind_free,
    .decide = decide,
    .is_damage = is_damage,
    .explain = lw_explain,
    .puzzle = lw_puzzle,
};
