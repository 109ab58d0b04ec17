/* Who is connected, and muting, kicking and banning them. */
#include "common/memory.h"
#include "common/text.h"
#include "server/caps.h"
#include "server/change.h"
#include "server/match_change.h"
#include "server/open_match.h"
#include "server/requests/host.h"

#include <time.h>

enum { MUTE_SECONDS = 24 * 3600 };

bool request_check_not_muted(struct request *request)
{
    return !sanctions_mute(request->from) ||
           deny(request, ERROR_UNAUTHORIZED, "the host has muted you");
}

bool request_check_not_banned(struct request *request, int64_t player_id)
{
    const struct sanction *ban = sanctions_find_ban(request->from, player_id);

    if (!ban)
        return true;
    request->code = ERROR_REMOVED;
    request->closes = true;
    sanction_explain_ban(sanction_seconds_left(ban), &request->why);
    return false;
}

static json_t *describe_connection(const struct connection *connection, bool is_asker)
{
    const struct player *player = &connection->player;

    return json_pack("{si ss sb sb ss ss? so sb sb sb}", "connection", connection->number, "name",
                     player->name, "recorded", player->recorded, "bot", player->bot, "address",
                     connection->address, "match",
                     connection->match ? connection->match->record.code : NULL, "seat",
                     message_seat(connection->place), "muted", sanctions_mute(connection), "you",
                     is_asker, "own_bot", connection->own_bot);
}

bool handle_list_connections(struct request *request)
{
    const struct connection *connection;
    struct host_request asked;
    int more = 0;

    if (!request_read_as_host(request, &asked))
        return false;

    json_t *list = json_array();
    TAILQ_FOREACH (connection, &request->server->connections, in_server) {
        if (connection->state == CONNECTION_READY && json_array_size(list) == LISTED_PEOPLE_MAX)
            more++;
        else if (connection->state == CONNECTION_READY)
            json_array_append_new(list,
                                  describe_connection(connection, connection == request->from));
    }
    connection_answer(request->from, json_pack("{ss so si}", "type", "connections", "connections",
                                               list, "more", more));
    return true;
}

/* NULL for a refusal. */
static struct connection *read_target(struct request *request, struct host_request *asked)
{
    if (!request_read_as_host(request, asked))
        return NULL;

    struct connection *target = connection_find(request->server, asked->connection);
    if (!target)
        (void)deny(request, ERROR_NOT_FOUND, "there is no connection %d; it may have gone",
                   asked->connection);
    else if (target->own_bot)
        why_set(&request->why, "that is the server's own bot; end its match instead");
    return target && !target->own_bot ? target : NULL;
}

static bool check_room(struct request *request)
{
    const struct sanctions *sanctions = &request->server->sanctions;
    int in_force = 0;

    for (int i = 0; i < sanctions->count; i++)
        in_force += sanction_seconds_left(&sanctions->list[i]) > 0;
    return in_force < SANCTIONS_MAX ||
           deny(request, ERROR_LIMIT_REACHED, "there are %d mutes and bans already", SANCTIONS_MAX);
}

/* Through a tunnel, a name is all that tells guests apart. Someone who is in a match is not also
 * the other guests with that name who are connected, but may be any who comes later. */
static struct sanction mute_of(const struct connection *target)
{
    const struct person person = person_of(target);
    bool has_namesakes = target->chat_match_id && person_is_tunnelled(&person);

    return (struct sanction){
        .kind = SANCTION_MUTE,
        .person = person,
        .expires = time(NULL) + MUTE_SECONDS,
        .match_id = target->chat_match_id,
        .seat = target->chat_match_id ? target->chat_seat : NO_SEAT,
        .connection = target->number,
        .spares_up_to = has_namesakes ? target->server->last_connection : 0,
    };
}

bool handle_mute(struct request *request)
{
    const struct sanctions *sanctions = &request->server->sanctions;
    struct host_request asked;
    const struct connection *target = read_target(request, &asked);

    if (!target || (!asked.undo && !check_room(request)))
        return false;
    for (int i = 0; asked.undo && i < sanctions->count; i++)
        if (sanction_mutes(&sanctions->list[i], target))
            sanction_lift(request->server, sanctions->list[i].id);
    if (!asked.undo)
        sanction_impose(request->server, mute_of(target));
    request_answer_host(request,
                        json_pack("{ss si sb}", "type", "muted", "connection", target->number,
                                  "muted", !asked.undo),
                        "%s %s (%s)", asked.undo ? "unmuted" : "muted", target->player.name,
                        target->address);
    return true;
}

struct removal {
    struct change change;
    struct connection *connection;
    struct why why;
};

static void finish_removal(struct change *base, struct server *server, bool stored)
{
    const struct removal *removal = (const struct removal *)base;

    (void)server;
    if (!stored)
        return;
    connection_send(removal->connection, message_error(ERROR_REMOVED, removal->why.text));
    connection_close(removal->connection);
}

