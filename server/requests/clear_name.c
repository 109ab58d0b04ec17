/* Replacing a name wherever the server shows it, and giving it back. Names ignore the case of A to
 * Z, as those of recorded players do. */
#include "common/memory.h"
#include "common/text.h"
#include "server/challenge.h"
#include "server/change.h"
#include "server/match_change.h"
#include "server/news.h"
#include "server/requests/host.h"
#include "server/stream.h"
#include "server/tournament/registry.h"

#include <strings.h>

enum { REPLACEMENT_CODE_LENGTH = 4 };

struct renaming {
    struct change change;
    struct cleared_name cleared;
    bool restores;
};

static bool is_same(const char *name, const char *other)
{
    return strcasecmp(name, other) == 0;
}

static bool replace(char name[NAME_SIZE], const char *from, const char *to)
{
    return is_same(name, from) && text_clean(name, NAME_SIZE, to);
}

/* If the store cannot be read, the name stays: that is better than keeping everyone out. */
bool name_replace_if_cleared(struct server *server, char name[NAME_SIZE])
{
    struct cleared_name cleared;

    return store_find_cleared_name(server->store, name, &cleared) == LOOKUP_FOUND &&
           replace(name, cleared.name, cleared.replacement);
}

static bool write_renaming(const struct change *base, struct store *store)
{
    const struct renaming *renaming = (const struct renaming *)base;

    return (renaming->restores ? store_restore_name : store_clear_name)(store, &renaming->cleared);
}

static void rename_in_match(struct match *match, const char *from, const char *to)
{
    bool changed = false;

    for (int seat = 0; seat < SEATS; seat++)
        changed |= replace(match->record.seats[seat].player.name, from, to);
    if (changed)
        stream_tell(match,
                    json_pack("{ss ss so}", "type", "players_changed", "match", match->record.code,
                              "players", record_players(&match->record)),
                    NULL);
}

static void rename_in_tournament(struct tournament *tournament, const char *from, const char *to)
{
    bool changed = !tournament->is_new && replace(tournament->record.name, from, to);

    for (int i = 0; i < tournament->table.count; i++)
        changed |= replace(tournament->entrants[i]->record.seat.player.name, from, to);
    if (changed)
        tournament_tell_news(tournament);
}

static void finish_renaming(struct change *base, struct server *server, bool stored)
{
    const struct renaming *renaming = (const struct renaming *)base;
    const struct cleared_name *cleared = &renaming->cleared;
    const char *from = renaming->restores ? cleared->replacement : cleared->name;
    const char *to = renaming->restores ? cleared->name : cleared->replacement;
    struct connection *connection;
    struct tournament *tournament;

    if (!stored)
        return;
    TAILQ_FOREACH (connection, &server->connections, in_server)
        if (replace(connection->player.name, from, to)) {
            connection_send(connection, json_pack("{ss ss}", "type", "renamed", "name", to));
            challenge_note_availability(connection);
        }
    for (struct match *match = match_next(server, NULL); match; match = match_next(server, match))
        rename_in_match(match, from, to);
    TAILQ_FOREACH (tournament, &server->tournaments, in_server)
        rename_in_tournament(tournament, from, to);
    for (int i = 0; i < server->sanctions.count; i++) /* or a new name would end a mute */
        replace(server->sanctions.list[i].person.name, from, to);
    news_note(server, NEWS_LOBBY);
}

static bool has_name(const struct match *match, const char *name)
{
    return is_same(match->record.seats[0].player.name, name) ||
           is_same(match->record.seats[1].player.name, name);
}

/* A staged change has its own copy of a name, so none may be stored along with the renaming by
 * those who have this one. This waits for any that there are. */
static bool wait_for_holders(struct request *request, const char *name, bool *is_held)
{
    struct server *server = request->server;
    const struct connection *connection;
    bool busy = false;

    TAILQ_FOREACH (connection, &server->connections, in_server)
        if (is_same(connection->player.name, name)) {
            *is_held = true;
            busy |= connection->awaits_commit;
        }
    for (struct match *match = match_next(server, NULL); match; match = match_next(server, match))
        busy |= match->busy && has_name(match, name);
    return !busy || request_defer(request);
}

static void stage(struct server *server, const struct cleared_name *cleared, bool restores)
{
    const char *from = restores ? cleared->replacement : cleared->name;
    struct renaming *renaming = xmalloc(sizeof *renaming);
    struct connection *connection;

    *renaming = (struct renaming){{write_renaming, finish_renaming}, *cleared, restores};
    change_stage(server, &renaming->change);
    TAILQ_FOREACH (connection, &server->connections, in_server)
        if (is_same(connection->player.name, from))
            change_hold(connection);
    for (struct match *match = match_next(server, NULL); match; match = match_next(server, match))
        if (has_name(match, from))
            match_change_hold(match);
}

/* Fills in the name, in its recorded player's spelling if it has one, and an unused replacement. */
static bool choose_replacement(struct request *request, const char *name,
                               struct cleared_name *cleared)
{
    struct store *store = request->server->store;
    struct player_record player;
    struct cleared_name other;
    char code[REPLACEMENT_CODE_LENGTH + 1];
    enum lookup found = store_find_player(store, name, &player);

    text_clean(cleared->name, sizeof cleared->name, found == LOOKUP_FOUND ? player.name : name);
    do {
        secret_code(code, REPLACEMENT_CODE_LENGTH);
        snprintf(cleared->replacement, sizeof cleared->replacement, "player-%s", code);
        if ((found = store_find_name(store, cleared->replacement)) == LOOKUP_MISSING)
            found = store_find_cleared_name(store, cleared->replacement, &other);
    } while (found == LOOKUP_FOUND);
    return found == LOOKUP_MISSING || request_store_failed(request);
}

static bool check_in_use(struct request *request, const char *name)
{
    enum lookup found = store_find_name(request->server->store, name);

    if (found == LOOKUP_FAILED)
        return request_store_failed(request);
    return found == LOOKUP_FOUND || deny(request, ERROR_NOT_FOUND, "nobody is called %s", name);
}

bool handle_clear_name(struct request *request)
{
    struct cleared_name cleared;
    struct host_request asked;
    bool is_held = false;

    if (!request_read_as_host(request, &asked))
        return false;
    if (change_is_staged(request->server, write_renaming))
        return request_defer(request);

    enum lookup found = store_find_cleared_name(request->server->store, asked.name, &cleared);
    bool is_cleared = found == LOOKUP_FOUND;
    if (found == LOOKUP_FAILED)
        return request_store_failed(request);
    if (asked.undo && !is_cleared)
        return deny(request, ERROR_NOT_FOUND, "the name %s has not been cleared", asked.name);
    if (!wait_for_holders(request, is_cleared ? cleared.replacement : asked.name, &is_held) ||
        (!is_cleared && (!(is_held || check_in_use(request, asked.name)) ||
                         !choose_replacement(request, asked.name, &cleared))))
        return false;
    request_answer_host(request,
                        json_pack("{ss ss ss}", "type", "name_cleared", "name", cleared.name,
                                  "replacement", cleared.replacement),
                        asked.undo ? "gave back the name %s to %s" : "cleared the name %s, now %s",
                        cleared.name, cleared.replacement);
    if (asked.undo || !is_cleared)
        stage(request->server, &cleared, asked.undo);
    return true;
}
