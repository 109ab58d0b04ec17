#include "client/bot/blindsearch/model.h"

#include "common/embedded.h"

#include <assert.h>
#include <math.h>

static const float STEPS_IN_ONE = 2048;

extern const struct embedded_file blindsearch_weights[];

void bs_model_built_in(union bs_model *model)
{
    assert(blindsearch_weights->length == BS_MODEL_BYTES &&
           "the weights need `make train-blindsearch`");
    bs_model_decode(model, (const uint8_t *)blindsearch_weights->bytes);
}

void bs_model_decode(union bs_model *model, const uint8_t bytes[BS_MODEL_BYTES])
{
    for (int i = 0; i < BS_MODEL_NUMBERS; i++)
        model->all[i] = (int16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8) / STEPS_IN_ONE;
}

void bs_model_encode(const union bs_model *model, uint8_t bytes[BS_MODEL_BYTES])
{
    for (int i = 0; i < BS_MODEL_NUMBERS; i++) {
        uint16_t steps = lroundf(fminf(fmaxf(model->all[i] * STEPS_IN_ONE, INT16_MIN), INT16_MAX));
        bytes[2 * i] = steps & 0xff;
        bytes[2 * i + 1] = steps >> 8;
    }
}
