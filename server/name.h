/* Whether a reader could take one name for another. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { NAME_SHAPE_MAX = 128 };

/* What a reader sees of a name. It has two spellings, because a letter and its capital may look
 * like different letters: the Greek nu is an N or a v. Each is padded with zeros. */
struct name_shape {
    int32_t as_written[NAME_SHAPE_MAX], in_small_letters[NAME_SHAPE_MAX];
};

/* False if nothing of it shows, or if it has characters that reorder or break a line. */
bool name_shape(const char *name, struct name_shape *shape);

bool name_looks_like(const char *name, const struct name_shape *shape);
