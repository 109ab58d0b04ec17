#include "server/tournament/registry.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/log.h"
#include "server/tournament/director.h"
#include "server/tournament/entrant.h"

enum { NEWS_MS = 250, FINISHED_KEPT = 8, FEATURED_MS = 2 * 60 * 60 * 1000 };

static void on_news(evutil_socket_t unused, short what, void *argument)
{
    const struct tournament *tournament = argument;
    struct connection *connection;

    (void)unused, (void)what;
    TAILQ_FOREACH (connection, &tournament->server->connections, in_server)
        if (json_object_del(connection->followed_tournaments, tournament->record.code) == 0)
            connection_send(connection, tournament_message(tournament, "tournament_changed"));
}

void tournament_tell_news(struct tournament *tournament)
{
    if (!evtimer_pending(tournament->news, NULL))
        event_add_ms(tournament->news, NEWS_MS);
}

void tournament_note_change(struct tournament *tournament)
{
    tournament_tell_news(tournament);
    director_wake(tournament);
}

/* The list has the newest first. One with news to send stays a moment longer. */
static void forget_old(struct server *server)
{
    int finished = 0;

    for (struct tournament *next = TAILQ_FIRST(&server->tournaments); next;) {
        struct tournament *tournament = next;
        next = TAILQ_NEXT(tournament, in_server);
        if (tournament->record.status == MATCH_FINISHED && ++finished >= FINISHED_KEPT &&
            !evtimer_pending(tournament->news, NULL))
            tournament_free(tournament);
    }
}

static void on_alarm(void *tournament)
{
    director_act(tournament);
}

void tournament_adopt(struct server *server, struct tournament *tournament, struct peer *peer)
{
    forget_old(server);
    tournament->server = server;
    tournament->peer = peer;
    tournament->stored_at = server_now(server);
    tournament->alarm = alarm_new(server, on_alarm, tournament);
    tournament->news = allocated(evtimer_new(server->base, on_news, tournament));
    peer_hold(peer, HOLD_TOURNAMENT);
    TAILQ_INSERT_HEAD(&server->tournaments, tournament, in_server);
}

struct tournament *tournament_in_memory(const struct server *server, const char *code)
{
    struct tournament *tournament;

    TAILQ_FOREACH (tournament, &server->tournaments, in_server)
        if (text_equal(tournament->record.code, code))
            break;
    return tournament;
}

enum lookup tournament_find(struct server *server, const char *code, struct tournament **found)
{
    if ((*found = tournament_in_memory(server, code)))
        return LOOKUP_FOUND;

    enum lookup outcome = tournament_load(server->store, code, found);
    if (outcome != LOOKUP_FOUND)
        return outcome;
    if ((*found)->record.status == MATCH_FINISHED) {
        tournament_adopt(server, *found, NULL);
        return LOOKUP_FOUND;
    }
    tournament_free(*found);
    store_note_damage(server->store, "the tournament was set aside");
    return LOOKUP_FAILED;
}

/* Its clocks go on from now, so the time that the server was down is charged to nobody. */
static void resume(struct server *server, struct tournament *tournament)
{
    const struct tournament_record *record = &tournament->record;

    tournament_adopt(server, tournament, peer_of_restored(&server->peers));
    if (record->format == FORMAT_TIMED && record->status == MATCH_RUNNING)
        tournament->ends_at = server_now(server) + record->ms_left;
    for (int i = 0; i < tournament->table.count; i++) {
        struct entrant *entrant = tournament->entrants[i];
        entrant->free_since = server_now(server);
        if (entrant->pairing != NO_PAIRING)
            entrant_find_match(entrant);
    }
    director_wake(tournament);
}

bool tournaments_restore(struct server *server, struct why *why)
{
    struct store *store = server->store;
    json_auto_t *codes = json_array();
    bool ok = store_list_unfinished_tournaments(store, codes);

    for (size_t i = 0; ok && i < json_array_size(codes); i++) {
        const char *code = json_string_value(json_array_get(codes, i));
        struct tournament *tournament;
        if (tournament_load(store, code, &tournament) == LOOKUP_FOUND)
            resume(server, tournament);
        else if ((ok = !store_error_is_temporary(store)))
            server_log("%s: the tournament is set aside: %s", code, store_error(store));
    }
    return ok || refuse(why, "the database in %s cannot be read (%s)", server->config.data,
                        store_error(store));
}

/* The store has the result already: it was written with the match's own. */
void tournaments_note_result(struct server *server, const struct match_record *record)
{
    struct tournament *tournament = tournament_in_memory(server, record->tournament);

    for (int i = 0; tournament && i < tournament->table.count; i++) {
        if (tournament->entrants[i]->pairing == NO_PAIRING)
            continue;
        struct pairing pairing = tournament->pairings[tournament->entrants[i]->pairing];
        if (!text_equal(pairing.match, record->code))
            continue;
        pairing.result = record->result;
        text_clean(pairing.reason, sizeof pairing.reason, record->reason);
        tournament_put_pairing(tournament, &pairing);
        for (int seat = 0; seat < SEATS; seat++)
            tournament->entrants[pairing.seated[seat]]->free_since = server_now(server);
        tournament_note_change(tournament);
        return;
    }
}

const char *tournaments_featured(const struct server *server)
{
    static const int merits[] = {[MATCH_RUNNING] = 3, [MATCH_OPEN] = 2, [MATCH_FINISHED] = 1};
    const struct tournament *tournament;
    const char *code = NULL;
    int best = 0;

    TAILQ_FOREACH (tournament, &server->tournaments, in_server) {
        const struct tournament_record *record = &tournament->record;
        bool is_recent =
            tournament->finished_at && server_now(server) < tournament->finished_at + FEATURED_MS;
        if (!record->private && !tournament->is_new && merits[record->status] > best &&
            (record->status != MATCH_FINISHED || is_recent)) {
            best = merits[record->status];
            code = record->code;
        }
    }
    return code;
}

void tournaments_free(struct server *server)
{
    for (struct tournament *next = TAILQ_FIRST(&server->tournaments); next;) {
        struct tournament *tournament = next;
        next = TAILQ_NEXT(tournament, in_server);
        tournament_free(tournament);
    }
}
