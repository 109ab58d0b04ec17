/* Creating, running and looking at a tournament. entries.c has the requests of its entrants. */
#include "server/requests/tournaments.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/code.h"
#include "server/growth.h"
#include "server/news.h"
#include "server/requests/host.h"
#include "server/tournament/entrant.h"
#include "server/tournament/registry.h"
#include "server/tournament/report.h"

#include <limits.h>
#include <string.h>

enum { PAIRINGS_LOADED_PER_UNIT = 100 };

static bool is_own_token(const struct tournament *tournament, const char *token)
{
    return token && (secret_equal(token, tournament->record.token.text) ||
                     entrant_with_token(tournament, token));
}

bool request_tournament(struct request *request, struct tournament_request *asked,
                        struct tournament **tournament)
{
    bool may_guess = peer_may(request->from->peer, ALLOW_WRONG_GUESS);
    const struct tournament *newest = TAILQ_FIRST(&request->server->tournaments);
    enum lookup found = LOOKUP_MISSING;
    char code[MATCH_CODE_SIZE];

    if (!tournament_request_read(request->body, asked, &request->why))
        return false;
    if ((may_guess || asked->token) && match_code_parse(asked->tournament, code))
        found = tournament_find(request->server, code, tournament);
    if (newest != TAILQ_FIRST(&request->server->tournaments) && found == LOOKUP_FOUND)
        request->work += (*tournament)->pairing_count / PAIRINGS_LOADED_PER_UNIT;
    if (!may_guess && !(found == LOOKUP_FOUND && is_own_token(*tournament, asked->token)))
        return deny(request, ERROR_RATE_LIMITED, TOO_MANY_GUESSES);
    if (found == LOOKUP_MISSING)
        request_wrong_guess(request, ERROR_NOT_FOUND, "there is no tournament with that code");
    if (found == LOOKUP_FAILED)
        request_store_failed(request);
    return found == LOOKUP_FOUND && (!(*tournament)->is_new || request_defer(request));
}

static void answer_creation(struct connection *asker, struct tournament *tournament,
                            struct entrant *entrant)
{
    json_t *created = tournament_message(tournament, "tournament_created");

    (void)entrant;
    json_object_set_new(created, "token", json_string(tournament->record.token.text));
    connection_answer(asker, created);
}

static bool check_room(struct request *request)
{
    const struct tournament *tournament;
    int unfinished = 0;

    TAILQ_FOREACH (tournament, &request->server->tournaments, in_server)
        unfinished += tournament->record.status != MATCH_FINISHED;
    if (request->from->peer && unfinished >= TOURNAMENTS_MAX)
        return deny(request, ERROR_LIMIT_REACHED, "the server has all the tournaments it can hold");
    return peer_has_room(request->from->peer, HOLD_TOURNAMENT) ||
           deny(request, ERROR_LIMIT_REACHED, "your address already has %d unfinished tournaments",
                TOURNAMENTS_PER_ADDRESS);
}

/* Settings that allow no start are refused now, and not when the first two are paired. */
static char *choose_settings(struct request *request,
                             const struct create_tournament_request *create)
{
    json_auto_t *given = tournament_settings(create->game);
    struct rng dice = secret_rng();

    json_object_update(given, create->settings);
    json_auto_t *settings = settings_complete(create->game, given, &request->why);
    json_auto_t *setup = settings ? create->game->roll_setup(settings, &dice, &request->why) : NULL;
    request->work += settings && !setup ? WORK_PER_PASS : 0;
    return setup ? allocated(json_dumps(settings, JSON_COMPACT)) : NULL;
}

static bool open_tournament(struct request *request, const struct create_tournament_request *create)
{
    struct tournament_record record = {
        .game = create->game,
        .format = create->format,
        .private = create->private,
        .games = create->games,
        .minutes = create->minutes,
        .no_show_seconds = create->no_show_seconds,
        .ms_left = create->minutes * 60000,
        .token = secret_new(),
        .once_hash = create->once ? secret_hash(create->once) : (struct secret){""},
        .created = clock_timestamp(),
    };

    text_clean(record.name, sizeof record.name,
               create->name ? create->name : text_format("%s tournament", record.game->title).text);
    name_replace_if_cleared(request->server, record.name);
    if (!code_choose(request->server, record.code))
        return request_store_failed(request);
    if (!(record.settings = choose_settings(request, create)))
        return false;

    struct tournament *tournament = tournament_new(&record);
    tournament_adopt(request->server, tournament, request->from->peer);
    tournament->is_new = true;
    growth_charge(request->server, request->from->peer, GROWTH_MATCH + strlen(record.settings));
    tournament_change_stage(tournament, request->from)->answer = answer_creation;
    return true;
}

