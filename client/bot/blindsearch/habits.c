#include "client/bot/blindsearch/habits.h"

#include "common/memory.h"

#include <math.h>

/* No opponent is quite one of the styles, so at each move these shares of the chances are spread
 * evenly again. That bounds how wrong a misread opponent can make them. */
static const float FLEET_DOUBT = 0.02f, STYLE_DOUBT = 0.02f;

/* By ship and square: the appeal of all its moves, and of those that give the report. */
struct appeals {
    struct bs_by_style all[BS_SHIPS][BS_SQUARES], told[BS_SHIPS][BS_SQUARES];
};

void bs_scene_draw(struct bs_scene *scene, const struct bs_public *known, int mover,
                   struct rng *rng)
{
    struct bs_sample sample;

    bs_sample_draw(&sample, known, mover, NULL, rng);
    bs_chart_draw(&scene->mover, &sample);
    bs_sample_draw(&sample, known, 1 - mover, NULL, rng);
    bs_chart_draw(&scene->target, &sample);
}

static float openness(int square)
{
    return __builtin_popcount(bs_around(square)) / 9.0f;
}

static struct bs_cues shot_cues(const struct bs_scene *scene, struct bs_move shot)
{
    const struct bs_chart *target = &scene->target;
    int square = (uint8_t)shot.square;
    float hit = target->any[square], calm = 1, disguise = scene->mover.threat[square];

    for (int ship = 0; ship < BS_SHIPS; ship++)
        calm *= 1 - target->reach[ship][square];
    return (struct bs_cues){{1, hit, 1 + logf(hit + 0.01f) / 2, hit == 0, hit > 0.95f,
                             hit / (target->best_far[square] + 0.01f), 4 * calm * (1 - calm),
                             openness(square), disguise, disguise * hit,
                             scene->mover.reach[shot.ship][square],
                             target->tally.life_at[square] / BS_LIFE_MAX}};
}

static struct bs_cues sailing_cues(const struct bs_scene *scene, int from, struct bs_move move)
{
    const struct bs_chart *target = &scene->target;
    int to = (uint8_t)move.square;
    float seen = scene->mover.any[from], peak = scene->mover.peak[move.ship];

    return (struct bs_cues){{1, seen, peak, target->threat[from], target->threat[from] * seen,
                             target->threat[to], target->threat[to] * seen, target->best_near[from],
                             target->best_near[to], target->best_far[to],
                             openness(to) - openness(from),
                             scene->mover.mean_life[move.ship] / BS_LIFE_MAX}};
}

struct bs_cues bs_cues_of(const struct bs_scene *scene, int from, struct bs_move move)
{
    return move.power ? shot_cues(scene, move) : sailing_cues(scene, from, move);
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

static bool gives(struct bs_report report, int from, struct bs_move move)
{
    if (report.power || move.power)
        return move.power == report.power && move.square == report.square;
    return move.ship == report.ship &&
           bs_shift(bs_bit(from), report.direction) == bs_bit(move.square);
}

/* Notes one move for each square from which the ship could make it. */
static void note_move(struct appeals *appeals, const struct bs_habits *habits,
                      const struct bs_scene *scene, struct bs_move move, struct bs_report report)
{
    bs_squares origins = scene->mover.tally.possible[move.ship] & bs_around(move.square);
    struct bs_by_style appeal;

    if (!move.power)
        origins &= ~bs_bit(move.square);
    for (bool first = true; origins; first = false) {
        int from = bs_take(&origins);
        if (first || !move.power) {
            struct bs_cues cues = bs_cues_of(scene, from, move);
            appeal = bs_appeal(habits, &cues, move);
        }
        add(&appeals->all[move.ship][from], &appeal);
        if (gives(report, from, move))
            add(&appeals->told[move.ship][from], &appeal);
    }
}

/* How likely each style was to give the report, if it had this fleet. */
static struct bs_by_style likelihood(const struct appeals *appeals, const struct bs_fleet *fleet)
{
    struct bs_by_style all = {0}, told = {0};

    for (int ship = 0; ship < BS_SHIPS; ship++) {
        add(&all, &appeals->all[ship][fleet->at[ship]]);
        add(&told, &appeals->told[ship][fleet->at[ship]]);
    }
    for (int style = 0; style < BS_STYLES; style++)
        told.of[style] /= all.of[style];
    return told;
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
                        const struct bs_public *known, int mover, struct bs_report report,
                        struct rng *rng)
{
    struct bs_fleet fleets[BS_FLEETS_MAX];
    int count = bs_belief_list(&known->beliefs[mover], fleets), fitting = 0;
    struct appeals appeals = {0};
    struct bs_by_style evidence = {0};
    struct bs_scene scene;
    float total = 0;

    bs_scene_draw(&scene, known, mover, rng);
    /* The scene's sample may have missed some squares. */
    for (int i = 0; i < count; i++)
        for (int ship = 0; ship < BS_SHIPS; ship++)
            scene.mover.tally.possible[ship] |=
                fleets[i].life[ship] ? bs_bit(fleets[i].at[ship]) : 0;
    for (int ship = 0; ship < BS_SHIPS; ship++)
        for (int power = 0; power <= bs_power[ship]; power++)
            for (int square = 0; square < BS_SQUARES; square++)
                note_move(&appeals, habits, &scene, (struct bs_move){ship, square, power}, report);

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
        return; /* the report fits no fleet, which the deduction will show */
    for (int i = 0; i < count; i++) {
        float *weight = &suspicion->weight[bs_origin(known, mover, &fleets[i])];
        *weight = (1 - FLEET_DOUBT) * *weight / total + FLEET_DOUBT / fitting;
    }
    learn_style(suspicion, &evidence);
}
