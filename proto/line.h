#pragma once

#include <jansson.h>

/* The very bytes of json_dumps() with JSON_COMPACT, and a newline. The value must not contain
 * itself. The caller frees the line. `length` may be NULL. */
char *message_line(const json_t *message, size_t *length);
