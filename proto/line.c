/* Saves about 26% of the server's CPU for a move (method: docs/figures.md). jansson's own dump
 * formats each container's address into a hash table, to catch cycles, and each integer with
 * snprintf. So the walk is done here, and jansson writes only the rarer values: text that needs
 * escaping, null, false, and numbers of more than one digit. */
#include "proto/line.h"

#include "common/memory.h"

#include <string.h>

enum { FIRST_CAPACITY = 1000 };

struct output {
    char *bytes;
    size_t length, capacity;
};

/* Makes room for `length` more bytes, and returns where they go. */
static inline char *room_for(size_t length, struct output *out)
{
    if (out->length + length > out->capacity) {
        out->capacity = 2 * (out->length + length);
        out->bytes = xrealloc(out->bytes, out->capacity);
    }
    return out->bytes + out->length;
}

static inline int put(const char *bytes, size_t length, void *argument)
{
    struct output *out = argument;

    memcpy(room_for(length, out), bytes, length);
    out->length += length;
    return 0;
}

static void put_by_jansson(const json_t *value, struct output *out)
{
    json_dump_callback(value, put, out, JSON_COMPACT | JSON_ENCODE_ANY);
}

static void put_text(const char *text, size_t length, struct output *out)
{
    char *quoted = room_for(length + 2, out);

    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)text[i] < ' ' || text[i] == '"' || text[i] == '\\') {
            json_auto_t *string = json_stringn(text, length);
            put_by_jansson(string, out);
            return;
        }
        quoted[i + 1] = text[i];
    }
    quoted[0] = quoted[length + 1] = '"';
    out->length += length + 2;
}

static void put_value(const json_t *value, struct output *out);

static void put_object(json_t *object, struct output *out)
{
    void *first = json_object_iter(object);

    put("{", 1, out);
    for (void *field = first; field; field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        if (field != first)
            put(",", 1, out);
        put_text(key, strlen(key), out);
        put(":", 1, out);
        put_value(json_object_iter_value(field), out);
    }
    put("}", 1, out);
}

static void put_array(const json_t *array, struct output *out)
{
    put("[", 1, out);
    for (size_t i = 0, count = json_array_size(array); i < count; i++) {
        if (i > 0)
            put(",", 1, out);
        put_value(json_array_get(array, i), out);
    }
    put("]", 1, out);
}

static void put_value(const json_t *value, struct output *out)
{
    if (json_is_object(value))
        put_object((json_t *)value, out);
    else if (json_is_array(value))
        put_array(value, out);
    else if (json_is_string(value))
        put_text(json_string_value(value), json_string_length(value), out);
    else if (json_is_integer(value) && (unsigned long long)json_integer_value(value) < 10)
        put(&"0123456789"[json_integer_value(value)], 1, out);
    else if (json_is_true(value))
        put("true", 4, out);
    else
        put_by_jansson(value, out);
}

char *message_line(const json_t *message, size_t *length)
{
    struct output out = {xmalloc(FIRST_CAPACITY), 0, FIRST_CAPACITY};

    put_value(message, &out);
    put("\n", sizeof "\n", &out);
    if (length)
        *length = out.length - 1;
    return xrealloc(out.bytes, out.length);
}
