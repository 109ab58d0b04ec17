#include "scripts/train/train.h"

#include "client/bot/blindsearch/greedy.h"
#include "common/memory.h"
#include "scripts/train/bout.h"
#include "scripts/train/fit.h"

#include <stdio.h>
#include <stdlib.h>

enum { REPORTS = 20, MOVES_A_BLUNDER = 100, MOVES_A_HABIT_LESSON = 4, SHORTEST_MATCH = 40 };

/* A win is worth a little less for each move that it takes, so a player that is ahead presses on.
 */
static const float DISCOUNT = 0.996f;
static const float TRACE =
    0.8f; /* how much of a later surprise is charged to an earlier position */
static const float RATE = 1e-3f, HABIT_RATE = 0.02f, TEMPERATURE = 0.012f;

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
    struct step {
        struct lesson lesson;
        float judged;    /* by the network */
        float next_best; /* the worth of the best move at the seat's next turn */
        bool has_next;
    } steps[MATCH_MOVES / 2];
};

struct training {
    union bs_model *model;
    struct fitter *fitter;
    struct rng *rng;
    float pace; /* falls from 1 to nearly 0 */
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

/* Gives the seat of the one that is sure to be the network. */
static int start_match(struct training *training)
{
    const struct bs_learnt *learnt[SEATS] = {&training->model->parts, &training->model->parts};
    struct contender *contenders = training->bout.contenders;
    struct rng *rng = training->rng;
    int seat = rng_below(rng, SEATS), cut = rng_below(rng, MATCH_MOVES - SHORTEST_MATCH);

    contender_draw(&contenders[seat], rng_below(rng, 8) ? "reader" : "plain", rng);
    contender_draw(&contenders[1 - seat], draw_opponent(rng), rng);
    for (int i = 0; i < SEATS; i++) {
        contenders[i].level.temperature = TEMPERATURE * (0.25 + rng_fraction(rng) + training->pace);
        training->trails[i].count = 0;
    }
    /* Half the matches are cut short, as long stand-offs teach little. */
    bout_start(&training->bout, learnt, MATCH_MOVES - (rng_below(rng, 2) ? cut : 0), rng);
    return seat;
}

static void note_position(struct training *training, int seat)
{
    struct trail *trail = &training->trails[seat];
    struct step *step = &trail->steps[trail->count++];
    struct bs_position position = bout_position(&training->bout, seat);
    struct bs_pass pass;

    bs_describe_position(&step->lesson.inputs, &position, training->rng);
    bs_pass_start(&pass, &training->model->parts.network);
    step->judged = bs_pass_judge(&pass, &step->lesson.inputs);
    step->has_next = false;
}

static void play_move(struct training *training)
{
    struct bout *bout = &training->bout;
    struct rng *rng = training->rng;
    int seat = bout->turn, style = bout->contenders[seat].style;
    bool learns = bout->contenders[seat].level.method == BS_BY_NETWORK;
    struct trail *trail = &training->trails[seat];
    struct bs_position position = bout_position(bout, seat);
    struct bs_option chosen = bout_choose(bout, 0);

    if (trail->count) {
        trail->steps[trail->count - 1].next_best = chosen.value;
        trail->steps[trail->count - 1].has_next = true;
    }
    if (style != NO_STYLE && rng_below(rng, MOVES_A_HABIT_LESSON) == 0)
        fit_habits(&training->model->parts.habits, style, &position, chosen.move,
                   HABIT_RATE * training->pace, rng);
    if (learns && rng_below(rng, MOVES_A_BLUNDER) == 0)
        chosen.move = bs_random_move(&position.own, rng);
    bout_play(bout, chosen.move);
    if (learns && bout_result(bout) == RESULT_NONE)
        note_position(training, seat);
    training->moves++;
}

/* Each target is the best move's worth a turn later, plus part of the error made after that. As the
 * error is taken from the position that was really reached, neither a lucky shot nor an exploring
 * move adds noise. */
static void teach_trail(struct training *training, struct trail *trail, float outcome)
{
    float later_error = 0;

    for (int i = trail->count - 1; i >= 0; i--) {
        struct step *step = &trail->steps[i];
        float worth = DISCOUNT * (step->has_next ? step->next_best + TRACE * later_error : outcome);
        later_error = worth - step->judged;
        step->lesson.worth = worth;
        fitter_teach(training->fitter, &step->lesson, RATE * training->pace);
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

static void report(struct training *training, int matches)
{
    fprintf(stderr, "%7d matches, %9lld moves, error %.4f, %.1f%% against greedy players\n",
            matches, (long long)training->moves, fitter_error(training->fitter),
            50.0 * training->greedy_half_points / (training->greedy_matches + 1e-9));
    training->greedy_matches = training->greedy_half_points = 0;
}

void train(union bs_model *model, int matches, struct rng *rng)
{
    struct training *training = xcalloc(1, sizeof *training);

    training->model = model;
    training->fitter = fitter_new(model, rng);
    training->rng = rng;
    for (int played = 1; played <= matches; played++) {
        training->pace = 1.01f - (float)played / matches;
        play_match(training);
        if (played % (matches / REPORTS + 1) == 0 || played == matches)
            report(training, played);
    }
    free(training->fitter);
    free(training);
}
