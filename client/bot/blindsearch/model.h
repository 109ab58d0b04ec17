/* All that training learns, and its file: each number in turn, as a 16-bit little-endian integer
 * of 2048ths. */
#pragma once

#include "client/bot/blindsearch/habits.h"
#include "client/bot/blindsearch/network.h"

struct bs_learnt {
    struct bs_network network;
    struct bs_habits habits;
};

enum {
    BS_MODEL_NUMBERS = sizeof(struct bs_learnt) / sizeof(float),
    BS_MODEL_BYTES = 2 * BS_MODEL_NUMBERS,
};

union bs_model {
    struct bs_learnt parts;
    float all[BS_MODEL_NUMBERS];
};

/* From weights.bin, which is built into the program. */
void bs_model_built_in(union bs_model *model);

void bs_model_decode(union bs_model *model, const uint8_t bytes[BS_MODEL_BYTES]);
void bs_model_encode(const union bs_model *model, uint8_t bytes[BS_MODEL_BYTES]);
