#include "common/version.h"
#include "server/requests/request.h"

static bool check_protocol(struct request *request)
{
    const json_t *protocol = json_object_get(request->body, "protocol");

    if (!json_is_integer(protocol))
        return refuse(&request->why, "\"protocol\" must be the number %d", PROTOCOL_VERSION);
    request->closes = json_integer_value(protocol) != PROTOCOL_VERSION;
    return !request->closes || deny(request, ERROR_UNSUPPORTED_PROTOCOL,
                                    "this server speaks protocol %d only", PROTOCOL_VERSION);
}

static bool check_password(struct request *request)
{
    const char *password = request->server->config.password, *guess = NULL;

    if (!field_string(request->body, "password", FIELD_OPTIONAL, &guess, &request->why))
        return false;
    if (!password || request->from->own_bot)
        return true;
    if (!request_may_guess(request))
        return false;
    if (guess && secret_equal(guess, password))
        return true;
    request->closes = true;
    if (!guess)
        return deny(request, ERROR_UNAUTHORIZED, "this server needs a password");
    return request_wrong_guess(request, ERROR_UNAUTHORIZED, "the password is wrong");
}

bool handle_hello(struct request *request)
{
    const struct server *server = request->server;
    struct player player = {0};

    if (!check_protocol(request) || !request_name(request, FIELD_REQUIRED, player.name) ||
        !field_bool(request->body, "bot", FIELD_OPTIONAL, &player.bot, &request->why) ||
        !check_password(request))
        return false;
    request->from->player = player;
    connection_greet(request->from);

    json_t *names = json_array();
    for (int i = 0; games[i]; i++)
        json_array_append_new(names, json_string(games[i]->name));
    connection_answer(
        request->from,
        json_pack("{ss si ss ss so ss ss}", "type", "welcome", "protocol", PROTOCOL_VERSION,
                  "server", "highwave " HIGHWAVE_VERSION, "name", player.name, "games", names,
                  "server_id", store_server_id(server->store), "server_name", server->config.name));
    return true;
}

bool handle_ping(struct request *request)
{
    connection_answer(request->from, message_new("pong"));
    return true;
}
