/* Bytes to lines, for the wire and for typed input: any split of the input, CRLF, blank lines and a
 * byte-order mark all give the same lines. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { CLIENT_LINE_MAX = 65536, SERVER_LINE_MAX = 1 << 20 };

/* Zero it and set `limit`. It holds no memory while it holds no input. */
struct framer {
    size_t limit;
    char *bytes;
    size_t start, scanned, end, capacity;
};

/* Lent until the framer is next changed. It has no NUL after it. */
struct line {
    const char *bytes;
    size_t length;
};

enum frame_status { FRAME_LINE, FRAME_NEED_MORE, FRAME_TOO_LONG };

void framer_feed(struct framer *framer, const void *bytes, size_t length);

/* Returns the same line until framer_skip() is called, so a caller can defer handling it. */
enum frame_status framer_peek(struct framer *framer, struct line *line);
void framer_skip(struct framer *framer);

size_t framer_pending(const struct framer *framer);
void framer_clear(struct framer *framer);
