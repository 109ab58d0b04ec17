#include "server/tournament/tournament.h"

#include "common/memory.h"

#include <stdlib.h>
#include <sys/param.h>

struct tournament *tournament_new(const struct tournament_record *record)
{
    struct tournament *tournament = xcalloc(1, sizeof *tournament);

    tournament->record = *record;
    return tournament;
}

void tournament_free(struct tournament *tournament)
{
    for (int i = 0; i < tournament->table.count; i++) {
        if (tournament->entrants[i]->connection)
            tournament->entrants[i]->connection->entrant = NULL;
        free(tournament->entrants[i]);
    }
    if (tournament->server) {
        TAILQ_REMOVE(&tournament->server->tournaments, tournament, in_server);
        peer_release(tournament->peer, HOLD_TOURNAMENT);
        alarm_free(tournament->alarm);
        event_free(tournament->news);
    }
    cross_table_clear(&tournament->table);
    free(tournament->pairings);
    free(tournament->record.settings);
    free(tournament);
}

struct entrant *tournament_put_entrant(struct tournament *tournament,
                                       const struct entrant_record *record)
{
    struct entrant **entrant = &tournament->entrants[record->number];

    if (!*entrant) {
        cross_table_add_entrant(&tournament->table);
        *entrant = xmalloc(sizeof **entrant);
        **entrant = (struct entrant){*record, tournament, .pairing = NO_PAIRING};
    }
    (*entrant)->record.entry = record->entry;
    return *entrant;
}

void tournament_put_pairing(struct tournament *tournament, const struct pairing *pairing)
{
    bool runs = pairing->result == RESULT_NONE;

    if (tournament->pairing_count == tournament->pairing_room) {
        tournament->pairing_room = 2 * tournament->pairing_room + 16;
        tournament->pairings =
            xrealloc(tournament->pairings, tournament->pairing_room * sizeof *pairing);
    }
    if (pairing->number == tournament->pairing_count) {
        tournament->pairing_count++;
        tournament->running_count++;
        cross_table_add_pairing(&tournament->table, pairing->seated);
    }
    tournament->pairings[pairing->number] = *pairing;
    if (!runs) {
        tournament->running_count--;
        cross_table_add_result(&tournament->table, pairing->seated, pairing->result);
    }
    for (int seat = 0; seat < SEATS; seat++) {
        struct entrant *entrant = tournament->entrants[pairing->seated[seat]];
        if (runs) {
            entrant->pairing = pairing->number;
        } else if (entrant->pairing == pairing->number) {
            entrant->pairing = NO_PAIRING;
            entrant->match = NULL;
        }
    }
}

static bool take_entrant(void *context, const struct entrant_record *record)
{
    struct tournament *tournament = context;

    return record->number == tournament->table.count && record->number < ENTRANTS_MAX &&
           tournament_put_entrant(tournament, record);
}

static bool take_pairing(void *context, const struct pairing *pairing)
{
    struct tournament *tournament = context;

    for (const int *number = pairing->seated; number < pairing->seated + SEATS; number++)
        if (*number < 0 || *number >= tournament->table.count ||
            (pairing->result == RESULT_NONE &&
             tournament->entrants[*number]->pairing != NO_PAIRING))
            return false;
    if (pairing->number != tournament->pairing_count || pairing->seated[0] == pairing->seated[1])
        return false;
    tournament_put_pairing(tournament, pairing);
    return true;
}

enum lookup tournament_load(struct store *store, const char *code, struct tournament **tournament)
{
    struct tournament_record record;
    enum lookup found = store_load_tournament(store, code, &record);

    if (found != LOOKUP_FOUND)
        return found;
    *tournament = tournament_new(&record);
    if (store_each_entrant(store, &record, take_entrant, *tournament) &&
        store_each_pairing(store, code, take_pairing, *tournament))
        return LOOKUP_FOUND;
    tournament_free(*tournament);
    *tournament = NULL;
    return LOOKUP_FAILED;
}

json_t *tournament_message(const struct tournament *tournament, const char *type)
{
    return json_pack("{ss ss}", "type", type, "tournament", tournament->record.code);
}

struct round_robin tournament_plan(const struct tournament *tournament)
{
    return (struct round_robin){tournament->record.games, OPPONENTS_ALL};
}

int tournament_ms_left(const struct tournament *tournament)
{
    if (tournament->record.closing)
        return 0;
    return tournament->ends_at ? (int)MAX(tournament->ends_at - server_now(tournament->server), 0)
                               : tournament->record.ms_left;
}
