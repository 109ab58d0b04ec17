#include "server/tournament/change.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/growth.h"
#include "server/log.h"
#include "server/news.h"
#include "server/open_match.h"
#include "server/presence.h"
#include "server/tournament/director.h"
#include "server/tournament/entrant.h"
#include "server/tournament/registry.h"

#include <string.h>

static bool write_change(const struct change *base, struct store *store)
{
    const struct tournament_change *change = (const struct tournament_change *)base;
    const char *code = change->record.code;
    bool ok = store_save_tournament(store, &change->record) &&
              (!change->has_entrant || store_save_entrant(store, code, &change->entrant));

    for (int i = 0; ok && i < change->pairing_count; i++)
        ok = store_save_pairing(store, code, &change->pairings[i]);
    return ok;
}

/* The match's own change comes later in this commit, and starts it. */
static void seat_entrants(struct tournament *tournament, const struct pairing *pairing)
{
    for (int seat = 0; seat < SEATS; seat++) {
        struct entrant *entrant = tournament->entrants[pairing->seated[seat]];
        struct connection *connection = entrant->connection;
        entrant_find_match(entrant);
        entrant->waited_ms = entrant->awaited_since = 0;
        if (!entrant->ready)
            continue;
        json_replace(&connection->request_id, NULL); /* `seated` answers no request */
        presence_enter(entrant->match, connection, seat);
    }
}

static void tell_end(struct tournament *tournament)
{
    peer_release(tournament->peer, HOLD_TOURNAMENT);
    tournament->peer = NULL;
    tournament->finished_at = server_now(tournament->server);
    for (int i = 0; i < tournament->table.count; i++) {
        struct entrant *entrant = tournament->entrants[i];
        if (entrant->ready)
            connection_send(entrant->connection, tournament_message(tournament, "tournament_over"));
        entrant->ready = false;
    }
}

static void apply_record(struct tournament *tournament, const struct tournament_record *record)
{
    bool status_changed = tournament->is_new || record->status != tournament->record.status;

    tournament->record.status = record->status;
    tournament->record.closing = record->closing;
    tournament->record.ms_left = record->ms_left;
    tournament->stored_at = server_now(tournament->server);
    if (!status_changed)
        return;
    server_log("%s: the tournament %s is %s", record->code, record->name,
               match_status_names[record->status]);
    if (record->status == MATCH_RUNNING && record->format == FORMAT_TIMED)
        tournament->ends_at = tournament->stored_at + record->ms_left;
    if (record->status == MATCH_FINISHED)
        tell_end(tournament);
    if (!record->private)
        news_note(tournament->server, NEWS_LOBBY);
}

static struct entrant *apply_entrant(struct tournament *tournament,
                                     const struct entrant_record *record)
{
    if (record->number == tournament->table.count && !tournament->record.private)
        news_note(tournament->server, NEWS_LOBBY);

    struct entrant *entrant = tournament_put_entrant(tournament, record);
    entrant->ready &= record->entry == ENTRY_ACTIVE;
    return entrant;
}

/* Only storing the time that is left is no news. */
static bool is_news(const struct tournament_change *change)
{
    const struct tournament_record *old = &change->tournament->record;

    return change->has_entrant || change->pairing_count || change->record.status != old->status ||
           change->record.closing != old->closing;
}

static void apply_change(const struct tournament_change *change)
{
    struct tournament *tournament = change->tournament;

    if (is_news(change))
        tournament_tell_news(tournament);
    apply_record(tournament, &change->record);
    for (int i = 0; i < change->pairing_count; i++) {
        tournament_put_pairing(tournament, &change->pairings[i]);
        if (change->pairings[i].result == RESULT_NONE)
            seat_entrants(tournament, &change->pairings[i]);
    }

    struct entrant *entrant =
        change->has_entrant ? apply_entrant(tournament, &change->entrant) : NULL;
    if (change->answer)
        change->answer(change->change.asker, tournament, entrant);
}

static void finish_change(struct change *base, struct server *server, bool stored)
{
    const struct tournament_change *change = (const struct tournament_change *)base;
    struct tournament *tournament = change->tournament;

    (void)server;
    if (!stored && tournament->is_new) {
        tournament_free(tournament);
        return;
    }
    if (stored)
        apply_change(change);
    else
        director_reset(tournament);
    tournament->busy = tournament->is_new = false;
    if (base->asker)
        director_wake(tournament);
}

struct tournament_change *tournament_change_stage(struct tournament *tournament,
                                                  struct connection *asker)
{
    struct tournament_change *change = xmalloc(sizeof *change);

    *change = (struct tournament_change){
        {write_change, finish_change, asker}, tournament, tournament->record};
    change->record.ms_left = tournament_ms_left(tournament);
    tournament->busy = true;
    change_stage(tournament->server, &change->change);
    return change;
}

void tournament_change_close(struct tournament_change *change)
{
    change->record.closing = change->tournament->running_count > 0;
    if (!change->record.closing)
        change->record.status = MATCH_FINISHED;
}

static struct pairing *add_pairing(struct tournament_change *change, const int seated[SEATS])
{
    struct pairing *pairing = &change->pairings[change->pairing_count];

    *pairing = (struct pairing){change->tournament->pairing_count + change->pairing_count++,
                                {seated[0], seated[1]},
                                .result = RESULT_NONE};
    return pairing;
}

/* Not to the organizer, unless it is the computer's: a guest could use up the organizer's share. */
static void charge_half_a_match(const struct entrant *entrant)
{
    const struct tournament *tournament = entrant->tournament;

    growth_charge(tournament->server,
                  entrant->connection ? entrant->connection->peer : tournament->peer,
                  GROWTH_MATCH / 2 + strlen(tournament->record.settings));
}

bool tournament_change_pair(struct tournament_change *change, const int seated[SEATS])
{
    const struct tournament *tournament = change->tournament;
    json_auto_t *settings = json_loads(change->record.settings, 0, NULL);
    struct match_record record = {.game = change->record.game, .private = change->record.private};

    text_clean(record.tournament, sizeof record.tournament, change->record.code);
    for (int seat = 0; seat < SEATS; seat++) {
        record.seats[seat] = tournament->entrants[seated[seat]]->record.seat;
        record.seats[seat].token = secret_new();
    }
    if (open_match_create(tournament->server, NULL, &record, settings, NULL, NULL) !=
        CREATION_STAGED)
        return false;
    text_clean(add_pairing(change, seated)->match, MATCH_CODE_SIZE, record.code);
    for (int seat = 0; seat < SEATS; seat++)
        charge_half_a_match(tournament->entrants[seated[seat]]);
    /* The computer's matches count against the organizer's address. */
    if (record_own_bots(&record)) {
        match_find(tournament->server, record.code)->peer = tournament->peer;
        peer_hold(tournament->peer, HOLD_MATCH);
    }
    return true;
}

bool tournament_change_forfeit(struct tournament_change *change, int winner, int loser, int matches,
                               const char *reason)
{
    int seated[SEATS];

    pairing_seats(&change->tournament->table, winner, loser, seated);
    for (int i = 0; i < matches; i++) {
        if (change->pairing_count == PAIRINGS_PER_CHANGE)
            return false;
        struct pairing *pairing = add_pairing(change, (int[]){seated[i % 2], seated[1 - i % 2]});
        pairing->result = pairing->seated[0] == winner ? RESULT_SEAT_0 : RESULT_SEAT_1;
        text_clean(pairing->reason, sizeof pairing->reason, reason);
        growth_charge(change->tournament->server, change->tournament->peer, GROWTH_FORFEIT);
    }
    return true;
}
