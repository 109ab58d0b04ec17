#include "proto/request_tournament.h"

#include "common/memory.h"
#include "common/text.h"
#include "proto/request_fields.h"

#include <limits.h>

const char *const tournament_format_names[FORMATS] = {"round_robin", "timed"};

json_t *create_tournament_request_write(struct create_tournament_request create)
{
    return PACK(REQUEST_CREATE_TOURNAMENT, "ss ss ss* sO* so* so* so* sb ss*", "game",
                create.game->name, "format", tournament_format_names[create.format], "name",
                create.name, "settings", create.settings, "games", number_unless(create.games, 0),
                "minutes", number_unless(create.minutes, 0), "no_show_seconds",
                number_unless(create.no_show_seconds, 0), "private", create.private, "once",
                create.once);
}

static bool read_format(const json_t *body, struct create_tournament_request *create,
                        struct why *why)
{
    int format = text_index(json_text(body, "format"), tournament_format_names, FORMATS);

    if (format < 0)
        return refuse_key(why, "format", "must be round_robin or timed");
    create->format = format;
    if (format == FORMAT_TIMED)
        return field_int(body, "minutes", FIELD_REQUIRED, 1, TOURNAMENT_MINUTES_MAX,
                         &create->minutes, why);
    create->games = 1;
    return field_int(body, "games", FIELD_OPTIONAL, 1, TOURNAMENT_GAMES_MAX, &create->games, why);
}

bool create_tournament_request_read(const json_t *body, struct create_tournament_request *create,
                                    struct why *why)
{
    *create = (struct create_tournament_request){.no_show_seconds = NO_SHOW_SECONDS_USUAL};
    return read_game(body, &create->game, why) && read_format(body, create, why) &&
           field_string(body, "name", FIELD_OPTIONAL, &create->name, why) &&
           (!create->name || name_check(create->name, why)) &&
           field_object(body, "settings", FIELD_OPTIONAL, &create->settings, why) &&
           field_int(body, "no_show_seconds", FIELD_OPTIONAL, 1, NO_SHOW_SECONDS_MAX,
                     &create->no_show_seconds, why) &&
           field_bool(body, "private", FIELD_OPTIONAL, &create->private, why) &&
           read_secret(body, "once", FIELD_OPTIONAL, &create->once, why);
}

json_t *tournament_request_write(enum request_type type, struct tournament_request asked)
{
    return PACK(type, "ss ss* ss* ss* ss* so* so* so* so*", "tournament", asked.tournament, "token",
                asked.token, "host_key", asked.host_key, "look", asked.look, "once", asked.once,
                "entrant", number_unless(asked.entrant, 0), "before",
                number_unless(asked.before, 0), "limit", number_unless(asked.limit, 0), "notify",
                asked.notify ? json_true() : NULL);
}

static bool read_token(const json_t *body, enum field_presence presence,
                       struct tournament_request *asked, struct why *why)
{
    return field_string(body, "token", presence, &asked->token, why);
}

static bool read_authority(const json_t *body, struct tournament_request *asked, struct why *why)
{
    return field_string(body, "host_key", FIELD_OPTIONAL, &asked->host_key, why) &&
           read_token(body, asked->host_key ? FIELD_OPTIONAL : FIELD_REQUIRED, asked, why);
}

bool tournament_request_read(const json_t *body, struct tournament_request *asked, struct why *why)
{
    *asked = (struct tournament_request){.before = INT_MAX, .limit = TOURNAMENT_PAGE_MAX};
    if (!field_string(body, "tournament", FIELD_REQUIRED, &asked->tournament, why))
        return false;
    switch (request_type_of(body, why)) {
    case REQUEST_ENTER_TOURNAMENT:
        return read_token(body, FIELD_OPTIONAL, asked, why) && read_look(body, &asked->look, why) &&
               read_secret(body, "once", FIELD_OPTIONAL, &asked->once, why);
    case REQUEST_GET_TOURNAMENT:
        return read_token(body, FIELD_OPTIONAL, asked, why) &&
               field_int(body, "before", FIELD_OPTIONAL, 0, INT_MAX, &asked->before, why) &&
               field_int(body, "limit", FIELD_OPTIONAL, 1, TOURNAMENT_PAGE_MAX, &asked->limit,
                         why) &&
               field_bool(body, "notify", FIELD_OPTIONAL, &asked->notify, why);
    case REQUEST_PAUSE_ENTRY:
    case REQUEST_WITHDRAW_ENTRY:
        return read_token(body, FIELD_REQUIRED, asked, why);
    case REQUEST_ADD_ENTRANT:
        return read_authority(body, asked, why) &&
               read_secret(body, "once", FIELD_OPTIONAL, &asked->once, why);
    case REQUEST_REMOVE_ENTRANT:
        return read_authority(body, asked, why) &&
               field_int(body, "entrant", FIELD_REQUIRED, 1, INT_MAX, &asked->entrant, why);
    default:
        return read_authority(body, asked, why);
    }
}

json_t *add_entrant_request_write(struct tournament_request asked, struct add_bot_request bot)
{
    json_t *request = tournament_request_write(REQUEST_ADD_ENTRANT, asked);

    bot.seat = NO_SEAT;
    json_auto_t *fields = add_bot_request_write(bot);
    if (json_object_update_missing(request, fields) == 0)
        return request;
    json_decref(request);
    return NULL;
}

json_t *list_tournaments_request_write(bool notify)
{
    return PACK(REQUEST_LIST_TOURNAMENTS, "sb", "notify", notify);
}

bool list_tournaments_request_read(const json_t *body, bool *notify, struct why *why)
{
    *notify = false;
    return field_bool(body, "notify", FIELD_OPTIONAL, notify, why);
}

json_t *tournament_settings(const struct game *game)
{
    static const struct preset_value bounds[] = {
        {"clock_seconds", 300}, {"increment_seconds", 5}, {"life_wins", true}};
    json_t *settings = json_object();

    for (const struct preset_value *bound = bounds; bound < bounds + COUNT_OF(bounds); bound++) {
        const struct setting *setting = setting_find(game, bound->name, NULL);
        if (setting)
            json_object_set_new(settings, bound->name,
                                setting->kind == SETTING_SWITCH ? json_boolean(bound->number)
                                                                : json_integer(bound->number));
    }
    return settings;
}
