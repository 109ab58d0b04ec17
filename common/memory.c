#include "common/memory.h"

#include "common/fatal.h"
#include "common/os/system.h"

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
    struct stream_sink sink;
    char **text;
    size_t *length;
};

static void memstream_write(struct stream_sink *sink, const char *bytes, size_t count)
{
    const struct memstream *stream = (struct memstream *)sink;

    *stream->text = xrealloc(*stream->text, *stream->length + count + 1);
    memcpy(*stream->text + *stream->length, bytes, count);
    *stream->length += count;
    (*stream->text)[*stream->length] = '\0';
}

FILE *xopen_memstream(char **text, size_t *length)
{
    struct memstream *stream = xmalloc(sizeof *stream);

    *stream = (struct memstream){{memstream_write}, text, length};
    *text = xstrdup("");
    *length = 0;
    return allocated(system_open_stream(&stream->sink));
}
