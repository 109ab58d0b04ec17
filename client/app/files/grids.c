#include "client/app/files/grids.h"

#include "client/app/words.h"
#include "common/embedded.h"
#include "common/memory.h"
#include "common/os/stored.h"
#include "common/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum { GRID_NAME_POINTS_MAX = 32 };

static const char ENDING[] = ".json";

extern const struct embedded_file sample_grids[];

/* The length before ".json", or 0 if it does not end so. */
static size_t stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');

    return dot && strcasecmp(dot, ENDING) == 0 ? (size_t)(dot - name) : 0;
}

static bool is_path(const char *name)
{
    return strchr(name, '/') || stem_length(name);
}

static const struct embedded_file *find_sample(const char *name)
{
    for (const struct embedded_file *sample = sample_grids; sample->name; sample++)
        if (stem_length(sample->name) == strlen(name) &&
            strncasecmp(sample->name, name, strlen(name)) == 0)
            return sample;
    return NULL;
}

static void add_name(json_t *list, const char *file_name, bool sample)
{
    char *name = xformat("%.*s", (int)stem_length(file_name), file_name);
    size_t index = 0;

    while (index < json_array_size(list) &&
           strcasecmp(json_text(json_array_get(list, index), "name"), name) < 0)
        index++;
    if (text_is_line(name, GRID_NAME_POINTS_MAX) &&
        !json_is(json_array_get(list, index), "name", name))
        json_array_insert_new(list, index, json_pack("{ss sb}", "name", name, "sample", sample));
    free(name);
}

json_t *grids_list(void)
{
    char *path = user_path(USER_DATA, "grids");
    DIR *folder = opendir(path);
    json_t *list = json_array();

    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        add_name(list, entry->d_name, false);
    for (const struct embedded_file *sample = sample_grids; sample->name; sample++)
        add_name(list, sample->name, true);
    if (folder)
        closedir(folder);
    free(path);
    return list;
}

char *grid_path(const char *name, struct why *why)
{
    if (is_path(name))
        return xstrdup(name);
    if (!text_is_line(name, GRID_NAME_POINTS_MAX) || *name == '.') {
        why_set(why, "a grid's name has 1 to %d characters, and does not begin with a dot",
                GRID_NAME_POINTS_MAX);
        return NULL;
    }
    char *file_name = xformat("grids/%s%s", name, ENDING), *path = user_path(USER_DATA, file_name);
    free(file_name);
    return path;
}

static void refuse_unknown(const char *name, struct why *why)
{
    json_auto_t *known = grids_list();

    why_set(why, "there is no grid named '%s'; give a file, or one of", name);
    for (size_t i = 0; i < json_array_size(known); i++)
        why_append(why, "%s %s", i ? "," : "", json_text(json_array_get(known, i), "name"));
}

json_t *grid_load(const struct game *game, const char *name, struct why *why)
{
    bool (*check)(const json_t *, struct why *) = game_text(game)->check_grid;
    const struct embedded_file *sample = find_sample(name);
    json_t *grid = NULL;

    if (!check) {
        why_set(why, "%s has no saved grids", game->title);
        return NULL;
    }
    char *path = grid_path(name, why);
    if (path && (is_path(name) || file_exists(path)))
        grid = stored_read_path(path, check, why);
    else if (sample)
        grid = json_read_object(sample->bytes, sample->length, why);
    else if (file_exists(name))
        grid = stored_read_path(name, check, why);
    else if (path)
        refuse_unknown(name, why);
    free(path);
    return grid;
}

bool grid_exists(const char *name)
{
    char *path = grid_path(name, NULL);
    bool exists = path && (file_exists(path) || find_sample(name) || file_exists(name));

    free(path);
    return exists;
}

/* A line for each key, and for each object in a list, which is how people write grids. */
static void write_value(const json_t *value, FILE *out)
{
    if (!json_is_object(json_array_get(value, 0))) {
        json_dumpf(value, out, JSON_ENCODE_ANY);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fputs(i ? ",\n    " : "[\n    ", out);
        json_dumpf(json_array_get(value, i), out, JSON_ENCODE_ANY);
    }
    fputs("\n  ]", out);
}

static bool write_grid(const char *path, const json_t *grid, struct why *why)
{
    char *text = NULL;
    size_t length;
    FILE *out = xopen_memstream(&text, &length);
    const char *key;
    json_t *value;

    fprintf(out, "{\n  \"version\": %d", STORED_VERSION);
    json_object_foreach ((json_t *)grid, key, value) {
        if (strcmp(key, "version") == 0)
            continue;
        fprintf(out, ",\n  \"%s\": ", key);
        write_value(value, out);
    }
    fputs("\n}\n", out);
    fclose(out);
    bool ok = file_write(path, text, length, FILE_SHARED, why);
    free(text);
    return ok;
}

/* The editor knows nothing of a description, which is kept. */
static bool may_replace(const struct game *game, const char *path, json_t *grid, struct why *why)
{
    if (!file_exists(path))
        return true;
    json_auto_t *old = stored_read_path(path, game_text(game)->check_grid, why);
    if (!json_object_get(grid, "description"))
        json_object_set(grid, "description", json_object_get(old, "description"));
    if (!old)
        why_append(why, ". It is left as it is: choose another name");
    return old;
}

bool grid_save(const struct game *game, const char *name, const json_t *grid, struct why *why)
{
    char *path = grid_path(name, why);
    json_auto_t *copy = json_deep_copy(grid);
    bool ok = path && game_text(game)->check_grid(grid, why) &&
              may_replace(game, path, copy, why) && write_grid(path, copy, why);

    free(path);
    return ok;
}
