#include "client/bot/blindsearch/train/fit.h"

#include <math.h>
#include <string.h>

enum {
    BATCH = 256,
    EXAMPLES_PER_STEP = 48, /* so that each is used about five times */
};

static const float WEIGHT_DECAY = 0.01f;

static void scatter(float *weights, int count, float size, struct rng *rng)
{
    for (int i = 0; i < count; i++)
        weights[i] = size * (2 * rng_fraction(rng) - 1);
}

void fit_randomize(union bs_model *model, struct rng *rng)
{
    struct bs_network *network = &model->parts.network;

    memset(model, 0, sizeof *model);
    for (int i = 0; i < BS_INPUTS; i++)
        scatter(network->first[i], BS_FIRST, 0.12f, rng);
    for (int i = 0; i < BS_FIRST; i++)
        scatter(network->second[i], BS_SECOND, 0.2f, rng);
    scatter(network->last, BS_SECOND, 0.1f, rng);
}

static void add_scaled(float *restrict sums, const float *restrict terms, float scale, int count)
{
    for (int i = 0; i < count; i++)
        sums[i] += scale * terms[i];
}

/* In eight lanes, since the compiler may not reorder one running sum. */
static float dot(const float *a, const float *b, int count)
{
    float lanes[8] = {0}, sum = 0;

    for (int i = 0; i < count; i += 8)
        for (int lane = 0; lane < 8; lane++)
            lanes[lane] += a[i + lane] * b[i + lane];
    for (int lane = 0; lane < 8; lane++)
        sum += lanes[lane];
    return sum;
}

/* Backpropagation. The loss is the cross-entropy, whose gradient before the final tanh is simply
 * the error. */
static void add_gradient(struct fitter *fitter, const struct bs_example *example)
{
    const struct bs_network *network = &fitter->model->parts.network;
    struct bs_network *gradient = &fitter->gradient.parts.network;
    float second[BS_SECOND], first[BS_FIRST] = {0};
    struct bs_activations activations;

    bs_activations_start(&activations, network);
    float error = bs_evaluate(&activations, &example->inputs) - example->value;
    fitter->error += (error * error - fitter->error) * 1e-5f;

    gradient->last_bias += error;
    for (int i = 0; i < BS_SECOND; i++) {
        float passed = activations.second[i] > 0 ? error : 0;
        gradient->last[i] += passed * activations.second[i];
        gradient->second_bias[i] += second[i] = passed * network->last[i];
    }
    for (int i = 0; i < BS_FIRST; i++) {
        if (activations.first[i] <= 0)
            continue;
        add_scaled(gradient->second[i], second, activations.first[i], BS_SECOND);
        gradient->first_bias[i] += first[i] = dot(network->second[i], second, BS_SECOND);
    }
    for (int i = 0; i < BS_INPUTS; i++)
        if (example->inputs.all[i] != 0)
            add_scaled(gradient->first[i], first, example->inputs.all[i], BS_FIRST);
}

static void take_step(struct fitter *fitter, float rate)
{
    float *weights = fitter->model->all;
    float step = rate * sqrtf(1 - powf(0.999f, ++fitter->steps));

    for (int i = 0; i < NETWORK_NUMBERS; i++) {
        /* The tiny term keeps an unused weight's means from becoming subnormal, which is slow. */
        float gradient = fitter->gradient.all[i] / BATCH + 1e-12f;
        fitter->mean[i] += 0.1f * (gradient - fitter->mean[i]);
        fitter->mean_square[i] += 0.001f * (gradient * gradient - fitter->mean_square[i]);
        weights[i] -= step * (fitter->mean[i] / (sqrtf(fitter->mean_square[i]) + 1e-7f) +
                              WEIGHT_DECAY * weights[i]);
        fitter->gradient.all[i] = 0;
    }
}

void fitter_teach(struct fitter *fitter, const struct bs_example *example, float rate)
{
    fitter->examples[fitter->taught++ % EXAMPLES_KEPT] = *example;
    if (fitter->taught % EXAMPLES_PER_STEP != 0 ||
        (fitter->mature && fitter->taught < EXAMPLES_KEPT / 4))
        return;

    double fresh =
        fitter->mature ? EXAMPLES_KEPT : fmin(4000 + fitter->taught / 30.0, EXAMPLES_KEPT);
    int recent = fmin(fitter->taught, fresh);
    for (int i = 0; i < BATCH; i++) {
        int64_t pick = fitter->taught - 1 - rng_below(&fitter->rng, recent);
        add_gradient(fitter, &fitter->examples[pick % EXAMPLES_KEPT]);
    }
    take_step(fitter, rate);
}

static bool look_alike(struct bs_move a, struct bs_move b)
{
    return a.power == b.power && a.square == b.square && (a.power || a.ship == b.ship);
}

void fit_habits(struct bs_habits *habits, int style, const struct bs_position *position,
                struct bs_move made, float rate, struct rng *rng)
{
    struct bs_move moves[BS_MOVES_MAX];
    struct bs_cues cues[BS_MOVES_MAX];
    float appeal[BS_MOVES_MAX], all = 0, alike = 0;
    int count = bs_legal_moves(&position->own, moves);
    struct bs_public_charts charts;

    bs_public_charts_draw(&charts, position->known, position->seat, rng);
    for (int i = 0; i < count; i++) {
        cues[i] = bs_cues_of(&charts, position->own.at[moves[i].ship], moves[i]);
        all += appeal[i] = bs_appeal(habits, &cues[i], moves[i]).of[style];
        alike += look_alike(moves[i], made) ? appeal[i] : 0;
    }
    for (int i = 0; i < count; i++) {
        float surplus = (look_alike(moves[i], made) ? appeal[i] / alike : 0) - appeal[i] / all;
        for (int cue = 0; cue < BS_CUES; cue++) {
            float *weight = &habits->weights[moves[i].ship][moves[i].power][cue][style];
            *weight = fminf(fmaxf(*weight + rate * surplus * cues[i].all[cue], -8), 8);
        }
    }
}
