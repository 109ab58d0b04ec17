#include "client/bot/blindsearch/lookahead.h"

#include <math.h>

/* The distinct results of a shot: a hit is announced with the total damage, and a sinking with the
 * ship's name. */
enum { MISSES = 2, STRIKES = BS_LIFE_MAX + BS_SHIPS };

/* Outcomes less likely than this are not evaluated. */
static const float NEGLIGIBLE = 0.004f;

struct lookahead {
    const struct bs_position *position;
    struct bs_sample own, enemy;
    struct bs_chart enemy_now;
    struct bs_activations activations;
    struct bs_ranking *ranking;
};

/* The enemy sample, split by what a shot at one square would find. */
struct findings {
    struct bs_chart misses[MISSES]; /* by outcome */
    int struck_count;
    const struct bs_guess *struck[BS_SAMPLE_MAX + 2];
};

static float evaluate(struct lookahead *look, struct bs_fleet own, const struct bs_chart *shown,
                      const struct bs_chart *enemy)
{
    const bs_squares *afloat = enemy->sums.possible;
    int moves_left = look->position->known->moves_left - 1;
    union bs_inputs inputs;

    if (!(afloat[BS_BATTLESHIP] | afloat[BS_CRUISER] | afloat[BS_DESTROYER]))
        return 1;
    if (moves_left <= 0)
        return 0;
    bs_describe(&inputs,
                &(struct bs_outlook){own, shown, enemy, look->position->suspicion, moves_left});
    look->ranking->evaluated++;
    return bs_evaluate(&look->activations, &inputs);
}

static void offer(struct lookahead *look, struct bs_move move, float value)
{
    look->ranking->list[look->ranking->count++] = (struct bs_rated_move){move, value};
}

static void weigh_sailing(struct lookahead *look, struct bs_move move)
{
    struct bs_fleet own = look->position->own;
    struct bs_chart shown;

    bs_chart_after(&shown, &look->own, &own, move);
    own.at[move.ship] = move.square;
    offer(look, move, evaluate(look, own, &shown, &look->enemy_now));
}

static void finish_likely(struct bs_chart *charts, int count)
{
    for (int i = 0; i < count; i++)
        if (charts[i].sums.mass >= NEGLIGIBLE)
            bs_chart_finish(&charts[i]);
}

static void sort_findings(struct findings *findings, const struct bs_sample *enemy, int square)
{
    bs_squares near = bs_around(square);

    findings->struck_count = 0;
    for (int i = 0; i < MISSES; i++)
        bs_chart_clear(&findings->misses[i]);
    for (int i = 0; i < enemy->count; i++) {
        const struct bs_guess *guess = &enemy->guesses[i];
        bs_squares occupied = bs_occupied(&guess->fleet);
        if (occupied & bs_bit(square))
            findings->struck[findings->struck_count++] = guess;
        else
            bs_chart_add(&findings->misses[occupied & near ? BS_HIGH_WAVE : BS_NO_WAVE], guess,
                         &guess->fleet);
    }
    finish_likely(findings->misses, MISSES);
}

/* Gives the number of charts, one for each event that the shot may bring. */
static int chart_strikes(struct bs_chart charts[STRIKES], const struct findings *findings,
                         struct bs_move shot)
{
    struct bs_chart *chart_of[STRIKES] = {0};
    int count = 0;

    for (int i = 0; i < findings->struck_count; i++) {
        struct bs_fleet fleet = findings->struck[i]->fleet;
        struct bs_event event = bs_fire_at(&fleet, shot.square, shot.power);
        int told = event.outcome == BS_HIT ? event.damage : BS_LIFE_MAX + event.ship;
        if (!chart_of[told]) {
            chart_of[told] = &charts[count++];
            bs_chart_clear(chart_of[told]);
        }
        bs_chart_add(chart_of[told], findings->struck[i], &fleet);
    }
    finish_likely(charts, count);
    return count;
}

struct mean {
    float sum, mass;
};

