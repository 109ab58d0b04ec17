#include "proto/request.h"

#include "common/text.h"
#include "proto/request_fields.h"

#include <limits.h>
#include <string.h>

#define AS_NAME(symbol, name) #name,
const char *const request_names[REQUEST_TYPES] = {EACH_REQUEST(AS_NAME)};

json_t *request_new(enum request_type type)
{
    return message_new(request_names[type]);
}

enum request_type request_type_of(const json_t *body, struct why *why)
{
    const char *name = NULL;

    if (!field_string(body, "type", FIELD_REQUIRED, &name, why))
        return REQUEST_TYPES;
    for (int type = 0; type < REQUEST_TYPES; type++)
        if (text_equal(request_names[type], name))
            return type;
    why_set(why, "there is no request of the type '%.40s'", name);
    return REQUEST_TYPES;
}

bool name_check(const char *name, struct why *why)
{
    return text_is_line(name, NAME_POINTS_MAX) ||
           refuse(why, "a name has 1 to %d characters of UTF-8, and no control characters",
                  NAME_POINTS_MAX);
}

static bool read_name(const json_t *body, enum field_presence presence, const char **name,
                      struct why *why)
{
    return field_string(body, "name", presence, name, why) && (!*name || name_check(*name, why));
}

bool read_look(const json_t *body, const char **look, struct why *why)
{
    if (!field_string(body, "look", FIELD_OPTIONAL, look, why))
        return false;
    size_t length = *look ? strspn(*look, "abcdefghijklmnopqrstuvwxyz0123456789-") : 0;
    return !*look || (length > 0 && length < LOOK_SIZE && !(*look)[length]) ||
           refuse_key(why, "look", "has 1 to %d of a-z, 0-9 and -", LOOK_SIZE - 1);
}

bool read_secret(const json_t *body, const char *key, enum field_presence presence,
                 const char **secret, struct why *why)
{
    return field_string(body, key, presence, secret, why) &&
           (!*secret || (strlen(*secret) >= KEY_LENGTH_MIN && strlen(*secret) <= KEY_LENGTH_MAX) ||
            refuse_key(why, key, "must have %d to %d characters", KEY_LENGTH_MIN, KEY_LENGTH_MAX));
}

bool read_game(const json_t *body, const struct game **game, struct why *why)
{
    const char *name = NULL;

    return field_string(body, "game", FIELD_REQUIRED, &name, why) && (*game = game_find(name, why));
}

json_t *number_unless(int number, int unset)
{
    return number == unset ? NULL : json_integer(number);
}

json_t *hello_request_write(struct hello_request hello)
{
    return PACK(REQUEST_HELLO, "si ss sb ss* ss*", "protocol", PROTOCOL_VERSION, "name", hello.name,
                "bot", hello.bot, "password", hello.password, "host_key", hello.host_key);
}

bool hello_request_read(const json_t *body, struct hello_request *hello, struct why *why)
{
    const json_t *protocol = json_object_get(body, "protocol");

    *hello = (struct hello_request){0};
    if (!json_is_integer(protocol))
        return refuse_key(why, "protocol", "must be the number %d", PROTOCOL_VERSION);
    hello->other_protocol = json_integer_value(protocol) != PROTOCOL_VERSION;
    if (hello->other_protocol)
        return refuse(why, "this server speaks protocol %d only", PROTOCOL_VERSION);
    return read_name(body, FIELD_REQUIRED, &hello->name, why) &&
           field_bool(body, "bot", FIELD_OPTIONAL, &hello->bot, why) &&
           field_string(body, "host_key", FIELD_OPTIONAL, &hello->host_key, why) &&
           field_string(body, "admission", FIELD_OPTIONAL, &hello->admission, why) &&
           field_string(body, "password", FIELD_OPTIONAL, &hello->password, why);
}

json_t *write_bots(const struct add_bot_request *bots, int count)
{
    json_t *list = count ? json_array() : NULL;

    for (int i = 0; i < count; i++) {
        json_t *bot = add_bot_request_write(bots[i]);
        json_object_del(bot, "type");
        json_array_append_new(list, bot);
    }
    return list;
}

json_t *create_request_write(struct create_request create)
{
    return PACK(REQUEST_CREATE, "ss so* so* sb sb ss* ss* so* ss* ss*", "game", create.game->name,
                "settings", settings_changed(create.game, create.settings), "seat",
                number_unless(create.seat, NO_SEAT), "private", create.private, "sit",
                !create.only_watches, "look", create.look, "once", create.once, "bots",
                write_bots(create.bots, create.bot_count), "seed", create.seed, "host_key",
                create.host_key);
}

