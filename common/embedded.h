/* A file built into a program. scripts/embed writes a table of them, which ends with a NULL name.
 */
#pragma once

#include <stddef.h>

struct embedded_file {
    const char *name;  /* relative to the folder that was embedded */
    const char *bytes; /* with a NUL after them */
    size_t length;
};
