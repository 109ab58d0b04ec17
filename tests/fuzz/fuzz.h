/* Each C file here is one libFuzzer target, with its first inputs in seeds/. */
#pragma once

#include "common/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds)
{
    if (!holds)
        abort();
}

/* A reason must say something, and be fit to print, whatever went into it. */
static inline void require_printable(const char *text)
{
    require(text_is_line(text, SIZE_MAX));
}

/* A target with several readers chooses one by the input's first line, which this takes off. */
static inline bool take_mark(const uint8_t **data, size_t *size, const char *mark)
{
    size_t length = strlen(mark);

    if (*size < length || memcmp(*data, mark, length) != 0)
        return false;
    *data += length;
    *size -= length;
    return true;
}