bool read_bots(const json_t *body, const struct game *game, struct add_bot_request bots[SEATS],
               int *count, struct why *why)
{
    json_t *list = NULL, *bot;
    size_t i;

    if (!field_array(body, "bots", FIELD_OPTIONAL, &list, why))
        return false;
    json_array_foreach (list, i, bot) {
        if (i == SEATS || !json_is_object(bot))
            return refuse_key(why, "bots", "must be a list of at most two objects");
        if (!add_bot_request_read(bot, game, &bots[(*count)++], why))
            return refuse_in_entry(why, "bots", i);
    }
    return true;
}

bool create_request_read(const json_t *body, struct create_request *create, struct why *why)
{
    bool sit = true;

    *create = (struct create_request){.seat = NO_SEAT};
    bool ok = read_game(body, &create->game, why) &&
              field_object(body, "settings", FIELD_OPTIONAL, &create->settings, why) &&
              field_int(body, "seat", FIELD_OPTIONAL, 0, 1, &create->seat, why) &&
              field_bool(body, "private", FIELD_OPTIONAL, &create->private, why) &&
              field_bool(body, "sit", FIELD_OPTIONAL, &sit, why) &&
              read_secret(body, "once", FIELD_OPTIONAL, &create->once, why) &&
              field_string(body, "seed", FIELD_OPTIONAL, &create->seed, why) &&
              field_string(body, "host_key", FIELD_OPTIONAL, &create->host_key, why) &&
              read_bots(body, create->game, create->bots, &create->bot_count, why);
    create->only_watches = !sit;
    return ok && (!sit || read_look(body, &create->look, why));
}

json_t *enter_request_write(enum request_type type, struct enter_request enter)
{
    return PACK(type, "ss* ss* so* ss* ss* ss*", "match", enter.match, "game",
                enter.match ? NULL : enter.game->name, "any_game",
                !enter.match && enter.any_game ? json_true() : NULL, "token", enter.token, "look",
                enter.look, "once", enter.once);
}

bool enter_request_read(const json_t *body, struct enter_request *enter, struct why *why)
{
    enum request_type type = request_type_of(body, why);
    bool joins = type == REQUEST_JOIN, takes_seat = joins || type == REQUEST_REMATCH;

    *enter = (struct enter_request){0};
    if (joins && !json_object_get(body, "match") && !json_object_get(body, "game"))
        return refuse(why, "\"join\" needs a \"match\" or a \"game\"");
    return field_string(body, "match", joins ? FIELD_OPTIONAL : FIELD_REQUIRED, &enter->match,
                        why) &&
           (enter->match ||
            (read_game(body, &enter->game, why) &&
             field_bool(body, "any_game", FIELD_OPTIONAL, &enter->any_game, why))) &&
           (joins || type == REQUEST_WATCH ||
            field_string(body, "token", FIELD_REQUIRED, &enter->token, why)) &&
           (!takes_seat || (read_look(body, &enter->look, why) &&
                            read_secret(body, "once", FIELD_OPTIONAL, &enter->once, why)));
}

json_t *add_bot_request_write(struct add_bot_request bot)
{
    json_t *request = PACK(REQUEST_ADD_BOT, "so* ss* ss*", "seat", number_unless(bot.seat, NO_SEAT),
                           "name", bot.name, "look", bot.look);

    bot_options_write(&bot.options, request);
    return request;
}

bool add_bot_request_read(const json_t *body, const struct game *game, struct add_bot_request *bot,
                          struct why *why)
{
    *bot = (struct add_bot_request){.seat = NO_SEAT};
    return field_int(body, "seat", FIELD_OPTIONAL, 0, 1, &bot->seat, why) &&
           bot_options_read(&bot->options, game, body, why) &&
           read_name(body, FIELD_OPTIONAL, &bot->name, why) && read_look(body, &bot->look, why);
}

json_t *act_request_write(const char *action, int ply)
{
    return PACK(REQUEST_ACT, "ss so*", "action", action, "ply", number_unless(ply, ANY_PLY));
}

bool act_request_read(const json_t *body, const char **action, int *ply, struct why *why)
{
    *ply = ANY_PLY;
    return field_string(body, "action", FIELD_REQUIRED, action, why) &&
           field_int(body, "ply", FIELD_OPTIONAL, 0, INT_MAX, ply, why);
}

json_t *answer_draw_request_write(bool accept)
{
    return PACK(REQUEST_ANSWER_DRAW, "sb", "accept", accept);
}

