#include "client/app/sign_in.h"

#include "client/app/files/keys.h"
#include "proto/request.h"

static const char *current_key(const struct sign_in *attempt)
{
    return json_string_value(json_array_get(attempt->untried, 0));
}

static json_t *current_request(const struct sign_in *attempt)
{
    const struct player_request player = {attempt->name, current_key(attempt)};

    return player.key ? player_request_write(REQUEST_SIGN_IN, player) : NULL;
}

json_t *sign_in_begin(struct sign_in *attempt, const struct server_target *server, const char *name,
                      struct why *why)
{
    sign_in_clear(attempt);
    *attempt = (struct sign_in){server, name, keys_of(server, name, why)};
    return current_request(attempt);
}

json_t *sign_in_continue(struct sign_in *attempt, const json_t *answer)
{
    bool accepted = message_is(answer, "signed_in");
    bool wrong_key = message_is_error(answer, ERROR_UNAUTHORIZED);

    if (current_key(attempt) &&
        (accepted || wrong_key || message_is_error(answer, ERROR_NOT_FOUND)))
        keys_mark(attempt->server, attempt->name, current_key(attempt),
                  accepted ? KEY_CONFIRMED : KEY_SPARE, NULL);
    if (!wrong_key)
        return NULL;
    json_array_remove(attempt->untried, 0);
    return current_request(attempt);
}

void sign_in_clear(struct sign_in *attempt)
{
    json_replace(&attempt->untried, NULL);
}
