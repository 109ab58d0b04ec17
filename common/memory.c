#include "common/memory.h"

#include "common/fatal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocated(void *pointer)
{
    if (!pointer)
        fatal("out of memory");
    return pointer;
}

void *xmalloc(size_t size)
{
    return allocated(malloc(size ? size : 1));
}

void *xcalloc(size_t count, size_t size)
{
    return allocated(calloc(count ? count : 1, size ? size : 1));
}

void *xrealloc(void *pointer, size_t size)
{
    return allocated(realloc(pointer, size ? size : 1));
}

char *xstrdup(const char *text)
{
    return allocated(strdup(text));
}

char *xformat(const char *format, ...)
{
    char *text;
    va_list arguments;

    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return allocated(length < 0 ? NULL : text);
}

struct memstream {
    char **text;
    size_t *length;
};

static ssize_t memstream_write(void *cookie, const char *bytes, size_t count)
{
    const struct memstream *stream = cookie;

    *stream->text = xrealloc(*stream->text, *stream->length + count + 1);
    *(char *)mempcpy(*stream->text + *stream->length, bytes, count) = '\0';
    *stream->length += count;
    return (ssize_t)count;
}

static int memstream_close(void *cookie)
{
    free(cookie);
    return 0;
}

FILE *xopen_memstream(char **text, size_t *length)
{
    const cookie_io_functions_t functions = {.write = memstream_write, .close = memstream_close};
    struct memstream *stream = xmalloc(sizeof *stream);

    *stream = (struct memstream){text, length};
    *text = xstrdup("");
    *length = 0;
    return allocated(fopencookie(stream, "w", functions));
}
