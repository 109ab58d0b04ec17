#include "client/app/files/seats.h"

#include "client/app/words.h"
#include "client/net/destination.h"
#include "common/os/clock.h"
#include "common/os/stored.h"
#include "common/text.h"

#include <string.h>
#include <strings.h>

static bool check_entry(const json_t *saved, struct why *why)
{
    size_t count = json_array_size(json_object_get(saved, "seats"));

    return (count >= 1 && count <= SEATS)
               ? stored_check_entries(saved, "seats", (const char *[]){"name", "token", NULL}, why)
               : refuse_key(why, "seats", "must be a list of one or two");
}

static bool check_list(const json_t *content, const char *key, struct why *why)
{
    static const char *const strings[] = {"match", "game", "where", "server_id", NULL};
    const json_t *matches = json_object_get(content, key);

    if (!stored_check_entries(content, key, strings, why))
        return false;
    for (size_t i = 0; i < json_array_size(matches); i++)
        if (!check_entry(json_array_get(matches, i), why))
            return refuse_in_entry(why, key, i);
    return true;
}

static bool check(const json_t *content, struct why *why)
{
    return check_list(content, "matches", why) && check_list(content, "tournaments", why);
}

static const struct stored_file file = {USER_STATE, "seats.json", FILE_PRIVATE, check};

json_t *seats_list(struct why *why)
{
    json_auto_t *content = stored_read(&file, why);

    return content ? json_incref(stored_array(content, "matches")) : NULL;
}

json_t *seats_list_all(struct why *why)
{
    json_auto_t *content = stored_read(&file, why);
    json_t *all = content ? json_incref(stored_array(content, "matches")) : NULL, *saved;
    size_t i, index = 0;

    json_array_foreach (json_object_get(content, "tournaments"), i, saved) {
        while (strcmp(json_text(json_array_get(all, index), "saved"), json_text(saved, "saved")) >
               0)
            index++;
        json_array_insert(all, index++, saved);
    }
    return all;
}

bool seats_is_tournament(const json_t *saved)
{
    return json_object_get(saved, "title") != NULL;
}

json_t *seats_find(const char *code, struct why *why)
{
    json_auto_t *list = seats_list_all(why);
    json_t *saved;
    char exact[MATCH_CODE_SIZE];
    size_t i;

    if (code && !destination_parse_code(code, exact, why))
        return NULL;
    json_array_foreach (list, i, saved)
        if (!code || strcasecmp(json_text(saved, "match"), exact) == 0)
            return json_incref(saved);
    if (list)
        why_set(why, "you have no unfinished match%s%s", code ? " " : "", code ? exact : "");
    return NULL;
}

static bool is_entry_in(const json_t *saved, const char *server_id, const char *code,
                        const char *name)
{
    return json_is(saved, "server_id", server_id) && json_is(saved, "match", code) &&
           text_equal(seats_name(saved), name);
}

json_t *seats_find_tournament(const struct server_target *server, const char *code,
                              const char *name)
{
    json_auto_t *content = stored_read(&file, NULL);
    json_t *saved;
    size_t i;

    json_array_foreach (json_object_get(content, "tournaments"), i, saved)
        if (is_entry_in(saved, server->server_id, code, name))
            return json_incref(saved);
    return NULL;
}

struct phrase seats_describe(const json_t *saved)
{
    const struct phrase who = seats_is_tournament(saved)
                                  ? text_format("%s (tournament)", json_text(saved, "title"))
                              : json_object_get(saved, "players") ? words_players(saved)
                                                                  : text_format("waiting");

    return text_format("%s, %s, on %s, %s", words_game(saved), who.text,
                       json_text(saved, "server_name"), words_date(json_text(saved, "saved")).text);
}

const char *seats_name(const json_t *saved)
{
    return json_text(json_array_get(json_object_get(saved, "seats"), 0), "name");
}

const char *seats_token(const json_t *saved)
{
    return json_text(json_array_get(json_object_get(saved, "seats"), 0), "token");
}

void seats_set_server(json_t *saved, const struct server_target *server)
{
    static const char *const locations[] = {
        [SERVER_REMOTE] = "remote", [SERVER_HOSTED] = "hosted", [SERVER_SOLO] = "solo"};
    const struct phrase address = address_text(&server->address);
    bool private = server_target_is_private(server);

    json_object_del(saved, "password");
    json_object_update_new(
        saved, json_pack("{ss ss ss ss* ss*}", "where", locations[server->kind], "server_id",
                         server->server_id, "server_name", server->server_name, "address",
                         private ? NULL : address.text, "password",
                         private || !*server->password ? NULL : server->password));
}

json_t *seats_entry(const struct server_target *server, const json_t *match)
{
    json_t *saved = json_pack("{ss ss ss s[]}", "match", json_text(match, "match"), "game",
                              json_text(match, "game"), "saved", clock_timestamp().text, "seats");

    seats_set_server(saved, server);
    return saved;
}

void seats_add_seat(json_t *saved, const char *name, bool guest, const char *token)
{
    json_array_append_new(json_object_get(saved, "seats"),
                          json_pack("{ss sb ss}", "name", name, "guest", guest, "token", token));
}

bool seats_server(const json_t *saved, struct server_target *server, struct why *why)
{
    if (!server_target_parse(json_text(saved, "address"), server, why))
        return false;
    snprintf(server->password, sizeof server->password, "%s", json_text(saved, "password"));
    text_clean(server->server_id, sizeof server->server_id, json_text(saved, "server_id"));
    return true;
}

static bool is_same(const json_t *one, const json_t *other)
{
    if (!seats_is_tournament(one))
        return text_equal(seats_token(one), seats_token(other));
    return is_entry_in(one, json_text(other, "server_id"), json_text(other, "match"),
                       seats_name(other));
}

/* `replacement` may be NULL. */
static bool replace(const json_t *saved, json_t *replacement, struct why *why)
{
    struct stored_change change;

    if (!stored_begin(&change, &file, why))
        return false;
    json_t *matches =
        stored_array(change.content, seats_is_tournament(saved) ? "tournaments" : "matches");
    for (size_t i = json_array_size(matches); i-- > 0;)
        if (is_same(saved, json_array_get(matches, i)))
            json_array_remove(matches, i);
    if (replacement)
        json_array_insert(matches, 0, replacement);
    return stored_commit(&change, why);
}

bool seats_keep(json_t *saved, struct why *why)
{
    return check_entry(saved, why) && replace(saved, saved, why);
}

bool seats_forget(const json_t *saved, struct why *why)
{
    return replace(saved, NULL, why);
}
