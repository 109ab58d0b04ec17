/* Entering a tournament, pausing and leaving it, and the organizer's doing so for another. */
#include "common/text.h"
#include "server/bot_process.h"
#include "server/growth.h"
#include "server/log.h"
#include "server/presence.h"
#include "server/requests/seating.h"
#include "server/requests/tournaments.h"
#include "server/tournament/entrant.h"
#include "server/tournament/registry.h"

static bool stage_entrant(struct request *request, struct tournament *tournament,
                          struct entrant_record entrant, enum entry_status entry,
                          tournament_answerer *answer)
{
    if (tournament->busy)
        return request_defer(request);

    struct tournament_change *change = tournament_change_stage(tournament, request->from);
    change->has_entrant = true;
    change->entrant = entrant;
    change->entrant.entry = entry;
    change->answer = answer;
    return true;
}

static bool stage_newcomer(struct request *request, struct tournament *tournament,
                           const struct seat_record *seat, const char *once,
                           tournament_answerer *answer)
{
    struct entrant_record entrant = {tournament->table.count, *seat};

    if (once)
        entrant.once_hash = secret_hash(once);
    if (tournament->table.count == ENTRANTS_MAX)
        return deny(request, ERROR_LIMIT_REACHED, "the tournament already has %d entrants",
                    ENTRANTS_MAX);
    if (!request_may_grow(request))
        return false;
    growth_charge(request->server, request->from->peer, GROWTH_SEAT);
    return stage_entrant(request, tournament, entrant, ENTRY_ACTIVE, answer);
}

static struct entrant *entrant_with_once(const struct tournament *tournament, const char *once)
{
    const struct secret hash = secret_hash(once ? once : "");

    for (int i = 0; once && i < tournament->table.count; i++)
        if (secret_equal(hash.text, tournament->entrants[i]->record.once_hash.text))
            return tournament->entrants[i];
    return NULL;
}

/* The entry that someone without a token has already. */
static struct entrant *earlier_entry(const struct connection *from,
                                     const struct tournament *tournament, const char *once)
{
    for (int i = 0; from->player_id && i < tournament->table.count; i++)
        if (tournament->entrants[i]->record.seat.player_id == from->player_id)
            return tournament->entrants[i];
    if (from->entrant && from->entrant->tournament == tournament)
        return from->entrant;
    return entrant_with_once(tournament, once);
}

static void admit(struct connection *asker, struct tournament *tournament, struct entrant *entrant)
{
    const struct tournament_record *record = &tournament->record;

    if (!*entrant->address)
        text_clean(entrant->address, sizeof entrant->address, asker->address);
    if (asker->state != CONNECTION_READY)
        return;
    entrant_attach(entrant, asker);
    connection_answer(asker, json_pack("{ss ss ss si ss ss}", "type", "entered", "tournament",
                                       record->code, "token", entrant->record.seat.token.text,
                                       "entrant", entrant->record.number + 1, "game",
                                       record->game->name, "name", record->name));
    if (entrant->match) {
        presence_enter(entrant->match, asker, entrant_seat(entrant));
    } else if (!entrant->ready) {
        entrant->ready = true;
        tournament_note_change(tournament);
    }
}

static json_t *removal(const struct tournament *tournament)
{
    json_t *error = message_error(ERROR_REMOVED, "the organizer removed you from the tournament");

    json_object_set_new(error, "tournament", json_string(tournament->record.code));
    return error;
}

/* Coming back to a running match leaves a pause as it is, since that is meant for afterwards. */
static bool enter_again(struct request *request, struct tournament *tournament,
                        struct entrant *entrant)
{
    if (entrant->record.entry == ENTRY_REMOVED) {
        connection_answer(request->from, removal(tournament));
        return true;
    }
    if (entrant_is_own_bot(entrant))
        return refuse(&request->why, "that entry is the computer's");
    if (entrant->match && entrant->match->busy)
        return request_defer(request);
    if (!entrant->match && !request_may_grow(request)) /* being ready asks for a new match */
        return false;
    if (!entrant->match && entrant->record.entry != ENTRY_ACTIVE)
        return stage_entrant(request, tournament, entrant->record, ENTRY_ACTIVE, admit);
    admit(request->from, tournament, entrant);
    return true;
}

static bool check_room_for_address(struct request *request, const struct tournament *tournament)
{
    int count = 0;

    for (int i = 0; request->from->peer && i < tournament->table.count; i++)
        count += text_equal(tournament->entrants[i]->address, request->from->address);
    return count < ENTRANTS_PER_ADDRESS ||
           deny(request, ERROR_LIMIT_REACHED, "your address already has %d entrants here",
                ENTRANTS_PER_ADDRESS);
}

static bool find_own_entry(struct request *request, const struct tournament *tournament,
                           const char *token, struct entrant **entrant)
{
    if ((*entrant = entrant_with_token(tournament, token)))
        return true;
    request_wrong_guess(request, ERROR_UNAUTHORIZED, "that is no entrant's token here");
    return false;
}

