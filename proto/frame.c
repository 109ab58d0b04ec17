#include "proto/frame.h"

#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

void framer_feed(struct framer *framer, const void *bytes, size_t length)
{
    if (length == 0)
        return;
    if (framer->start > 0 && framer->end + length > framer->capacity) {
        memmove(framer->bytes, framer->bytes + framer->start, framer_pending(framer));
        framer->end -= framer->start;
        framer->scanned -= framer->start;
        framer->start = 0;
    }
    if (framer->end + length > framer->capacity) {
        framer->capacity = 2 * framer->end + length;
        framer->bytes = xrealloc(framer->bytes, framer->capacity);
    }
    memcpy(framer->bytes + framer->end, bytes, length);
    framer->end += length;
}

enum frame_status framer_peek(struct framer *framer, struct line *line)
{
    for (; framer_pending(framer) > 0; framer_skip(framer)) {
        const char *newline =
            memchr(framer->bytes + framer->scanned, '\n', framer->end - framer->scanned);
        framer->scanned = newline ? (size_t)(newline - framer->bytes) : framer->end;

        const char *start = framer->bytes + framer->start;
        size_t length = framer->scanned - framer->start, mark = text_bom_length(start, length);
        length -= length > 0 && start[length - 1] == '\r';
        *line = (struct line){start + mark, length - mark};
        if (line->length > framer->limit)
            return FRAME_TOO_LONG;
        if (!newline)
            break;
        /* Blank lines are skipped. The newline bounds the scan. */
        if (strspn(line->bytes, " \t\r") < line->length)
            return FRAME_LINE;
    }
    return FRAME_NEED_MORE;
}

void framer_skip(struct framer *framer)
{
    framer->start = ++framer->scanned;
    if (framer->start >= framer->end)
        framer_clear(framer);
}

size_t framer_pending(const struct framer *framer)
{
    return framer->end - framer->start;
}

void framer_clear(struct framer *framer)
{
    free(framer->bytes);
    framer->bytes = NULL;
    framer->start = framer->scanned = framer->end = framer->capacity = 0;
}
