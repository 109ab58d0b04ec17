#include "client/bot/blindsearch/train/train.h"

#include "client/bot/blindsearch/greedy.h"
#include "client/bot/blindsearch/train/bout.h"
#include "client/bot/blindsearch/train/fit.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { CHECKPOINTS = 20, MOVES_PER_BLUNDER = 200, MOVES_PER_HABIT_STEP = 4, SHORT_MATCH = 40 };

/* The discount for each move, so that a player who is ahead prefers to win sooner. */
static const float DISCOUNT = 0.996f;
static const float LAMBDA = 0.8f; /* the share of a target that comes from later moves */
static const float LUCK_REMOVED = 0.4f;
static const float RATE = 7e-4f, HABIT_RATE = 0.02f, TEMPERATURE = 0.006f;

static const struct schedule {
    int matches;
    float first_pace, slowing;
} LEARNING = {52500, 1.01f, 0.35f}, POLISHING = {50000, 0.35f, 0.345f};

static const struct {
    const char *name;
    int percent;
} OPPONENTS[] = {
    {"plain", 36},   {"reader", 26}, {"greedies", 12}, {"greedy", 4}, {"wary", 11},
    {"ambusher", 3}, {"runner", 2},  {"raider", 3},    {"easy", 2},   {"random", 1},
};

/* One seat's positions in a match, each just after its own move. */
struct trail {
    int count;
    struct trail_step {
        struct bs_example example;
        float evaluated; /* by the network */
        float expected;  /* of the move, before its outcome was known */
    } steps[MATCH_MOVES / 2];
};

struct training {
    struct fitter fitter;
    struct rng *rng;
    float pace; /* scales the learning rate and the exploration */
    struct bout bout;
    struct trail trails[SEATS];
    int64_t moves;
    int greedy_matches, greedy_half_points;
};

static const char *draw_opponent(struct rng *rng)
{
    size_t pick = 0;

    for (int left = rng_below(rng, 100); left >= OPPONENTS[pick].percent; pick++)
        left -= OPPONENTS[pick].percent;
    return OPPONENTS[pick].name;
}

/* Returns the learner's seat. The other seat may be the network too. */
static int start_match(struct training *training)
{
    const struct bs_learnt *parts = &training->fitter.model->parts, *learnt[SEATS] = {parts, parts};
    struct contender *contenders = training->bout.contenders;
    struct rng *rng = training->rng;
    int seat = rng_below(rng, SEATS), short_match = SHORT_MATCH + rng_below(rng, 2 * SHORT_MATCH);

    contender_draw(&contenders[seat], rng_below(rng, 8) ? "reader" : "plain", rng);
    contender_draw(&contenders[1 - seat], draw_opponent(rng), rng);
    for (int i = 0; i < SEATS; i++) {
        contenders[i].level.temperature = TEMPERATURE * (0.25 + rng_fraction(rng) + training->pace);
        training->trails[i].count = 0;
    }
    /* Most matches are cut short, as long stand-offs teach little. */
    bout_start(&training->bout, learnt, rng_below(rng, 3) ? short_match : MATCH_MOVES, rng);
    return seat;
}

static void note_position(struct training *training, int seat, float expected)
{
    struct trail *trail = &training->trails[seat];
    struct trail_step *step = &trail->steps[trail->count++];
    struct bs_position position = bout_position(&training->bout, seat);
    struct bs_activations activations;

    bs_describe_position(&step->example.inputs, &position, training->rng);
    bs_activations_start(&activations, &training->fitter.model->parts.network);
    step->evaluated = bs_evaluate(&activations, &step->example.inputs);
    step->expected = expected;
}

static void play_move(struct training *training)
{
    struct bout *bout = &training->bout;
    struct rng *rng = training->rng;
    int seat = bout->turn, style = bout->contenders[seat].style;
    bool learns = bout->contenders[seat].level.method == BS_BY_NETWORK;
    struct bs_position position = bout_position(bout, seat);
    struct bs_rated_move chosen = bout_choose(bout, 0);

    if (style != NO_STYLE && rng_below(rng, MOVES_PER_HABIT_STEP) == 0)
        fit_habits(&training->fitter.model->parts.habits, style, &position, chosen.move,
                   HABIT_RATE * training->pace, rng);
    if (learns && rng_below(rng, MOVES_PER_BLUNDER) == 0)
        chosen.move = bs_random_move(&position.own, rng);
    bout_play(bout, chosen.move);
    if (learns && bout_result(bout) == RESULT_NONE)
        note_position(training, seat, chosen.value);
    training->moves++;
}

/* TD(lambda), from the last move backwards. The luck of a shot is noise in the target, but only
 * part of it is subtracted: the rest lets the network learn where the belief's probabilities are
 * biased. */
static void teach_trail(struct training *training, struct trail *trail, float outcome)
{
    float later = outcome;

    for (int i = trail->count - 1; i >= 0; i--) {
        struct trail_step *step = &trail->steps[i];
        float luck = step->evaluated - step->expected;
        step->example.value = DISCOUNT * later;
        later = step->evaluated + LAMBDA * (step->example.value - step->evaluated) -
                LUCK_REMOVED * luck;
        fitter_teach(&training->fitter, &step->example, RATE * training->pace);
    }
}

static void play_match(struct training *training)
{
    int learner = start_match(training);
    enum result result;

    while ((result = bout_result(&training->bout)) == RESULT_NONE)
        play_move(training);
    for (int seat = 0; seat < SEATS; seat++) {
        int outcome = result == RESULT_DRAW ? 0 : (int)result == seat ? 1 : -1;
        teach_trail(training, &training->trails[seat], outcome);
        if (seat == learner && training->bout.contenders[1 - seat].style == BS_GREEDY) {
            training->greedy_matches++;
            training->greedy_half_points += 1 + outcome;
        }
    }
}

static void print_progress(struct training *training, int matches)
{
    fprintf(stderr, "%7d matches, %9lld moves, error %.4f, %.1f%% against greedy players\n",
            matches, (long long)training->moves, training->fitter.error,
            50.0 * training->greedy_half_points / (training->greedy_matches + 1e-9));
    training->greedy_matches = training->greedy_half_points = 0;
}

bool train(union bs_model *model, struct training_phase phase, struct rng *rng, struct why *why)
{
    const struct schedule *schedule = phase.polishes ? &POLISHING : &LEARNING;
    int matches = phase.matches ? phase.matches : schedule->matches;
    struct training *training = xcalloc(1, sizeof *training);
    bool saved = true;

    if (!phase.polishes)
        fit_randomize(model, rng);
    training->fitter.model = model;
    training->fitter.mature = phase.polishes;
    training->fitter.rng = rng_seeded(rng_next(rng));
    training->rng = rng;
    for (int played = 1; saved && played <= matches; played++) {
        training->pace = schedule->first_pace - schedule->slowing * played / matches;
        play_match(training);
        if (played % (matches / CHECKPOINTS + 1) == 0 || played == matches) {
            print_progress(training, played);
            const struct phrase origin = text_format(
                "highwave-train, seed %d, %s %d matches", phase.seed,
                phase.polishes ? "earlier weights polished in" : "from random weights in", played);
            saved = bs_model_save(model, phase.path, origin.text, why);
        }
    }
    free(training);
    return saved;
}
