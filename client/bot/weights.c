#include "client/bot/weights.h"

#include "common/embedded.h"
#include "common/fatal.h"
#include "common/memory.h"
#include "common/os/file.h"
#include "common/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_MAX = 4096, SHAPE_MAX = 200 };

#define HEADER_START "highwave weights 1\nshape: "

extern const struct embedded_file bot_weights[]; /* named GAME/weights.bin */

static struct phrase describe_shape(const struct weights_shape *shape)
{
    struct phrase sizes = {""};

    for (size_t i = 0; i < COUNT_OF(shape->sizes) && shape->sizes[i]; i++)
        sizes = text_format("%s %d", sizes.text, shape->sizes[i]);
    return text_format("%.32s%s / %d", shape->game, sizes.text, shape->scale);
}

/* `bytes` must be followed by a NUL. */
static bool decode(const struct weights_shape *shape, const char *name, const char *bytes,
                   size_t length, int16_t *values, struct why *why)
{
    const struct phrase wanted = describe_shape(shape);
    char found[SHAPE_MAX] = "";
    const char *header_end = strstr(bytes, "\n\n");

    if (!header_end || strncmp(bytes, HEADER_START, strlen(HEADER_START)) != 0)
        return refuse(why, "%s is not a file of weights in format 1", name);
    sscanf(bytes + strlen(HEADER_START), "%199[^\n]", found);
    if (strcmp(found, wanted.text) != 0)
        return refuse(why, "%s has the shape '%s', but this program needs '%s'", name, found,
                      wanted.text);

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
    const struct phrase name = text_format("%s/weights.bin", shape->game);
    struct why why = {.text = "the program has no weights"};

    while (file->name && strcmp(file->name, name.text) != 0)
        file++;
    if (!file->name || !decode(shape, name.text, file->bytes, file->length, values, &why))
        fatal(text_format("%s; run make train-%s", why.text, shape->game).text);
}

bool weights_save(const struct weights_shape *shape, const char *path, const int16_t *values,
                  const char *origin, struct why *why)
{
    char *bytes = xmalloc(HEADER_MAX + 2 * (size_t)shape->count);
    size_t length = snprintf(bytes, HEADER_MAX, HEADER_START "%s\norigin: %.1000s\n\n",
                             describe_shape(shape).text, origin);

    for (int i = 0; i < shape->count; i++) {
        bytes[length++] = (char)(values[i] & 0xff);
        bytes[length++] = (char)((uint16_t)values[i] >> 8);
    }
    bool ok = file_write(path, bytes, length, FILE_SHARED, why);
    free(bytes);
    return ok;
}
