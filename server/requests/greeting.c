#include "common/text.h"
#include "common/version.h"
#include "server/host_key.h"
#include "server/requests/host.h"

static bool knows_password(const struct server *server, const struct hello_request *hello)
{
    return server->config.password && hello->password &&
           secret_equal_trimmed(hello->password, server->config.password);
}

/* The admission changes with the password, so whoever has it has nothing left to guess. */
static bool check_password(struct request *request, const struct hello_request *hello)
{
    const struct server *server = request->server;
    const char *guess = hello->password;

    if (!server->config.password || request->from->own_bot || request->from->is_host)
        return true;
    bool is_right = knows_password(server, hello);
    if (is_right && hello->admission && *server->admission.text &&
        secret_equal(hello->admission, server->admission.text))
        return true;
    if (!request_may_guess(request))
        return false;
    if (is_right)
        return true;
    request->closes = true;
    if (!guess)
        return deny(request, ERROR_UNAUTHORIZED, "this server needs a password");
    return request_wrong_guess(request, ERROR_UNAUTHORIZED, "the password is wrong");
}

bool handle_hello(struct request *request)
{
    const struct server *server = request->server;
    struct player *player = &request->from->player;
    struct hello_request hello;

    if (!hello_request_read(request->body, &hello, &request->why)) {
        request->closes = hello.other_protocol;
        request->code = hello.other_protocol ? ERROR_UNSUPPORTED_PROTOCOL : ERROR_BAD_REQUEST;
        return false;
    }
    /* A key that has run out is no reason to turn anyone away. */
    request->from->is_host =
        hello.host_key && host_key_kind(request->server, hello.host_key) > HOST_KEY_WRONG;
    if (!request_check_not_banned(request, 0) || !check_password(request, &hello))
        return false;
    text_clean(player->name, sizeof player->name, hello.name);
    name_replace_if_cleared(request->server, player->name);
    player->bot = hello.bot;
    player->namesake =
        store_find_player(server->store, player->name, &(struct player_record){0}) == LOOKUP_FOUND;
    connection_greet(request->from);

    json_t *names = json_array();
    for (int i = 0; games[i]; i++)
        json_array_append_new(names, json_string(games[i]->name));
    json_t *welcome = json_pack("{ss si si ss ss so ss ss si si}", "type", "welcome", "protocol",
                                PROTOCOL_VERSION, "revision", PROTOCOL_REVISION, "server",
                                "highwave " HIGHWAVE_VERSION, "name", player->name, "games", names,
                                "server_id", store_server_id(server->store), "server_name",
                                server->config.name, "grace_seconds", server->config.grace_seconds,
                                "max_wait_seconds", server->config.max_wait_seconds);
    if (knows_password(server, &hello))
        json_object_set_new(welcome, "admission", json_string(server->admission.text));
    if (server->web_port)
        json_object_set_new(welcome, "web_port", json_integer(server->web_port));
    if (server->config.is_temporary)
        json_object_set_new(welcome, "temporary", json_true());
    if (server->config.public_url)
        json_object_set_new(welcome, "public_url", json_string(server->config.public_url));
    connection_answer(request->from, welcome);
    return true;
}

bool handle_ping(struct request *request)
{
    connection_answer(request->from, message_new("pong"));
    return true;
}
