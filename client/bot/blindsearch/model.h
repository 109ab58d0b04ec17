/* Everything that training learns, as floats, and its conversion to and from a file of weights. */
#pragma once

#include "client/bot/blindsearch/habits.h"
#include "client/bot/blindsearch/network.h"
#include "common/why.h"

struct bs_learnt {
    struct bs_network network;
    struct bs_habits habits;
};

enum { BS_MODEL_NUMBERS = sizeof(struct bs_learnt) / sizeof(float) };

union bs_model {
    struct bs_learnt parts;
    float all[BS_MODEL_NUMBERS];
};

/* From weights.bin, which is built into the program. */
void bs_model_built_in(union bs_model *model);

/* A NULL path stands for that one, and cannot fail. */
bool bs_model_load(union bs_model *model, const char *path, struct why *why);

/* Rounds each number to the file's fixed point, and clamps it to that range. */
bool bs_model_save(const union bs_model *model, const char *path, const char *origin,
                   struct why *why);
