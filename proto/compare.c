#include "proto/compare.h"

#include "common/memory.h"
#include "common/square.h"
#include "common/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The location of a value, for the error message, and the options of the whole comparison. */
struct json_path {
    const struct json_path *parent;
    const char *key; /* or NULL for an entry of a list */
    size_t index;
    const char *const *unordered;
    struct why *why;
};

static bool agrees(const json_t *logged, const json_t *expected, const struct json_path *path);

static void describe(const json_t *value, char *out, size_t size)
{
    if (!value)
        snprintf(out, size, "missing");
    else if (json_is_array(value))
        snprintf(out, size, "a list of %zu", json_array_size(value));
    else if (json_dumpb(value, memset(out, 0, size), size - 1, JSON_COMPACT | JSON_ENCODE_ANY) >=
             size)
        snprintf(out, size, "something long");
}

static bool differs(const json_t *logged, const json_t *expected, const struct json_path *path)
{
    char got[100], wanted[100];
    struct why *why = path->why;

    if (!why)
        return false;
    describe(logged, got, sizeof got);
    describe(expected, wanted, sizeof wanted);
    why_set(why, " is %s, but the rules give %s", got, wanted);
    for (; path->parent; path = path->parent) {
        if (path->key)
            why_prefix(why, "%s%s", path->parent->parent ? "." : "", path->key);
        else
            why_prefix(why, "[%zu]", path->index);
    }
    return false;
}

static bool same_text(const char *logged, const char *expected)
{
    struct square at;

    return strcasecmp(logged, expected) == 0 ||
           (logged[0] && logged[1] == '-' && square_parse(logged, GRID_SIZE_MAX, &at, NULL) &&
            strcmp(square_name(at).text, expected) == 0);
}

static bool objects_agree(const json_t *logged, const json_t *expected,
                          const struct json_path *path)
{
    struct json_path inner = {path, NULL, 0, path->unordered, path->why};
    json_t *value;

    json_object_foreach ((json_t *)expected, inner.key, value)
        if (!agrees(json_object_get(logged, inner.key), value, &inner))
            return false;
    return true;
}

/* Each search starts after the last match, so lists in much the same order cost one pass. */
static bool sets_agree(const json_t *logged, const json_t *expected, const struct json_path *path)
{
    const struct json_path quietly = {.unordered = path->unordered};
    size_t count = json_array_size(expected), at = 0, tried = 0;
    bool *used = xcalloc(count, sizeof *used);

    for (size_t i = 0; i < count && tried < count; i++) {
        const json_t *wanted = json_array_get(expected, i);
        for (tried = 0; tried < count; tried++, at = (at + 1) % count)
            if (!used[at] && agrees(json_array_get(logged, at), wanted, &quietly))
                break;
        if (tried == count)
            differs(NULL, wanted, &(struct json_path){path, NULL, i, NULL, path->why});
        used[at] = true;
    }
    free(used);
    return count == 0 || tried < count;
}

static bool lists_agree(const json_t *logged, const json_t *expected, const struct json_path *path)
{
    struct json_path inner = {path, NULL, 0, path->unordered, path->why};
    json_t *value;

    if (json_array_size(logged) != json_array_size(expected))
        return differs(logged, expected, path);
    if (text_listed(path->key, path->unordered))
        return sets_agree(logged, expected, path);
    json_array_foreach (expected, inner.index, value)
        if (!agrees(json_array_get(logged, inner.index), value, &inner))
            return false;
    return true;
}

static bool agrees(const json_t *logged, const json_t *expected, const struct json_path *path)
{
    if (json_is_object(logged) && json_is_object(expected))
        return objects_agree(logged, expected, path);
    if (json_is_array(logged) && json_is_array(expected))
        return lists_agree(logged, expected, path);
    if (json_is_string(logged) && json_is_string(expected) &&
        same_text(json_string_value(logged), json_string_value(expected)))
        return true;
    if (!logged && json_is_null(expected))
        return true;
    return json_equal(logged, expected) || differs(logged, expected, path);
}

bool compare_logged(const json_t *logged, const json_t *expected, const char *const *unordered,
                    struct why *why)
{
    return agrees(logged, expected, &(struct json_path){.unordered = unordered, .why = why});
}
