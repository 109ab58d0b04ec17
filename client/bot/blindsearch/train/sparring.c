#include "client/bot/blindsearch/train/sparring.h"

#include "client/bot/blindsearch/greedy.h"
#include "common/memory.h"

#include <math.h>
#include <string.h>

enum { BY_NEAREST_SHIP, BY_STRONGEST_SHIP, BY_MEAN_DISTANCE, BY_BEST_GAIN, APPROACHES };

/* The inputs of a scripted player's `score` function. */
struct script_input {
    const struct quirks *quirks;
    const struct bs_fleet *own;
    struct bs_damage damage;
    const float *hit; /* by square */
    int likeliest;
    struct bs_sample shown;
    struct bs_chart enemy;
};

static float mean_distance(const struct script_input *input, int from)
{
    float sum = 0;

    for (int square = 0; square < BS_SQUARES; square++)
        sum += input->hit[square] * bs_distance(from, square);
    return sum;
}

/* Scores a sailing move. Always negative, so that any useful shot ranks higher. */
static float closeness(const struct script_input *input, struct bs_move move)
{
    int from = (uint8_t)input->own->at[move.ship];
    int distance = bs_distance(move.square, input->likeliest);

    switch (input->quirks->approach) {
    case BY_NEAREST_SHIP:
        return -1 - distance;
    case BY_STRONGEST_SHIP:
        return -1 - distance - BS_SIZE * move.ship;
    case BY_MEAN_DISTANCE:
        return -1 - mean_distance(input, move.square);
    default:
        return -10 + bs_power[move.ship] * (bs_distance(from, input->likeliest) - distance);
    }
}

static float shot_value(const struct script_input *input, struct bs_move shot)
{
    float hit = input->hit[shot.square];

    if (hit <= input->quirks->least_hit)
        return -100;
    if (input->quirks->counts_overkill)
        return hit * shot.power;
    return input->damage.of[shot.power][shot.square] +
           (input->quirks->spares_power ? -1e-5f : 1e-5f) * shot.power;
}

static float greedy_score(const struct script_input *input, struct bs_move move)
{
    return move.power ? shot_value(input, move) : closeness(input, move);
}

/* Never sails, and until it has a good shot fires only to let the turn pass. */
static float ambusher_score(const struct script_input *input, struct bs_move move)
{
    return move.power ? fmaxf(shot_value(input, move), -move.power) : -INFINITY;
}

static float expected_reply(const struct script_input *input, struct bs_move move)
{
    struct bs_fleet own = *input->own;
    struct bs_chart shown;
    float worst = 0;

    bs_chart_after(&shown, &input->shown, &own, move);
    if (!move.power)
        own.at[move.ship] = move.square;
    for (bs_squares left = bs_occupied(&own); left;) {
        int at = bs_take(&left);
        worst = fmaxf(worst, bs_power[BS_BATTLESHIP] * input->enemy.threat[at] * shown.any[at]);
    }
    return worst;
}

/* Greedy's score, minus the damage expected from the enemy's reply. */
static float wary_score(const struct script_input *input, struct bs_move move)
{
    float gain = move.power ? input->damage.of[move.power][move.square]
                            : 0.1f + closeness(input, move) / 200;

    return gain - input->quirks->caution * expected_reply(input, move);
}

static float peril(const struct script_input *input, int at)
{
    float sum = 0;

    for (int square = 0; square < BS_SQUARES; square++)
        sum += input->hit[square] / (1 << 2 * (bs_distance(at, square) + (at == square)));
    return sum - 0.005f * __builtin_popcount(bs_around(at));
}

/* Sails away from the enemy, and fires only if the chance is above its `least_hit`. */
static float runner_score(const struct script_input *input, struct bs_move move)
{
    if (move.power)
        return shot_value(input, move);
    return peril(input, input->own->at[move.ship]) - peril(input, move.square);
}

static const struct contender partners[] = {
    {{"greedies"}, BS_GREEDY, greedy_score},
    {{"wary"}, BS_WARY, wary_score},
    {{"ambusher"}, BS_WARY, ambusher_score, {.least_hit = 0.3f}},
    {{"runner"}, BS_RUNNER, runner_score, {.least_hit = 1}},
    {{"raider"}, BS_RUNNER, runner_score, {.least_hit = 0.6f}},
    {{"plain", BS_BY_NETWORK, 0.004f}, BS_CAREFUL},
    {{"reader", BS_BY_NETWORK, 0.004f, .reads_habits = true}, BS_CAREFUL},
};

static void draw_quirks(struct quirks *quirks, struct rng *rng)
{
    quirks->first_of_equals = rng_below(rng, 2);
    quirks->counts_overkill = rng_below(rng, 2);
    quirks->spares_power = rng_below(rng, 3) == 0;
    quirks->approach = rng_below(rng, APPROACHES);
    quirks->caution = 0.5 + rng_fraction(rng);
    if (rng_below(rng, 4) == 0)
        quirks->least_hit += 0.15 * rng_fraction(rng);
}

bool contender_draw(struct contender *contender, const char *name, struct rng *rng)
{
    static const int STYLE_OF_METHOD[] = {[BS_BY_CHANCE] = BS_AIMLESS,
                                          [BS_BY_HUNCH] = NO_STYLE,
                                          [BS_BY_GREED] = BS_GREEDY,
                                          [BS_BY_NETWORK] = BS_CAREFUL};
    const struct bs_level *level = bs_level_named(name);

    if (level) {
        *contender = (struct contender){*level, STYLE_OF_METHOD[level->method]};
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(partners); i++) {
        if (strcmp(partners[i].level.name, name) == 0) {
            *contender = partners[i];
            draw_quirks(&contender->quirks, rng);
            return true;
        }
    }
    return false;
}

struct bs_move contender_move(const struct contender *contender, const struct bs_position *position,
                              struct rng *rng)
{
    struct script_input input = {&contender->quirks, &position->own, bs_expected_damage(position)};
    struct bs_choice choice = {.rng = contender->quirks.first_of_equals ? NULL : rng};
    struct bs_move moves[BS_MOVES_MAX];
    int count = bs_legal_moves(input.own, moves);
    struct bs_sample enemy;

    input.hit = input.damage.of[1];
    for (int square = 0; square < BS_SQUARES; square++)
        if (input.hit[square] > input.hit[input.likeliest])
            input.likeliest = square;
    bs_sample_enemy(&enemy, position, rng);
    bs_chart_draw(&input.enemy, &enemy);
    bs_sample_own(&input.shown, position, rng);
    for (int i = 0; i < count; i++)
        bs_choice_offer(&choice, moves[i], contender->score(&input, moves[i]));
    return choice.move;
}
