#include "client/bot/weights.h"

#include "common/embedded.h"
#include "common/memory.h"
#include "common/os/file.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_MAX = 4096, SHAPE_MAX = 200 };

#define HEADER_START "highwave weights 1\nshape: "

extern const struct embedded_file bot_weights[]; /* named GAME/weights.bin */

static void describe_shape(const struct weights_shape *shape, char text[SHAPE_MAX])
{
    int length = snprintf(text, SHAPE_MAX, "%.32s", shape->game);

    for (size_t i = 0; i < COUNT_OF(shape->sizes) && shape->sizes[i]; i++)
        length += snprintf(text + length, SHAPE_MAX - length, " %d", shape->sizes[i]);
    snprintf(text + length, SHAPE_MAX - length, " / %d", shape->scale);
}

/* `bytes` must be followed by a NUL. */
static bool decode(const struct weights_shape *shape, const char *name, const char *bytes,
                   size_t length, int16_t *values, struct why *why)
{
    char wanted[SHAPE_MAX], found[SHAPE_MAX] = "";
    const char *header_end = strstr(bytes, "\n\n");

    if (!header_end || strncmp(bytes, HEADER_START, strlen(HEADER_START)) != 0)
        return refuse(why, "%s is not a file of weights in format 1", name);
    sscanf(bytes + strlen(HEADER_START), "%199[^\n]", found);
    describe_shape(shape, wanted);
    if (strcmp(found, wanted) != 0)
        return refuse(why, "%s has the shape '%s', but this program needs '%s'", name, found,
                      wanted);

    const uint8_t *next = (const uint8_t *)header_end + 2;
    if (bytes + length - (const char *)next != 2L * shape->count)
        return refuse(why, "%s does not hold the %d weights of its shape", name, shape->count);
    for (int i = 0; i < shape->count; i++, next += 2)
        values[i] = (int16_t)(next[0] | next[1] << 8);
    return true;
}

bool weights_load(const struct weights_shape *shape, const char *path, int16_t *values,
                  struct why *why)
{
    size_t limit = HEADER_MAX + 2 * (size_t)shape->count;
    FILE *file = fopen(path, "rb");

    if (!file)
        return refuse(why, "cannot read %s: %m", path);

    char *bytes = xcalloc(limit + 1, 1);
    bool ok = decode(shape, path, bytes, fread(bytes, 1, limit, file), values, why);
    free(bytes);
    fclose(file);
    return ok;
}

void weights_built_in(const struct weights_shape *shape, int16_t *values)
{
    const struct embedded_file *file = bot_weights;
    char name[64];
    struct why why = {.text = "the program has no weights"};

    snprintf(name, sizeof name, "%s/weights.bin", shape->game);
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    if (!file->name || !decode(shape, name, file->bytes, file->length, values, &why))
        errx(EXIT_FAILURE, "%s; run make train-%s", why.text, shape->game);
}

bool weights_save(const struct weights_shape *shape, const char *path, const int16_t *values,
                  const char *origin, struct why *why)
{
    char text[SHAPE_MAX], *bytes = xmalloc(HEADER_MAX + 2 * (size_t)shape->count);

    describe_shape(shape, text);
    size_t length =
        snprintf(bytes, HEADER_MAX, HEADER_START "%s\norigin: %.1000s\n\n", text, origin);
    for (int i = 0; i < shape->count; i++) {
        bytes[length++] = (char)(values[i] & 0xff);
        bytes[length++] = (char)((uint16_t)values[i] >> 8);
    }
    bool ok = file_write(path, bytes, length, FILE_SHARED, why);
    free(bytes);
    return ok;
}
