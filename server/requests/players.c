/* Recorded players: their keys, and their standings. */
#include "common/memory.h"
#include "common/text.h"
#include "server/bot_process.h"
#include "server/caps.h"
#include "server/change.h"
#include "server/log.h"
#include "server/requests/host.h"
#include "server/results.h"

#include <strings.h>
#include <time.h>

enum { ONE_TIME_CODE_LENGTH = 10, ONE_TIME_CODE_SECONDS = 24 * 3600, NAMES_PER_UNIT = 32 };

enum player_action { ADD, DELETE, ISSUE_CODE, CHANGE_KEY };

struct player_change {
    struct change change;
    enum player_action action;
    struct player_record player;
    char code[ONE_TIME_CODE_LENGTH + 1];
};

static bool write_change(const struct change *base, struct store *store)
{
    const struct player_change *change = (const struct player_change *)base;

    return change->action == DELETE ? store_delete_player(store, change->player.id)
                                    : store_save_player(store, &change->player);
}

/* The player's connections keep the name, but become guests. */
static void sign_out_everywhere(struct server *server, const struct player_change *change)
{
    struct connection *connection;

    TAILQ_FOREACH (connection, &server->connections, in_server) {
        if (connection->player_id != change->player.id)
            continue;
        connection->player_id = 0;
        connection->player.recorded = false;
        challenge_note_availability(connection);
        if (connection != change->change.asker)
            connection_send(connection, json_pack("{ss ss}", "type", "signed_out", "name",
                                                  change->player.name));
    }
}

static void mark_namesakes(struct server *server, const char *name, bool player_exists)
{
    struct connection *connection;

    TAILQ_FOREACH (connection, &server->connections, in_server)
        if (strcasecmp(connection->player.name, name) == 0)
            connection->player.namesake = player_exists;
}

static void finish_change(struct change *base, struct server *server, bool stored)
{
    static const char *const answers[] = {"player_added", "player_deleted", "code_issued",
                                          "key_changed"};
    const struct player_change *change = (const struct player_change *)base;

    if (!stored)
        return;
    if (change->action == DELETE || change->action == CHANGE_KEY)
        sign_out_everywhere(server, change);
    mark_namesakes(server, change->player.name, change->action != DELETE);
    server_log("%s: %s (%s)", answers[change->action], change->player.name, base->asker->address);
    connection_answer(base->asker,
                      json_pack("{ss ss ss*}", "type", answers[change->action], "name",
                                change->player.name, "code", *change->code ? change->code : NULL));
}

static struct player_change *stage(struct request *request, enum player_action action,
                                   const struct player_record *player)
{
    struct player_change *change = xmalloc(sizeof *change);

    *change = (struct player_change){{write_change, finish_change, request->from}, action, *player};
    change_stage(request->server, &change->change);
    return change;
}

/* These requests read players from the store, so they wait for any staged change to a player. */
static bool wait_for_other_changes(struct request *request)
{
    return !change_is_staged(request->server, write_change) || request_defer(request);
}

static bool read_request(struct request *request, struct player_request *asked)
{
    return wait_for_other_changes(request) &&
           player_request_read(request->body, asked, &request->why);
}

/* A key is too long to guess, so a right one is never refused. */
static bool check_key(struct request *request, const char *key, const struct player_record *player)
{
    return secret_equal(secret_hash(key).text, player->key_hash.text) ||
           request_wrong_guess(request, ERROR_UNAUTHORIZED, "that is not this player's key");
}

/* Finds the player, for a request with the host's key or with the player's own. */
static bool authorize(struct request *request, struct player_record *player)
{
    struct player_request asked;

    if (!read_request(request, &asked))
        return false;
    if (asked.host_key)
        return request_check_host_key(request, asked.host_key) &&
               request_player(request, asked.name, player);
    return request_player(request, asked.name, player) && check_key(request, asked.key, player);
}

