#include "client/app/files/keys.h"

#include "client/net/pins.h"
#include "common/os/stored.h"
#include "common/text.h"

#include <strings.h>

static bool check(const json_t *content, struct why *why)
{
    return stored_check_entries(content, "keys", (const char *[]){"server_id", "name", "key", NULL},
                                why);
}

static const struct stored_file file = {USER_DATA, "keys.json", FILE_PRIVATE, check};

static bool has_name(const json_t *entry, const char *name)
{
    return strcasecmp(json_text(entry, "name"), name) == 0;
}

/* The size of the list if there is none. */
static size_t index_of(const json_t *keys, const char *server_id, const char *name)
{
    size_t index;
    const json_t *entry;

    json_array_foreach (keys, index, entry)
        if (json_is(entry, "server_id", server_id) && has_name(entry, name))
            break;
    return index;
}

/* Release 0.1 kept one spare, as `previous`. */
static json_t *all_keys(const json_t *entry)
{
    json_t *keys = json_array(), *spare;
    size_t i;

    if (*json_text(entry, "key"))
        json_array_append(keys, json_object_get(entry, "key"));
    json_array_foreach (json_object_get(entry, "spares"), i, spare)
        if (json_is_string(spare))
            json_array_append(keys, spare);
    if (*json_text(entry, "previous"))
        json_array_append(keys, json_object_get(entry, "previous"));
    return keys;
}

static void mark(json_t *entry, const char *key, enum key_status status)
{
    json_auto_t *keys = all_keys(entry);
    json_t *spares = json_array(), *each;
    size_t i;

    if (status == KEY_CONFIRMED || json_is(entry, "key", key))
        json_object_set_new(entry, "key", json_string(status == KEY_CONFIRMED ? key : ""));
    if (status == KEY_SPARE)
        json_array_append_new(spares, json_string(key));
    json_array_foreach (keys, i, each)
        if (!text_equal(json_string_value(each), key) &&
            !json_is(entry, "key", json_string_value(each)))
            json_array_append(spares, each);
    json_object_set_new(entry, "spares", spares);
    json_object_del(entry, "previous");
}

/* Lent, and made with no key if there is none. NULL if the name is not UTF-8. */
static json_t *entry_for(json_t *entries, const char *server_id, const char *server_name,
                         const char *name)
{
    size_t index = index_of(entries, server_id, name);

    if (index == json_array_size(entries))
        json_array_append_new(entries,
                              json_pack("{ss ss ss ss}", "server_id", server_id, "server_name",
                                        server_name, "name", name, "key", ""));
    return json_array_get(entries, index);
}

json_t *keys_names(const struct server_target *server, bool spares_too)
{
    json_auto_t *content = stored_read(&file, NULL);
    json_t *names = json_array(), *entry;
    size_t i;

    json_array_foreach (json_object_get(content, "keys"), i, entry)
        if ((spares_too || *json_text(entry, "key")) &&
            (*server->server_id ? json_is(entry, "server_id", server->server_id)
                                : server->kind == SERVER_SOLO && json_flag(entry, "solo")))
            json_array_append(names, json_object_get(entry, "name"));
    return names;
}

static json_t *read_entry(const struct server_target *server, const char *name, struct why *why)
{
    json_auto_t *content = stored_read(&file, why);
    const json_t *entries = json_object_get(content, "keys");
    json_t *entry = json_array_get(entries, index_of(entries, server->server_id, name));

    return !content ? NULL : entry ? json_incref(entry) : json_object();
}

json_t *keys_of(const struct server_target *server, const char *name, struct why *why)
{
    json_auto_t *entry = read_entry(server, name, why);

    return entry ? all_keys(entry) : NULL;
}

bool keys_are_confirmed(const struct server_target *server, const char *name)
{
    json_auto_t *entry = read_entry(server, name, NULL);

    return *json_text(entry, "key");
}

bool keys_mark(const struct server_target *server, const char *name, const char *key,
               enum key_status status, struct why *why)
{
    struct stored_change change;

    if (!stored_begin(&change, &file, why))
        return false;
    json_t *entries = stored_array(change.content, "keys");
    json_t *entry = entry_for(entries, server->server_id, server->server_name, name);
    mark(entry, key, status);
    if (server->kind == SERVER_SOLO)
        json_object_set_new(entry, "solo", json_true());
    if (!*json_text(entry, "key") && json_array_size(json_object_get(entry, "spares")) == 0)
        json_array_remove(entries, index_of(entries, server->server_id, name));
    return stored_commit(&change, why);
}

bool keys_forget(const struct server_target *server, const char *name, struct why *why)
{
    struct stored_change change;

    if (!stored_begin(&change, &file, why))
        return false;
    json_t *keys = json_object_get(change.content, "keys");
    json_array_remove(keys, index_of(keys, server->server_id, name));
    return stored_commit(&change, why);
}

int keys_export(const char *name, const char *path, struct why *why)
{
    json_auto_t *content = stored_read(&file, why);
    json_auto_t *exported = json_pack("{si s[]}", "version", STORED_VERSION, "keys");
    json_t *keys = json_object_get(exported, "keys"), *entry;
    size_t i;

    if (!content)
        return 0;
    json_array_foreach (json_object_get(content, "keys"), i, entry)
        if (has_name(entry, name)) {
            json_object_set_new(entry, "pin", pins_export(json_text(entry, "server_id")));
            json_array_append(keys, entry);
        }
    if (json_array_size(keys) == 0)
        return refuse(why, "this computer has no key for '%s'", name);
    if (file_exists(path))
        return refuse(why, "%s exists already; name a new file", path);
    return file_write_json(path, exported, FILE_PRIVATE, why) ? (int)json_array_size(keys) : 0;
}

int keys_import(const char *path, struct why *why)
{
    json_auto_t *imported = stored_read_path(path, check, why);
    json_t *keys = json_object_get(imported, "keys"), *entry;
    struct stored_change change;
    size_t i;

    if (imported && json_array_size(keys) == 0)
        return refuse(why, "%s holds no keys", path);
    json_array_foreach (keys, i, entry)
        if (json_object_get(entry, "pin") && !pins_import(json_object_get(entry, "pin"), why))
            return 0;
    if (!imported || !stored_begin(&change, &file, why))
        return 0;
    json_array_foreach (keys, i, entry) {
        json_t *own = entry_for(stored_array(change.content, "keys"), json_text(entry, "server_id"),
                                json_text(entry, "server_name"), json_text(entry, "name"));
        json_auto_t *given = all_keys(entry);
        for (size_t k = json_array_size(given); k-- > 0;) {
            const char *key = json_string_value(json_array_get(given, k));
            mark(own, key,
                 json_is(entry, "key", key) || json_is(own, "key", key) ? KEY_CONFIRMED
                                                                        : KEY_SPARE);
        }
    }
    return stored_commit(&change, why) ? (int)json_array_size(keys) : 0;
}
