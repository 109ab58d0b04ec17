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
};

struct lw_level {
    const char *name;
    int lookahead, skill, think_ms;
};

static const struct lw_level levels[] = {
    {"random", 0, 0, 10},      {"easy", 1, 9, 100},        {"medium", 2, 4, 100},
    {"hard", NO_LIMIT, 2, 20}, {"best", NO_LIMIT, 0, 500},
};

struct lw_mind {
    int seat, lookahead, skill;
    bool random;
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
        .random = level == levels && options->lookahead == BOT_UNSET,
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

    if (mind->random)
        return moves[rng_below(&mind->rng, lw_legal_moves(&position->board, mind->seat, moves))];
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

/* The score always comes from the search. If another player picks the move, that search is brief.
 */
static struct lw_scored_move think(struct lw_mind *mind, struct lw_position *position,
                                   int moves_left, struct budget *budget)
{
    bool careless = is_careless(mind);
    struct budget brief = budget_of_effort(BRIEF_EFFORT);

    if (position->mover != mind->seat || (mind->lookahead == NO_LIMIT && !careless))
        return lw_search_run(mind->search, position, moves_left, budget);

    struct lw_scored_move best = lw_search_run(mind->search, position, moves_left, &brief);
    best.move = choose_without_search(mind, position, careless, budget);
    return best;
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
