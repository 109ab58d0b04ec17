#include "client/bot/blindsearch/model.h"

#include "client/bot/weights.h"

#include <math.h>

enum { SCALE = 2048 };

static const struct weights_shape SHAPE = {
    "blindsearch",
    BS_MODEL_NUMBERS,
    SCALE,
    {BS_INPUTS, BS_FIRST, BS_SECOND, BS_SHIPS, BS_POWERS, BS_CUES, BS_STYLES}};

bool bs_model_load(union bs_model *model, const char *path, struct why *why)
{
    int16_t values[BS_MODEL_NUMBERS];

    if (!path)
        weights_built_in(&SHAPE, values);
    else if (!weights_load(&SHAPE, path, values, why))
        return false;
    for (int i = 0; i < BS_MODEL_NUMBERS; i++)
        model->all[i] = (float)values[i] / SCALE;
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