bool request_has_entry(const struct request *request)
{
    char code[MATCH_CODE_SIZE];
    const struct tournament *tournament =
        match_code_parse(json_text(request->body, "tournament"), code)
            ? tournament_in_memory(request->server, code)
            : NULL;

    return tournament && entrant_with_token(tournament, json_text(request->body, "token"));
}

bool handle_enter_tournament(struct request *request)
{
    struct tournament_request asked;
    struct tournament *tournament;
    struct entrant *entrant;

    if (!request_tournament(request, &asked, &tournament))
        return false;
    if (tournament->record.status == MATCH_FINISHED) {
        connection_answer(request->from, tournament_message(tournament, "tournament_over"));
        return true;
    }
    if (asked.token)
        return find_own_entry(request, tournament, asked.token, &entrant) &&
               enter_again(request, tournament, entrant);
    if ((entrant = earlier_entry(request->from, tournament, asked.once)))
        return enter_again(request, tournament, entrant);
    if (tournament->busy)
        return request_defer(request);

    const struct seat_record seat = seating_for_asker(request, asked.look);
    return check_room_for_address(request, tournament) &&
           stage_newcomer(request, tournament, &seat, asked.once, admit);
}

static bool check_unfinished(struct request *request, const struct tournament *tournament)
{
    return tournament->record.status != MATCH_FINISHED ||
           refuse(&request->why, "the tournament is over");
}

static void answer_entry(struct connection *asker, struct tournament *tournament,
                         struct entrant *entrant)
{
    bool paused = entrant->record.entry == ENTRY_PAUSED;

    connection_answer(asker,
                      tournament_message(tournament, paused ? "entry_paused" : "entry_withdrawn"));
}

static bool step_back(struct request *request, enum entry_status entry)
{
    struct tournament_request asked;
    struct tournament *tournament;
    struct entrant *entrant;

    if (!request_tournament(request, &asked, &tournament) ||
        !find_own_entry(request, tournament, asked.token, &entrant) ||
        !check_unfinished(request, tournament))
        return false;
    if (entrant->record.entry != ENTRY_REMOVED)
        return stage_entrant(request, tournament, entrant->record, entry, answer_entry);
    connection_answer(request->from, removal(tournament));
    return true;
}

bool handle_pause_entry(struct request *request)
{
    return step_back(request, ENTRY_PAUSED);
}

bool handle_withdraw_entry(struct request *request)
{
    return step_back(request, ENTRY_WITHDRAWN);
}

/* "easy admiral", and then "easy admiral 2", so that the standings tell them apart. */
static struct phrase own_bot_name(const struct tournament *tournament, const char *level)
{
    int number = 1;

    for (int i = 0; i < tournament->table.count; i++)
        number += text_equal(tournament->entrants[i]->record.seat.player.level, level);
    return number == 1 ? text_format("%s %s", level, own_bot_names[0])
                       : text_format("%s %s %d", level, own_bot_names[0], number);
}

static bool check_room_for_own_bot(struct request *request, const struct tournament *tournament)
{
    int count = 0, most = request->from->peer ? BOTS_PER_ADDRESS : BOTS_MAX;

    for (int i = 0; i < tournament->table.count; i++)
        count += entrant_is_own_bot(tournament->entrants[i]) &&
                 !entrant_has_left(tournament->entrants[i]);
    if (request->server->config.lacks_bot)
        return deny(request, ERROR_LIMIT_REACHED, "this server has no computer player");
    return count < most ||
           deny(request, ERROR_LIMIT_REACHED, "the computer may enter only %d times", most);
}

bool handle_add_entrant(struct request *request)
{
    struct tournament_request asked;
    struct tournament *tournament;
    struct add_bot_request bot;

    if (!request_as_organizer(request, &asked, &tournament) ||
        !add_bot_request_read(request->body, tournament->record.game, &bot, &request->why))
        return false;
    if (entrant_with_once(tournament, asked.once)) {
        answer_organizer(request->from, tournament, NULL);
        return true;
    }

    const struct phrase name = own_bot_name(tournament, bot.options.level);
    bot.name = bot.name ? bot.name : name.text;
    const struct seat_record seat =
        seating_for_bot(request->server, &(struct match_record){0}, &bot);
    return check_unfinished(request, tournament) && check_room_for_own_bot(request, tournament) &&
           stage_newcomer(request, tournament, &seat, asked.once, answer_organizer);
}

static void tell_removal(struct connection *asker, struct tournament *tournament,
                         struct entrant *entrant)
{
    server_log("%s: %s was removed from the tournament", tournament->record.code,
               entrant->record.seat.player.name);
    answer_organizer(asker, tournament, entrant);
    if (entrant->connection)
        connection_send(entrant->connection, removal(tournament));
}

bool handle_remove_entrant(struct request *request)
{
    struct tournament_request asked;
    struct tournament *tournament;

    if (!request_as_organizer(request, &asked, &tournament) ||
        !check_unfinished(request, tournament))
        return false;
    if (asked.entrant > tournament->table.count)
        return deny(request, ERROR_NOT_FOUND, "the tournament has no entrant %d", asked.entrant);
    return stage_entrant(request, tournament, tournament->entrants[asked.entrant - 1]->record,
                         ENTRY_REMOVED, tell_removal);
}