bool handle_create_tournament(struct request *request)
{
    struct create_tournament_request create;
    struct tournament *earlier;

    if (!create_tournament_request_read(request->body, &create, &request->why))
        return false;
    TAILQ_FOREACH (earlier, &request->server->tournaments, in_server) {
        if (!create.once || earlier->record.status == MATCH_FINISHED ||
            !secret_equal(secret_hash(create.once).text, earlier->record.once_hash.text))
            continue;
        if (earlier->is_new)
            return request_defer(request);
        answer_creation(request->from, earlier, NULL);
        return true;
    }
    return check_room(request) && request_may_grow(request) && open_tournament(request, &create);
}

void answer_organizer(struct connection *asker, struct tournament *tournament,
                      struct entrant *entrant)
{
    (void)entrant;
    report_answer(asker, tournament, (struct report){INT_MAX, TOURNAMENT_PAGE_MAX, true});
}

bool request_as_organizer(struct request *request, struct tournament_request *asked,
                          struct tournament **tournament)
{
    if (!request_tournament(request, asked, tournament))
        return false;
    if (asked->host_key && !request_check_host_key(request, asked->host_key))
        return false;
    if (!asked->host_key && !secret_equal(asked->token, (*tournament)->record.token.text))
        return request_wrong_guess(request, ERROR_UNAUTHORIZED,
                                   "only the tournament's organizer may do that");
    request->work += (*tournament)->table.count / 4; /* the answer is a whole report */
    return !(*tournament)->busy || request_defer(request);
}

/* Asking again for what has been done changes nothing. */
static bool move_on(struct request *request, enum match_status status)
{
    struct tournament_request asked;
    struct tournament *tournament;

    if (!request_as_organizer(request, &asked, &tournament))
        return false;
    if (tournament->record.status >= status) {
        answer_organizer(request->from, tournament, NULL);
        return true;
    }

    struct tournament_change *change = tournament_change_stage(tournament, request->from);
    change->answer = answer_organizer;
    if (status == MATCH_FINISHED)
        tournament_change_close(change);
    else
        change->record.status = status;
    return true;
}

bool handle_start_tournament(struct request *request)
{
    return move_on(request, MATCH_RUNNING);
}

bool handle_finish_tournament(struct request *request)
{
    return move_on(request, MATCH_FINISHED);
}

bool handle_get_tournament(struct request *request)
{
    struct connection *from = request->from;
    struct tournament_request asked;
    struct tournament *tournament;

    if (!request_tournament(request, &asked, &tournament))
        return false;

    struct report report = {asked.before, asked.limit};
    if (asked.token) {
        report.organizer = secret_equal(asked.token, tournament->record.token.text);
        report.you = entrant_with_token(tournament, asked.token);
        if (!report.organizer && !report.you)
            return request_wrong_guess(request, ERROR_UNAUTHORIZED,
                                       "that is no token of this tournament");
    }
    if (asked.notify && tournament->record.status != MATCH_FINISHED) {
        if (!from->followed_tournaments)
            from->followed_tournaments = json_object();
        json_object_set_new(from->followed_tournaments, tournament->record.code, json_true());
    }
    request->work += report_answer(from, tournament, report);
    return true;
}

bool handle_list_tournaments(struct request *request)
{
    json_auto_t *list = json_array();
    bool notify;

    if (!list_tournaments_request_read(request->body, &notify, &request->why))
        return false;
    if (!store_list_tournaments(request->server->store, false, TOURNAMENTS_MAX, list))
        return request_store_failed(request);
    request->from->wants_news |= notify ? NEWS_LOBBY : 0;
    request->work += (int)json_array_size(list) / 4;
    connection_answer(request->from,
                      json_pack("{ss sO}", "type", "tournaments", "tournaments", list));
    return true;
}