bool answer_draw_request_read(const json_t *body, bool *accept, struct why *why)
{
    return field_bool(body, "accept", FIELD_REQUIRED, accept, why);
}

static bool check_chat(const char *text, struct why *why)
{
    return text_is_line(text, CHAT_POINTS_MAX) ||
           refuse(why, "a message has 1 to %d characters, and no control characters",
                  CHAT_POINTS_MAX);
}

json_t *chat_request_write(const char *text, const char *once, struct why *why)
{
    return check_chat(text, why) ? PACK(REQUEST_CHAT, "ss ss*", "text", text, "once", once) : NULL;
}

bool chat_request_read(const json_t *body, const char **text, const char **once, struct why *why)
{
    *once = NULL;
    return read_secret(body, "once", FIELD_OPTIONAL, once, why) &&
           field_string(body, "text", FIELD_REQUIRED, text, why) && check_chat(*text, why);
}

json_t *list_matches_request_write(struct list_matches_request list)
{
    return PACK(REQUEST_LIST_MATCHES, "ss ss* so* so* sb", "status",
                match_status_names[list.status], "player", list.player, "before",
                number_unless(list.before, 0), "limit", number_unless(list.limit, 0), "notify",
                list.notify);
}

bool list_matches_request_read(const json_t *body, struct list_matches_request *list,
                               struct why *why)
{
    int status = text_index(json_text(body, "status"), match_status_names, MATCH_CANCELLED);

    if (status < 0)
        return refuse_key(why, "status", "must be open, running or finished");
    *list = (struct list_matches_request){status, .before = INT_MAX, .limit = PAGE_USUAL};
    return field_int(body, "before", FIELD_OPTIONAL, 0, INT_MAX, &list->before, why) &&
           field_string(body, "player", FIELD_OPTIONAL, &list->player, why) &&
           field_int(body, "limit", FIELD_OPTIONAL, 1, PAGE_MAX, &list->limit, why) &&
           field_bool(body, "notify", FIELD_OPTIONAL, &list->notify, why);
}

json_t *list_my_matches_request_write(json_t *seats, bool notify)
{
    return PACK(REQUEST_LIST_MY_MATCHES, "sO* sb", "seats", seats, "notify", notify);
}

bool list_my_matches_request_read(const json_t *body, json_t **seats, bool *notify, struct why *why)
{
    const json_t *seat;
    const char *text;
    size_t i;

    *seats = NULL;
    *notify = false;
    if (!field_array(body, "seats", FIELD_OPTIONAL, seats, why))
        return false;
    if (json_array_size(*seats) > PAGE_MAX)
        return refuse_key(why, "seats", "has at most %d entries", PAGE_MAX);
    json_array_foreach (*seats, i, seat)
        if (!field_string(seat, "match", FIELD_REQUIRED, &text, why) ||
            !field_string(seat, "token", FIELD_REQUIRED, &text, why))
            return refuse_in_entry(why, "seats", i);
    return field_bool(body, "notify", FIELD_OPTIONAL, notify, why);
}

json_t *list_players_request_write(struct list_players_request list)
{
    return PACK(REQUEST_LIST_PLAYERS, "ss si si", "game", list.game->name, "offset", list.offset,
                "limit", list.limit);
}

bool list_players_request_read(const json_t *body, struct list_players_request *list,
                               struct why *why)
{
    *list = (struct list_players_request){.limit = PAGE_USUAL};
    return read_game(body, &list->game, why) &&
           field_int(body, "limit", FIELD_OPTIONAL, 1, PAGE_MAX, &list->limit, why) &&
           field_int(body, "offset", FIELD_OPTIONAL, 0, PLAYERS_MAX, &list->offset, why);
}

json_t *player_request_write(enum request_type type, struct player_request player)
{
    return PACK(type, "ss ss* ss* ss*", "name", player.name, "key", player.key, "host_key",
                player.host_key, "code", player.code);
}

bool player_request_read(const json_t *body, struct player_request *player, struct why *why)
{
    enum request_type type = request_type_of(body, why);

    *player = (struct player_request){0};
    if (!read_name(body, FIELD_REQUIRED, &player->name, why))
        return false;
    if (type == REQUEST_ISSUE_CODE ||
        (type == REQUEST_DELETE_PLAYER && json_object_get(body, "host_key")))
        return field_string(body, "host_key", FIELD_REQUIRED, &player->host_key, why);
    if (!read_secret(body, "key", FIELD_REQUIRED, &player->key, why))
        return false;
    return type != REQUEST_REDEEM_CODE ||
           field_string(body, "code", FIELD_REQUIRED, &player->code, why);
}
