#include "client/app/files/keys.h"

#include "client/app/files/stored.h"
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

/* Only the server knows which of two keys is good, so the one that gives way is not thrown out. */
static void put(json_t *keys, json_t *entry)
{
    size_t index = index_of(keys, json_text(entry, "server_id"), json_text(entry, "name"));
    json_t *old = json_array_get(keys, index);

    if (!old) {
        json_array_append(keys, entry);
        return;
    }
    if (!json_is(old, "key", json_text(entry, "key")))
        json_object_set(old, "previous", json_object_get(old, "key"));
    json_object_update(old, entry);
}

json_t *keys_names(const struct server_target *server)
{
    json_auto_t *content = stored_read(&file, NULL);
    json_t *names = json_array(), *entry;
    size_t i;

    json_array_foreach (json_object_get(content, "keys"), i, entry)
        if (*server->server_id ? json_is(entry, "server_id", server->server_id)
                               : server->kind == SERVER_SOLO && json_flag(entry, "solo"))
            json_array_append(names, json_object_get(entry, "name"));
    return names;
}

bool keys_find(const struct server_target *server, const char *name, struct player_key *key,
               struct why *why)
{
    json_auto_t *content = stored_read(&file, why);
    const json_t *keys = json_object_get(content, "keys");

    text_clean(key->text, sizeof key->text,
               json_text(json_array_get(keys, index_of(keys, server->server_id, name)), "key"));
    return content != NULL;
}

bool keys_keep(const struct server_target *server, const char *name, const char *key,
               struct why *why)
{
    json_auto_t *entry = json_pack("{ss ss ss ss sb}", "server_id", server->server_id,
                                   "server_name", server->server_name, "name", name, "key", key,
                                   "solo", server->kind == SERVER_SOLO);
    struct stored_change change;

    if (!entry)
        return refuse(why, "the name is not UTF-8 text");
    if (!stored_begin(&change, &file, why))
        return false;
    put(stored_array(change.content, "keys"), entry);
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
        if (has_name(entry, name))
            json_array_append(keys, entry);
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
    if (!imported || !stored_begin(&change, &file, why))
        return 0;
    json_array_foreach (keys, i, entry) {
        json_object_del(entry, "solo"); /* that was the other computer's solo server */
        json_object_del(entry, "previous");
        put(stored_array(change.content, "keys"), entry);
    }
    return stored_commit(&change, why) ? (int)json_array_size(keys) : 0;
}