static bool check_new_name(struct request *request, const char *name)
{
    struct name_shape shape;
    char twin[NAME_SIZE];

    if (name_replace_if_cleared(request->server, text_clean(twin, sizeof twin, name)))
        return deny(request, ERROR_NAME_TAKEN, "the host does not allow that name");
    if (!name_shape(name, &shape))
        return refuse(&request->why, "a player's name needs a character that shows, and may have "
                                     "none that reorders or breaks a line");
    for (int seat = 0; seat < SEATS; seat++)
        if (name_looks_like(own_bot_names[seat], &shape))
            return deny(request, ERROR_NAME_TAKEN, "%s is the name of the computer player",
                        own_bot_names[seat]);

    enum lookup found = store_find_look_alike(request->server->store, &shape, twin);
    if (found == LOOKUP_FOUND)
        return deny(request, ERROR_NAME_TAKEN, "there is a player called %s already%s", twin,
                    strcasecmp(twin, name) == 0 ? "" : ", and the two names look alike");
    return found == LOOKUP_MISSING || request_store_failed(request);
}

bool handle_add_player(struct request *request)
{
    struct player_record player = {0};
    struct player_request asked;
    int64_t count;

    if (!read_request(request, &asked) || !request_check_not_muted(request))
        return false;
    if (!store_count_players(request->server->store, &count))
        return request_store_failed(request);
    request->work += (int)(count / NAMES_PER_UNIT);
    if (!check_new_name(request, asked.name))
        return false;
    text_clean(player.name, sizeof player.name, asked.name);
    player.key_hash = secret_hash(asked.key);
    if (count >= PLAYERS_MAX)
        return deny(request, ERROR_LIMIT_REACHED, "the server has %d players already", PLAYERS_MAX);
    if (!peer_may(request->from->peer, ALLOW_NEW_PLAYER))
        return deny(request, ERROR_RATE_LIMITED,
                    "your address has added many players; wait a minute");
    peer_spend(request->from->peer, ALLOW_NEW_PLAYER, 1);
    stage(request, ADD, &player);
    return true;
}

bool handle_sign_in(struct request *request)
{
    struct connection *from = request->from;
    struct player_record player;

    if (!authorize(request, &player) || !request_check_not_banned(request, player.id))
        return false;
    challenge_note_availability(from);
    from->player_id = player.id;
    from->player.recorded = true;
    text_clean(from->player.name, sizeof from->player.name, player.name);
    connection_answer(from, json_pack("{ss ss}", "type", "signed_in", "name", player.name));
    return true;
}

bool handle_delete_player(struct request *request)
{
    struct player_record player;

    if (!authorize(request, &player))
        return false;
    stage(request, DELETE, &player);
    return true;
}

bool handle_issue_code(struct request *request)
{
    struct player_record player;

    if (!authorize(request, &player))
        return false;

    struct player_change *change = stage(request, ISSUE_CODE, &player);
    secret_code(change->code, ONE_TIME_CODE_LENGTH);
    change->player.code_hash = secret_hash(change->code);
    change->player.code_expires = time(NULL) + ONE_TIME_CODE_SECONDS;
    return true;
}

bool handle_redeem_code(struct request *request)
{
    struct player_record player;
    struct player_request asked;
    char code[MATCH_CODE_SIZE] = ""; /* same alphabet as a match's code */

    if (!read_request(request, &asked) || !request_player(request, asked.name, &player))
        return false;
    bool usable = match_code_parse(asked.code, code) && time(NULL) < player.code_expires;
    if (!request_may_guess(request))
        return false;
    if (!usable || !secret_equal(secret_hash(code).text, player.code_hash.text))
        return request_wrong_guess(request, ERROR_UNAUTHORIZED,
                                   "that code is wrong, used or more than a day old");
    player.key_hash = secret_hash(asked.key);
    player.code_hash = (struct secret){""};
    player.code_expires = 0;
    stage(request, CHANGE_KEY, &player);
    return true;
}

bool handle_list_players(struct request *request)
{
    struct list_players_request list;

    if (!list_players_request_read(request->body, &list, &request->why))
        return false;

    json_t *answer = results_players(request->server->store, list);
    if (!answer)
        return request_store_failed(request);
    connection_answer(request->from, answer);
    return true;
}
