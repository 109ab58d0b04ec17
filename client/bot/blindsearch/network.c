#include "client/bot/blindsearch/network.h"

#include <math.h>
#include <string.h>

#ifdef __AVX__
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif

/* As many floats as the processor adds at once, at any address. */
typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

/* A weighted sum of some of a layer's rows. */
struct terms {
    const float *amounts; /* by row */
    int count;
    int rows[BS_INPUTS + 1];
};

/* Selects the rows whose size is above 0. Branch-free, since the branch would be unpredictable. */
static void pick_rows(struct terms *terms, const float *amounts, const float *sizes, int rows)
{
    int count = 0;

#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        terms->rows[count] = row;
        count += sizes[row] > 1e-6f;
    }
    terms->amounts = amounts;
    terms->count = count;
}

/* Most of a decision's time is spent here. Unrolled, a block's sums stay in registers. */
static void add_rows(float *sums, const float *weights, int width, const struct terms *terms)
{
    for (int start = 0; start < width; start += BS_BLOCK) {
        lanes *stored = (lanes *)(sums + start), block[BS_BLOCK / LANES];
#pragma GCC unroll 8
        for (int j = 0; j < BS_BLOCK / LANES; j++)
            block[j] = stored[j];
        for (int i = 0; i < terms->count; i++) {
            const lanes *row = (const lanes *)(weights + terms->rows[i] * width + start);
            float amount = terms->amounts[terms->rows[i]];
#pragma GCC unroll 8
            for (int j = 0; j < BS_BLOCK / LANES; j++)
                block[j] += amount * row[j];
        }
#pragma GCC unroll 8
        for (int j = 0; j < BS_BLOCK / LANES; j++)
            stored[j] = block[j];
    }
}

void bs_activations_start(struct bs_activations *activations, const struct bs_network *network)
{
    activations->network = network;
    memset(&activations->inputs, 0, sizeof activations->inputs);
    memcpy(activations->first, network->first_bias, sizeof activations->first);
}

float bs_evaluate(struct bs_activations *activations, const union bs_inputs *inputs)
{
    const struct bs_network *network = activations->network;
    struct terms terms;
    float changes[BS_INPUTS], sizes[BS_INPUTS], sum = network->last_bias;

    for (int i = 0; i < BS_INPUTS; i++) {
        changes[i] = inputs->all[i] - activations->inputs.all[i];
        sizes[i] = fabsf(changes[i]);
    }
    activations->inputs = *inputs;
    pick_rows(&terms, changes, sizes, BS_INPUTS);
    add_rows(activations->first, (const float *)network->first, BS_FIRST, &terms);

    pick_rows(&terms, activations->first, activations->first, BS_FIRST);
    memcpy(activations->second, network->second_bias, sizeof activations->second);
    add_rows(activations->second, (const float *)network->second, BS_SECOND, &terms);

    for (int i = 0; i < BS_SECOND; i++)
        sum += network->last[i] * (activations->second[i] + fabsf(activations->second[i])) / 2;
    return 1 - 2 / (1 + expf(2 * sum)); /* tanhf(), at a third of the cost */
}
