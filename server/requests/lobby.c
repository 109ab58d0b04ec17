/* The lists of games and matches, and the server's status. */
#include "server/news.h"
#include "server/requests/request.h"

#include <string.h>

static json_t *describe_setting(const struct setting *setting)
{
    if (setting->kind == SETTING_NUMBER)
        return json_pack("{ss ss si si si ss so*}", "name", setting->name, "kind", "number", "min",
                         setting->min, "max", setting->max, "default", setting->standard, "help",
                         setting->help, "clock", setting->is_clock ? json_true() : NULL);
    bool is_switch = setting->kind == SETTING_SWITCH;
    return json_pack("{ss ss so ss}", "name", setting->name, "kind", is_switch ? "switch" : "start",
                     "default", is_switch ? json_boolean(setting->standard) : json_null(), "help",
                     setting->help);
}

static json_t *describe_presets(const struct game *game)
{
    json_t *list = json_array();

    for (const struct preset *preset = game->presets; preset && preset->name; preset++)
        json_array_append_new(list, json_pack("{ss ss so}", "name", preset->name, "help",
                                              preset->help, "settings", preset_settings(preset)));
    return list;
}

bool handle_list_games(struct request *request)
{
    json_t *list = json_array();
    const char *levels[LEVELS_MAX + 1];

    for (const struct game *const *game = games; *game; game++) {
        json_t *settings = json_array();
        for (const struct setting *setting = (*game)->settings; setting->name; setting++)
            json_array_append_new(settings, describe_setting(setting));
        json_array_append_new(
            list, json_pack("{ss ss so so so so}", "name", (*game)->name, "title", (*game)->title,
                            "levels", json_strings(game_level_names(*game, levels)), "settings",
                            settings, "presets", describe_presets(*game), "tournament_settings",
                            tournament_settings(*game)));
    }
    connection_answer(request->from, json_pack("{ss so}", "type", "games", "games", list));
    return true;
}

json_t *describe_match(struct server *server, const struct match_record *record)
{
    const struct match *live = match_find(server, record->code);
    json_t *settings = record_short_settings(record);
    json_t *entry = json_pack("{ss ss ss so so si}", "match", record->code, "game",
                              record->game->name, "created", record->created.text, "settings",
                              settings, "players", record_players(record), "ply",
                              live && live->referee ? live->referee->ply : record->plies);
    if (live)
        json_object_set_new(entry, "away", match_away_seats(live));

    json_object_set_new(entry, "standard_rules",
                        json_boolean(settings_are_standard(record->game, settings)));
    if (record->status == MATCH_FINISHED) {
        json_object_set_new(entry, "winner", message_seat((int)record->result));
        json_object_set_new(entry, "reason", json_string(record->reason));
    }
    return record_with_tournament(record, entry);
}

static bool filter_by_player(struct request *request, const char *name, struct match_filter *filter)
{
    struct player_record player;

    if (filter->status != MATCH_FINISHED)
        return refuse(&request->why, "\"player\" goes with the status \"finished\"");
    if (!request_player(request, name, &player))
        return false;
    filter->player = player.id;
    filter->unlisted_too = player.id == request->from->player_id;
    return true;
}

static bool describe_page(struct request *request, const int64_t *ids, int count, json_t *page)
{
    for (int i = 0; i < count; i++) {
        struct match_record record;
        if (store_load_match(request->server->store, ids[i], &record) != LOOKUP_FOUND) {
            if (store_error_is_temporary(request->server->store))
                return false;
            continue; /* one damaged match must not hide the rest */
        }
        /* A match that is neither finished nor live was set aside. */
        if (record.status == MATCH_FINISHED || match_find(request->server, record.code))
            json_array_append_new(page, describe_match(request->server, &record));
        request->work += (int)(strlen(record.settings) / BYTES_PER_UNIT);
        record_clear(&record);
    }
    return true;
}

bool handle_list_matches(struct request *request)
{
    struct list_matches_request list;
    int64_t ids[PAGE_MAX + 1];

    if (!list_matches_request_read(request->body, &list, &request->why))
        return false;
    struct match_filter filter = {.status = list.status, .before = list.before};
    if (list.player && !filter_by_player(request, list.player, &filter))
        return false;

    json_auto_t *page = json_array();
    int limit = list.limit,
        count = store_list_matches(request->server->store, filter, ids, limit + 1);
    if (count < 0 || !describe_page(request, ids, count > limit ? limit : count, page))
        return request_store_failed(request);
    request->from->wants_news |= list.notify ? NEWS_LOBBY : 0;
    connection_answer(request->from,
                      json_pack("{ss ss sO so}", "type", "matches", "status",
                                match_status_names[filter.status], "matches", page, "next",
                                count > limit ? json_integer(ids[limit - 1]) : json_null()));
    return true;
}

bool handle_status(struct request *request)
{
    const struct server *server = request->server;
    const struct match *match;
    int running = 0, playing = 0;

    TAILQ_FOREACH (match, &server->running_matches, in_server) {
        running++;
        for (int seat = 0; seat < SEATS; seat++)
            playing += match->places[seat].connection && !match->record.seats[seat].player.bot;
    }
    connection_answer(request->from,
                      json_pack("{ss si si si si}", "type", "status", "connections",
                                server->connection_count, "open", server->match_count - running,
                                "running", running, "playing", playing));
    return true;
}