/* After a plain kick its player may come back, so a running match waits as for anyone away. */
static void remove_connection(struct connection *connection, bool forfeits, const struct why *why)
{
    struct removal *removal = xmalloc(sizeof *removal);
    struct match *match = connection->match;

    *removal = (struct removal){{NULL, finish_removal}, connection, *why};
    change_stage(connection->server, &removal->change);
    change_hold(connection);
    if (!match || match->busy || connection->place == NO_PLACE)
        return;
    if (!match->referee)
        open_match_vacate(match, NULL, connection->place);
    else if (forfeits && place_is_seat(connection->place))
        match_change_rule(match, (enum result)(1 - connection->place), true, NULL);
}

/* A ban also closes the person's other connections, but not those of their opponent or the host.
 * Through a tunnel, a guest with the same name may be anyone. */
static bool goes_too(const struct connection *other, const struct connection *target, bool bans)
{
    if (other == target || !bans)
        return other == target;

    const struct person person = person_of(target);
    return other->state == CONNECTION_READY && !other->is_host && person_has(&person, other) &&
           (other->player_id || !person_is_tunnelled(&person)) &&
           !(other->match == target->match && place_is_seat(other->place) &&
             place_is_seat(target->place));
}

static bool wait_for_their_changes(struct request *request, const struct connection *target,
                                   bool bans)
{
    const struct connection *other;

    TAILQ_FOREACH (other, &request->server->connections, in_server)
        if (goes_too(other, target, bans) &&
            (other->awaits_commit || (other->match && other->match->busy)))
            return request_defer(request);
    return true;
}

/* Whom a ban of that connection would cover. It spares the addresses that the host comes from. */
static struct person reach_of_ban(const struct connection *target, const struct connection *host)
{
    struct person person = person_of(target);

    if (person_is_tunnelled(&person) || text_equal(person.address, host->address))
        person.address[0] = '\0';
    return person;
}

bool handle_kick(struct request *request)
{
    struct host_request asked;
    struct connection *target = read_target(request, &asked), *other;
    struct why why = {"the host has removed you from this server"};

    if (!target)
        return false;
    if (target == request->from)
        return refuse(&request->why, "that is your own connection");

    int64_t seconds = 60LL * asked.ban_minutes;
    if ((seconds && !check_room(request)) || !wait_for_their_changes(request, target, seconds))
        return false;

    const struct person banned = seconds ? reach_of_ban(target, request->from) : (struct person){0};
    bool bans = *banned.address || banned.player_id;
    if (bans) {
        sanction_impose(request->server, (struct sanction){.kind = SANCTION_BAN,
                                                           .person = banned,
                                                           .expires = time(NULL) + seconds});
        sanction_explain_ban(seconds, &why);
    }
    request_answer_host(request,
                        json_pack("{ss si s{sb sb}}", "type", "kicked", "connection",
                                  target->number, "banned", "address", *banned.address != '\0',
                                  "player", banned.player_id != 0),
                        "kicked %s (%s)%s%s", target->player.name, target->address,
                        bans ? ", with a ban of " : "", bans ? text_duration(seconds).text : "");
    TAILQ_FOREACH (other, &request->server->connections, in_server)
        if (goes_too(other, target, seconds))
            remove_connection(other, seconds, &why);
    return true;
}

static bool is_ban_in_force(const struct sanction *sanction)
{
    return sanction->kind == SANCTION_BAN && sanction_seconds_left(sanction);
}

bool handle_list_bans(struct request *request)
{
    const struct sanctions *sanctions = &request->server->sanctions;
    struct host_request asked;

    if (!request_read_as_host(request, &asked))
        return false;

    json_t *list = json_array();
    for (int i = 0; i < sanctions->count; i++) {
        const struct sanction *ban = &sanctions->list[i];
        const struct person *person = &ban->person;
        if (!is_ban_in_force(ban))
            continue;
        json_array_append_new(list,
                              json_pack("{si ss ss? sb sI}", "ban", ban->id, "name", person->name,
                                        "address", *person->address ? person->address : NULL,
                                        "player", person->player_id != 0, "ms_left",
                                        (json_int_t)sanction_seconds_left(ban) * 1000));
    }
    connection_answer(request->from, json_pack("{ss so}", "type", "bans", "bans", list));
    return true;
}

bool handle_lift_ban(struct request *request)
{
    const struct sanctions *sanctions = &request->server->sanctions;
    struct host_request asked;

    if (!request_read_as_host(request, &asked))
        return false;
    for (int i = 0; i < sanctions->count; i++) {
        const struct sanction *ban = &sanctions->list[i];
        if (ban->id != asked.ban || !is_ban_in_force(ban))
            continue;
        sanction_lift(request->server, ban->id);
        request_answer_host(request, json_pack("{ss si}", "type", "ban_lifted", "ban", ban->id),
                            "lifted the ban of %s", ban->person.name);
        return true;
    }
    return deny(request, ERROR_NOT_FOUND, "there is no ban %d; it may have run out", asked.ban);
}
