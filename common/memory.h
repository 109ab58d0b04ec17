/* Allocation that cannot fail: out of memory is fatal(). Release it all with free(). */
#pragma once

#include <stddef.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Passes on what a library allocated, unless it is NULL. */
__attribute__((returns_nonnull)) void *allocated(void *pointer);

__attribute__((returns_nonnull)) void *xmalloc(size_t size);
__attribute__((returns_nonnull)) void *xcalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *xrealloc(void *pointer, size_t size);
__attribute__((returns_nonnull)) char *xstrdup(const char *text);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *xformat(const char *format, ...);

/* Like open_memstream(), which loses text without an error when memory runs out. */
FILE *xopen_memstream(char **text, size_t *length);
