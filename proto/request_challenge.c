#include "proto/request_challenge.h"

#include "proto/request_fields.h"

#include <limits.h>

json_t *be_available_request_write(const char *const *names)
{
    return PACK(REQUEST_BE_AVAILABLE, "so", "games", json_strings(names));
}

bool be_available_request_read(const json_t *body, unsigned *game_bits, struct why *why)
{
    json_t *names = NULL, *name;
    size_t i;

    *game_bits = 0;
    if (!field_array(body, "games", FIELD_REQUIRED, &names, why))
        return false;
    json_array_foreach (names, i, name) {
        if (!json_is_string(name))
            return refuse_key(why, "games", "must be a list of names");
        const struct game *game = game_find(json_string_value(name), why);
        if (!game)
            return false;
        *game_bits |= 1U << game_index(game);
    }
    return true;
}

json_t *list_available_request_write(bool notify)
{
    return PACK(REQUEST_LIST_AVAILABLE, "sb", "notify", notify);
}

bool list_available_request_read(const json_t *body, bool *notify, struct why *why)
{
    *notify = false;
    return field_bool(body, "notify", FIELD_OPTIONAL, notify, why);
}

json_t *challenge_request_write(int player, struct create_request create)
{
    json_t *request = create_request_write(create);

    json_object_update_new(request, PACK(REQUEST_CHALLENGE, "si", "player", player));
    return request;
}

bool challenge_request_read(const json_t *body, int *player, struct create_request *create,
                            struct why *why)
{
    if (!field_int(body, "player", FIELD_REQUIRED, 0, INT_MAX, player, why) ||
        !create_request_read(body, create, why))
        return false;
    create->private = true;
    return (!create->only_watches && create->bot_count == 0) ||
           refuse(why, "the two seats of a challenge are yours and that player's");
}

json_t *decline_request_write(const char *match)
{
    return PACK(REQUEST_DECLINE, "ss", "match", match);
}

bool decline_request_read(const json_t *body, const char **match, struct why *why)
{
    return field_string(body, "match", FIELD_REQUIRED, match, why);
}

json_t *get_featured_request_write(const char *avoid, bool notify)
{
    return PACK(REQUEST_GET_FEATURED, "ss* sb", "not", avoid, "notify", notify);
}

bool get_featured_request_read(const json_t *body, const char **avoid, bool *notify,
                               struct why *why)
{
    *avoid = NULL;
    *notify = false;
    return field_string(body, "not", FIELD_OPTIONAL, avoid, why) &&
           field_bool(body, "notify", FIELD_OPTIONAL, notify, why);
}
