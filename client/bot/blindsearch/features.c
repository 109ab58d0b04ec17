#include "client/bot/blindsearch/features.h"

#include <stdlib.h>
#include <string.h>

enum { LONG_MATCH = 200 };

/* Each square's symmetry class, from 0 (a corner) to 5 (the centre). */
static const uint8_t SQUARE_CLASS[BS_SQUARES] = {
    0, 1, 2, 1, 0, 1, 3, 4, 3, 1, 2, 4, 5, 4, 2, 1, 3, 4, 3, 1, 0, 1, 2, 1, 0,
};

/* The offset class, indexed by the columns and rows between two ships. */
static const uint8_t RANGE[BS_SIZE][BS_SIZE] = {
    {0, 1, 3, 6, 7}, {1, 2, 4, 6, 7}, {3, 4, 5, 6, 7}, {6, 6, 6, 6, 7}, {7, 7, 7, 7, 7},
};

/* What the own fleet can fire at. */
struct cover {
    bs_squares by_ship[BS_SHIPS], all;
};

static float lower(float a, float b)
{
    return a < b ? a : b;
}

static float higher(float a, float b)
{
    return a > b ? a : b;
}

static float share_of_sea(bs_squares squares)
{
    return __builtin_popcount(squares) * (1.0f / BS_SQUARES);
}

static void describe_exposure(struct bs_own_features *ship_features,
                              const struct bs_outlook *outlook, int ship)
{
    const struct bs_chart *shown = outlook->shown;
    int at = (uint8_t)outlook->own.at[ship];
    float seeming_threat = 0;

    for (bs_squares left = shown->sums.possible[ship]; left;) {
        int square = bs_take(&left);
        seeming_threat += shown->sums.at[ship][square] * outlook->enemy->threat[square];
    }
    ship_features->seen = shown->sums.at[ship][at];
    ship_features->aimed_at = shown->any[at];
    ship_features->standing_out = shown->any[at] / shown->best_near[at];
    ship_features->peak = shown->peak[ship];
    ship_features->focus = shown->focus[ship];
    ship_features->spread = share_of_sea(shown->sums.possible[ship]);
    ship_features->life_known = shown->sums.life[ship][outlook->own.life[ship]];
    ship_features->seeming_threat = seeming_threat;
}

static void describe_surroundings(struct bs_own_features *ship_features,
                                  const struct bs_outlook *outlook, int ship)
{
    const struct bs_chart *enemy = outlook->enemy;
    int at = (uint8_t)outlook->own.at[ship];
    bs_squares blocked = bs_occupied(&outlook->own);
    float safest_exit = 1, safe_exits = 0, target_life = 0, doom = 0;

    for (bs_squares left = bs_around(at); left;) {
        int square = bs_take(&left);
        float threat = blocked & bs_bit(square) ? 1 : enemy->threat[square];
        safest_exit = lower(safest_exit, threat);
        safe_exits += higher(0, 1 - BS_POWER_MAX * threat);
        target_life = higher(target_life, enemy->sums.life_at[square]);
    }
    for (int other = 0; other < BS_SHIPS; other++)
        if (bs_power[other] >= outlook->own.life[ship])
            doom = higher(doom, enemy->reach[other][at]);
    ship_features->threat = enemy->threat[at];
    ship_features->danger = enemy->threat[at] * ship_features->aimed_at;
    ship_features->likely_danger = enemy->threat[at] * ship_features->standing_out;
    ship_features->doom = doom * ship_features->aimed_at;
    ship_features->safest_exit = safest_exit;
    ship_features->safe_exits = safe_exits / 4;
    ship_features->target = enemy->best_near[at];
    ship_features->target_life = target_life / BS_LIFE_MAX;
    ship_features->far_target = enemy->best_far[at];
}

static void describe_own(struct bs_own_features *ship_features, const struct bs_outlook *outlook,
                         int ship)
{
    const struct bs_fleet *own = &outlook->own;
    int next = (ship + 1) % BS_SHIPS;
    int apart = own->life[next] ? bs_distance(own->at[ship], own->at[next]) : 0;

    ship_features->life[own->life[ship] - 1] = 1;
    ship_features->health = own->life[ship] / 4.0f;
    ship_features->square_class[SQUARE_CLASS[own->at[ship]]] = 1;
    ship_features->beside_next = apart == 1;
    ship_features->near_next = apart == 2;
    describe_exposure(ship_features, outlook, ship);
    describe_surroundings(ship_features, outlook, ship);
}

static int power_on(const struct cover *cover, int square)
{
    for (int ship = 0; ship < BS_SHIPS; ship++)
        if (cover->by_ship[ship] & bs_bit(square))
            return bs_power[ship];
    return 0;
}

