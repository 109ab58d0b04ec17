#include "client/bot/blindsearch/model.h"

#include "client/bot/weights.h"

#include <math.h>

enum { SCALE = 2048 };

static const struct weights_shape SHAPE = {
    "blindsearch",
    BS_MODEL_NUMBERS,
    SCALE,
    {BS_INPUTS, BS_FIRST, BS_SECOND, BS_SHIPS, BS_POWERS, BS_CUES, BS_STYLES}};

static void to_floats(union bs_model *model, const int16_t values[BS_MODEL_NUMBERS])
{
    for (int i = 0; i < BS_MODEL_NUMBERS; i++)
        model->all[i] = (float)values[i] / SCALE;
}

void bs_model_built_in(union bs_model *model)
{
    int16_t values[BS_MODEL_NUMBERS];

    weights_built_in(&SHAPE, values);
    to_floats(model, values);
}

bool bs_model_load(union bs_model *model, const char *path, struct why *why)
{
    int16_t values[BS_MODEL_NUMBERS];

    if (!path)
        bs_model_built_in(model);
    else if (weights_load(&SHAPE, path, values, why))
        to_floats(model, values);
    else
        return false;
    return true;
}

bool bs_model_save(const union bs_model *model, const char *path, const char *origin,
                   struct why *why)
{
    int16_t values[BS_MODEL_NUMBERS];

    for (int i = 0; i < BS_MODEL_NUMBERS; i++)
        values[i] = (int16_t)lroundf(fminf(fmaxf(model->all[i] * SCALE, INT16_MIN), INT16_MAX));
    return weights_save(&SHAPE, path, values, origin, why);
}
