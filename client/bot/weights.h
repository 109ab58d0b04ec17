/* The file that holds a game's trained weights: a text header that gives their shape and origin,
 * then 16-bit little-endian integers. docs/bots.md describes it. */
#pragma once

#include "common/why.h"

#include <stddef.h>
#include <stdint.h>

/* What the program expects of a file. Each `values` below has room for `count` numbers. */
struct weights_shape {
    const char *game;
    int count;
    int scale;    /* the integer that stands for 1.0 */
    int sizes[8]; /* the model's dimensions, ended by 0 */
};

/* Refuses a file of another format, shape or length, and then leaves `values` unchanged. */
bool weights_load(const struct weights_shape *shape, const char *path, int16_t *values,
                  struct why *why);

/* The game's weights.bin, which is built in. If that does not fit, that is fatal(). */
void weights_built_in(const struct weights_shape *shape, int16_t *values);

/* `origin` is one line that says how the weights were made. */
bool weights_save(const struct weights_shape *shape, const char *path, const int16_t *values,
                  const char *origin, struct why *why);