static void evaluate_likely(struct lookahead *look, struct mean *mean, const struct bs_chart *shown,
                            const struct bs_chart *charts, int count)
{
    for (int i = 0; i < count; i++) {
        float mass = charts[i].sums.mass;
        if (mass < NEGLIGIBLE)
            continue;
        mean->sum += mass * evaluate(look, look->position->own, shown, &charts[i]);
        mean->mass += mass;
    }
}

static void weigh_shot(struct lookahead *look, const struct findings *findings, struct bs_move shot)
{
    struct bs_chart shown, strikes[STRIKES];
    struct mean mean = {0};

    bs_chart_after(&shown, &look->own, &look->position->own, shot);
    evaluate_likely(look, &mean, &shown, findings->misses, MISSES);
    evaluate_likely(look, &mean, &shown, strikes, chart_strikes(strikes, findings, shot));
    offer(look, shot, mean.sum / mean.mass);
}

/* An event does not say which ship fired, so only the strongest ship in range is tried. A shot that
 * cannot hit is tried at power 1 only, which reveals the least. */
static void weigh_shots(struct lookahead *look, int ship, int square)
{
    int power_max = look->enemy_now.any[square] >= NEGLIGIBLE ? bs_power[ship] : 1;
    struct findings findings;

    sort_findings(&findings, &look->enemy, square);
    for (int power = 1; power <= power_max; power++)
        weigh_shot(look, &findings, (struct bs_move){ship, square, power});
}

void bs_look_ahead(struct bs_ranking *ranking, const struct bs_network *network,
                   const struct bs_position *position, struct rng *rng)
{
    const struct bs_fleet *own = &position->own;
    struct lookahead look = {.position = position, .ranking = ranking};
    bs_squares weighed = 0;

    ranking->count = ranking->evaluated = 0;
    bs_sample_own(&look.own, position, rng);
    bs_sample_enemy(&look.enemy, position, rng);
    ranking->likeliest = 0;
    for (int i = 0; i < look.enemy.count; i++)
        if (look.enemy.guesses[i].weight > ranking->likeliest)
            ranking->likeliest = look.enemy.guesses[i].weight;
    bs_chart_draw(&look.enemy_now, &look.enemy);
    bs_activations_start(&look.activations, network);
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        bs_squares near = own->life[ship] ? bs_around(own->at[ship]) : 0;
        for (bs_squares left = near & ~bs_occupied(own); left;)
            weigh_sailing(&look, (struct bs_move){ship, bs_take(&left), 0});
        for (bs_squares left = near & ~weighed; left;)
            weigh_shots(&look, ship, bs_take(&left));
        weighed |= near;
    }
    bs_ranking_sort(ranking);
}

float bs_value_waiting(const struct bs_network *network, const struct bs_position *position,
                       struct rng *rng)
{
    union bs_inputs inputs;
    struct bs_activations activations;

    bs_describe_position(&inputs, position, rng);
    bs_activations_start(&activations, network);
    return bs_evaluate(&activations, &inputs);
}

/* Insertion sort, since qsort() is not stable and would order ties differently between systems. */
void bs_ranking_sort(struct bs_ranking *ranking)
{
    for (int i = 1; i < ranking->count; i++) {
        struct bs_rated_move rated = ranking->list[i];
        int to = i;
        for (; to > 0 && ranking->list[to - 1].value < rated.value; to--)
            ranking->list[to] = ranking->list[to - 1];
        ranking->list[to] = rated;
    }
}

struct bs_rated_move bs_ranking_pick(const struct bs_ranking *ranking, float temperature,
                                     struct rng *rng)
{
    struct bs_rated_move picked = ranking->list[0];
    float total = 1;

    if (picked.value >= 1)
        return picked;
    for (int i = 1; i < ranking->count; i++) {
        float odds = expf((ranking->list[i].value - ranking->list[0].value) / temperature);
        total += odds;
        if (rng_fraction(rng) * total < odds)
            picked = ranking->list[i];
    }
    return picked;
}