static void describe_enemy(struct bs_enemy_features *ship_features,
                           const struct bs_outlook *outlook, const struct cover *cover, int ship)
{
    const struct bs_chart *enemy = outlook->enemy;
    struct bs_enemy_features sum = {.health = enemy->mean_life[ship] / 4,
                                    .peak = enemy->peak[ship],
                                    .focus = enemy->focus[ship],
                                    .spread = share_of_sea(enemy->sums.possible[ship])};
    const float *next = enemy->reach[(ship + 1) % BS_SHIPS];
    const float *last = enemy->reach[(ship + 2) % BS_SHIPS];
    float sunk_by[BS_POWERS] = {0};

    memcpy(sum.life, &enemy->sums.life[ship][1], sizeof sum.life);
    for (int power = 1; power <= BS_POWER_MAX; power++)
        sunk_by[power] = sunk_by[power - 1] + enemy->sums.life[ship][power];
    for (bs_squares left = enemy->sums.possible[ship]; left;) {
        int square = bs_take(&left), power = power_on(cover, square);
        int exits = __builtin_popcount(bs_around(square) & ~cover->all);
        float chance = enemy->sums.at[ship][square];
        sum.square_class[SQUARE_CLASS[square]] += chance;
        sum.fear += chance * outlook->shown->threat[square];
        sum.covered += chance * power * (1.0f / BS_POWER_MAX);
        sum.target = higher(sum.target, chance * power * (1.0f / BS_POWER_MAX));
        sum.doom = higher(sum.doom, chance * sunk_by[power]);
        sum.trapped += chance * (exits == 0);
        sum.exits += chance * exits * (1.0f / 6);
        sum.guarded += chance * (next[square] + last[square]);
    }
    *ship_features = sum;
}

static int shots_to_sink(int life, int power)
{
    static const uint8_t SHOTS[BS_POWER_MAX][BS_LIFE_MAX + 1] = {
        {0, 1, 2, 3, 4, 5, 6}, {0, 1, 1, 2, 2, 3, 3}, {0, 1, 1, 1, 2, 2, 2}};

    return SHOTS[power - 1][life];
}

static void describe_pair(struct bs_pair_features *pair, const struct bs_outlook *outlook, int ship,
                          int other)
{
    const struct bs_chart *enemy = outlook->enemy;
    int at = (uint8_t)outlook->own.at[ship];
    struct square from = bs_square(at);
    float duel = shots_to_sink(outlook->own.life[ship], bs_power[other]);

    for (bs_squares left = enemy->sums.possible[other]; left;) {
        int square = bs_take(&left);
        struct square to = bs_square(square);
        pair->range[RANGE[abs(to.column - from.column)][abs(to.row - from.row)]] +=
            enemy->sums.at[other][square];
    }
    for (bs_squares left = enemy->sums.possible[other] & bs_around(at); left;)
        pair->aiming = higher(pair->aiming, enemy->sums.at[other][bs_take(&left)]);
    for (int life = 1; life <= BS_LIFE_MAX; life++)
        duel -= enemy->sums.life[other][life] * shots_to_sink(life, bs_power[ship]);
    pair->duel = lower(higher(duel / 2, -1), 1);
    pair->exposed = enemy->reach[other][at] * outlook->shown->any[at];
}

static void describe_match(struct bs_features *features, const struct bs_outlook *outlook)
{
    float moves_left = lower(higher(outlook->moves_left, 0), LONG_MATCH);

    features->own_entropy = outlook->shown->sums.entropy / 5;
    features->enemy_entropy = outlook->enemy->sums.entropy / 5;
    features->time_left = moves_left / LONG_MATCH;
    features->time_short = 16 / (8 + moves_left);
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        features->own_health += features->own[ship].health / 2;
        features->enemy_health += features->enemy[ship].health / 2;
        features->own_power += outlook->own.life[ship] ? bs_power[ship] / 3.0f : 0;
        features->enemy_power += outlook->enemy->sums.possible[ship] ? bs_power[ship] / 3.0f : 0;
        features->top_danger = higher(features->top_danger, features->own[ship].danger);
        features->top_target = higher(features->top_target, features->enemy[ship].target);
    }
    features->lead_in_time = (features->own_health - features->enemy_health) * features->time_left;
    if (outlook->suspicion)
        memcpy(features->style, outlook->suspicion->style, sizeof features->style);
}

void bs_describe(union bs_inputs *inputs, const struct bs_outlook *outlook)
{
    struct bs_features *features = &inputs->named;
    const bs_squares *possible = outlook->enemy->sums.possible;
    struct cover cover = {0};

    memset(inputs, 0, sizeof *inputs);
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        if (!outlook->own.life[ship])
            continue;
        cover.all |= cover.by_ship[ship] = bs_around(outlook->own.at[ship]);
        describe_own(&features->own[ship], outlook, ship);
        for (int other = 0; other < BS_SHIPS; other++)
            if (possible[other])
                describe_pair(&features->pairs[ship][other], outlook, ship, other);
    }
    for (int ship = 0; ship < BS_SHIPS; ship++)
        if (possible[ship])
            describe_enemy(&features->enemy[ship], outlook, &cover, ship);
    describe_match(features, outlook);
}

void bs_describe_position(union bs_inputs *inputs, const struct bs_position *position,
                          struct rng *rng)
{
    struct bs_sample sample;
    struct bs_chart shown, enemy;

    bs_sample_own(&sample, position, rng);
    bs_chart_draw(&shown, &sample);
    bs_sample_enemy(&sample, position, rng);
    bs_chart_draw(&enemy, &sample);
    bs_describe(inputs, &(struct bs_outlook){position->own, &shown, &enemy, position->suspicion,
                                             position->known->moves_left});
}
