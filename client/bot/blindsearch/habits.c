#include "client/bot/blindsearch/habits.h"

#include "common/memory.h"

#include <math.h>

/* No real opponent matches a style exactly, so after each move these fractions of the probability
 * are spread evenly again. That limits the harm of a wrong model. */
static const float FLEET_DOUBT = 0.02f, STYLE_DOUBT = 0.02f;

/* By ship and square: the total appeal of all its moves, and of those that would produce the
 * observed event. */
struct appeals {
    struct bs_by_style all[BS_SHIPS][BS_SQUARES], observed[BS_SHIPS][BS_SQUARES];
};

void bs_public_charts_draw(struct bs_public_charts *charts, const struct bs_public *known,
                           int mover, struct rng *rng)
{
    struct bs_sample sample;

    bs_sample_draw(&sample, known, mover, NULL, rng);
    bs_chart_draw(&charts->mover, &sample);
    bs_sample_draw(&sample, known, 1 - mover, NULL, rng);
    bs_chart_draw(&charts->target, &sample);
}

static float openness(int square)
{
    return __builtin_popcount(bs_around(square)) / 9.0f;
}

static struct bs_cues shot_cues(const struct bs_public_charts *charts, struct bs_move shot)
{
    const struct bs_chart *target = &charts->target;
    int square = (uint8_t)shot.square;
    float hit = target->any[square], calm = 1, disguise = charts->mover.threat[square];

    for (int ship = 0; ship < BS_SHIPS; ship++)
        calm *= 1 - target->reach[ship][square];
    return (struct bs_cues){{1, hit, 1 + logf(hit + 0.01f) / 2, hit == 0, hit > 0.95f,
                             hit / (target->best_far[square] + 0.01f), 4 * calm * (1 - calm),
                             openness(square), disguise, disguise * hit,
                             charts->mover.reach[shot.ship][square],
                             target->sums.life_at[square] / BS_LIFE_MAX}};
}

static struct bs_cues sailing_cues(const struct bs_public_charts *charts, int from,
                                   struct bs_move move)
{
    const struct bs_chart *target = &charts->target;
    int to = (uint8_t)move.square;
    float seen = charts->mover.any[from], peak = charts->mover.peak[move.ship];

    return (struct bs_cues){{1, seen, peak, target->threat[from], target->threat[from] * seen,
                             target->threat[to], target->threat[to] * seen, target->best_near[from],
                             target->best_near[to], target->best_far[to],
                             openness(to) - openness(from),
                             charts->mover.mean_life[move.ship] / BS_LIFE_MAX}};
}

struct bs_cues bs_cues_of(const struct bs_public_charts *charts, int from, struct bs_move move)
{
    return move.power ? shot_cues(charts, move) : sailing_cues(charts, from, move);
}

struct bs_by_style bs_appeal(const struct bs_habits *habits, const struct bs_cues *cues,
                             struct bs_move move)
{
    const float(*weights)[BS_STYLES] = habits->weights[move.ship][move.power];
    struct bs_by_style appeal = {0};

    for (int cue = 0; cue < BS_CUES; cue++)
        for (int style = 0; style < BS_STYLES; style++)
            appeal.of[style] += cues->all[cue] * weights[cue][style];
    for (int style = 0; style < BS_STYLES; style++)
        appeal.of[style] = expf(appeal.of[style]);
    return appeal;
}

static void add(struct bs_by_style *sum, const struct bs_by_style *more)
{
    for (int style = 0; style < BS_STYLES; style++)
        sum->of[style] += more->of[style];
}

static bool produces(struct bs_event event, int from, struct bs_move move)
{
    if (event.power || move.power)
        return move.power == event.power && move.square == event.square;
    return move.ship == event.ship &&
           bs_shift(bs_bit(from), event.direction) == bs_bit(move.square);
}

/* Adds the move's appeal for each square from which the ship could make it. */
static void note_move(struct appeals *appeals, const struct bs_habits *habits,
                      const struct bs_public_charts *charts, struct bs_move move,
                      struct bs_event event)
{
    bs_squares origins = charts->mover.sums.possible[move.ship] & bs_around(move.square);
    struct bs_by_style appeal;

