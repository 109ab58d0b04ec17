#include "server/results.h"

#include "server/tournament/report.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *describe(const struct ranked_player *player)
{
    const struct career *career = &player->career;
    int played = career->wins + career->losses + career->draws;

    return json_pack("{ss si si si si si si}", "name", player->name, "wins", career->wins, "losses",
                     career->losses, "draws", career->draws, "streak", career->streak, "mean_moves",
                     played ? (int)((career->plies + played / 2) / played) : 0, "rating",
                     (int)lround(career->rating));
}

json_t *results_players(struct store *store, struct list_players_request list)
{
    struct ranked_player players[PAGE_MAX + 1];
    int count = store_rank_players(store, list.game, list.offset, players, list.limit + 1);

    if (count < 0)
        return NULL;

    json_t *page = json_array();
    for (int i = 0; i < count && i < list.limit; i++)
        json_array_append_new(page, describe(&players[i]));
    return json_pack("{ss ss so so}", "type", "players", "game", list.game->name, "players", page,
                     "next",
                     count > list.limit ? json_integer(list.offset + list.limit) : json_null());
}

/* Takes over the line, which is NULL if the store failed. */
static bool print_line(struct store *store, char *line, struct why *why)
{
    if (!line)
        return refuse(why, "cannot read the database: %s", store_error(store));
    fputs(line, stdout);
    free(line);
    return true;
}

static bool print_players(struct store *store, const json_t *request, struct why *why)
{
    struct list_players_request list;

    if (!list_players_request_read(request, &list, why))
        return false;

    json_auto_t *answer = results_players(store, list);
    return print_line(store, answer ? message_line(answer, NULL) : NULL, why);
}

static bool print_tournaments(struct store *store, struct why *why)
{
    json_auto_t *answer = json_pack("{ss s[]}", "type", "tournaments", "tournaments");
    bool ok = store_list_tournaments(store, true, INT_MAX, json_object_get(answer, "tournaments"));

    return print_line(store, ok ? message_line(answer, NULL) : NULL, why);
}

static bool print_tournament(struct store *store, const json_t *request, struct why *why)
{
    struct tournament_request asked;
    struct tournament *tournament;
    char code[MATCH_CODE_SIZE], *line = NULL;
    size_t length;

    if (!tournament_request_read(request, &asked, why))
        return false;

    enum lookup found = match_code_parse(asked.tournament, code)
                            ? tournament_load(store, code, &tournament)
                            : LOOKUP_MISSING;
    if (found == LOOKUP_MISSING)
        return refuse(why, "there is no tournament with that code");
    if (found == LOOKUP_FOUND) {
        line = report_line(tournament, (struct report){asked.before, asked.limit}, &length);
        tournament_free(tournament);
    }
    return print_line(store, line, why);
}

bool results_print_stored(struct store *store, const char *request, struct why *why)
{
    json_auto_t *body = json_read_object(request, strlen(request), why);

    if (!body)
        return false;
    /* One snapshot, or a running server could add a pairing of an entrant who was not read. */
    if (!store_begin_reading(store))
        return print_line(store, NULL, why);
    switch (request_type_of(body, why)) {
    case REQUEST_LIST_PLAYERS:
        return print_players(store, body, why);
    case REQUEST_LIST_TOURNAMENTS:
        return print_tournaments(store, why);
    case REQUEST_GET_TOURNAMENT:
        return print_tournament(store, body, why);
    default:
        return refuse(why, "--answer takes list_players, list_tournaments or get_tournament");
    }
}
