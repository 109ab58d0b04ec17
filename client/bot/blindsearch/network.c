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

/* Keeps the rows whose size is above 0, without a branch: it could not be predicted. */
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

void bs_pass_start(struct bs_pass *pass, const struct bs_network *network)
{
    pass->network = network;
    memset(&pass->inputs, 0, sizeof pass->inputs);
    memcpy(pass->first, network->first_bias, sizeof pass->first);
}

float bs_pass_judge(struct bs_pass *pass, const union bs_inputs *inputs)
{
    const struct bs_network *network = pass->network;
    struct terms terms;
    float changes[BS_INPUTS], sizes[BS_INPUTS], sum = network->last_bias;

    for (int i = 0; i < BS_INPUTS; i++) {
        changes[i] = inputs->all[i] - pass->inputs.all[i];
        sizes[i] = fabsf(changes[i]);
    }
    pass->inputs = *inputs;
    pick_rows(&terms, changes, sizes, BS_INPUTS);
    add_rows(pass->first, (const float *)network->first, BS_FIRST, &terms);

    pick_rows(&terms, pass->first, pass->first, BS_FIRST);
    memcpy(pass->second, network->second_bias, sizeof pass->second);
    add_rows(pass->second, (const float *)network->second, BS_SECOND, &terms);

    for (int i = 0; i < BS_SECOND; i++)
        sum += network->last[i] * (pass->second[i] + fabsf(pass->second[i])) / 2;
    return 1 - 2 / (1 + expf(2 * sum)); /* tanhf(), at a third of the cost */
}