    if (!move.power)
        origins &= ~bs_bit(move.square);
    for (bool first = true; origins; first = false) {
        int from = bs_take(&origins);
        if (first || !move.power) {
            struct bs_cues cues = bs_cues_of(charts, from, move);
            appeal = bs_appeal(habits, &cues, move);
        }
        add(&appeals->all[move.ship][from], &appeal);
        if (produces(event, from, move))
            add(&appeals->observed[move.ship][from], &appeal);
    }
}

/* The probability that each style would produce the observed event, given this fleet. */
static struct bs_by_style likelihood(const struct appeals *appeals, const struct bs_fleet *fleet)
{
    struct bs_by_style all = {0}, observed = {0};

    for (int ship = 0; ship < BS_SHIPS; ship++) {
        add(&all, &appeals->all[ship][fleet->at[ship]]);
        add(&observed, &appeals->observed[ship][fleet->at[ship]]);
    }
    for (int style = 0; style < BS_STYLES; style++)
        observed.of[style] /= all.of[style];
    return observed;
}

void bs_suspicion_start(struct bs_suspicion *suspicion)
{
    static const float AT_FIRST[BS_STYLES] = {0.5f, 0.15f, 0.25f, 0.05f, 0.05f};

    for (int style = 0; style < BS_STYLES; style++)
        suspicion->style[style] = AT_FIRST[style];
    for (size_t i = 0; i < COUNT_OF(suspicion->weight); i++)
        suspicion->weight[i] = 1;
}

static void learn_style(struct bs_suspicion *suspicion, const struct bs_by_style *evidence)
{
    float total = 0;

    for (int style = 0; style < BS_STYLES; style++)
        total += suspicion->style[style] *= evidence->of[style];
    for (int style = 0; style < BS_STYLES; style++)
        suspicion->style[style] =
            (1 - STYLE_DOUBT) * suspicion->style[style] / total + STYLE_DOUBT / BS_STYLES;
}

void bs_suspicion_learn(struct bs_suspicion *suspicion, const struct bs_habits *habits,
                        const struct bs_public *known, int mover, struct bs_event event,
                        struct rng *rng)
{
    struct bs_fleet fleets[BS_FLEETS_MAX];
    int count = bs_belief_list(&known->beliefs[mover], fleets), fitting = 0;
    struct appeals appeals = {0};
    struct bs_by_style evidence = {0};
    struct bs_public_charts charts;
    float total = 0;

    bs_public_charts_draw(&charts, known, mover, rng);
    /* The charts come from a sample, which may have missed some possible squares. */
    for (int i = 0; i < count; i++)
        for (int ship = 0; ship < BS_SHIPS; ship++)
            charts.mover.sums.possible[ship] |=
                fleets[i].life[ship] ? bs_bit(fleets[i].at[ship]) : 0;
    for (int ship = 0; ship < BS_SHIPS; ship++)
        for (int power = 0; power <= bs_power[ship]; power++)
            for (int square = 0; square < BS_SQUARES; square++)
                note_move(&appeals, habits, &charts, (struct bs_move){ship, square, power}, event);

    for (int i = 0; i < count; i++) {
        float *weight = &suspicion->weight[bs_origin(known, mover, &fleets[i])], mixed = 0;
        struct bs_by_style likely = likelihood(&appeals, &fleets[i]);
        for (int style = 0; style < BS_STYLES; style++) {
            evidence.of[style] += *weight * likely.of[style];
            mixed += suspicion->style[style] * likely.of[style];
        }
        total += *weight *= mixed;
        fitting += mixed > 0;
    }
    if (!(total > 0))
        return; /* no fleet fits the event; the caller sees that when the belief becomes empty */
    for (int i = 0; i < count; i++) {
        float *weight = &suspicion->weight[bs_origin(known, mover, &fleets[i])];
        *weight = (1 - FLEET_DOUBT) * *weight / total + FLEET_DOUBT / fitting;
    }
    learn_style(suspicion, &evidence);
}
