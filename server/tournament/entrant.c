#include "server/tournament/entrant.h"

#include "server/deadline.h"
#include "server/tournament/registry.h"

enum { MOVE_WAIT_SECONDS = 10 * 60 }; /* where the server sets no limit */

void entrant_stand_down(struct connection *connection)
{
    struct entrant *entrant = connection->entrant;

    if (entrant && entrant->ready) {
        entrant->ready = false;
        tournament_note_change(entrant->tournament);
    }
}

void entrant_detach(struct connection *connection)
{
    entrant_stand_down(connection);
    if (connection->entrant)
        connection->entrant->connection = NULL;
    connection->entrant = NULL;
}

void entrant_attach(struct entrant *entrant, struct connection *connection)
{
    struct connection *holder = entrant->connection;

    if (holder == connection)
        return;
    if (holder && entrant->ready) {
        connection_send(holder, message_error(ERROR_REPLACED,
                                              "this entry was resumed from another connection"));
        connection_close(holder);
    } else if (holder) {
        entrant_detach(holder);
    }
    entrant_detach(connection);
    entrant->connection = connection;
    connection->entrant = entrant;
}

static int half_points(const struct tournament *tournament, int entrant)
{
    return (int)(2 * tally_points(tournament->table.rows[entrant].total.tally));
}

/* A player has to show up, by making a first move, and no match may hold up the rest for ever. */
static struct match_waits waits_of(const struct tournament *tournament)
{
    int no_show = tournament->record.no_show_seconds;
    int max_wait = tournament->server->config.max_wait_seconds;

    return (struct match_waits){
        .grace = no_show, .move = max_wait ? max_wait : MOVE_WAIT_SECONDS, .first_move = no_show};
}

void entrant_find_match(struct entrant *entrant)
{
    const struct tournament *tournament = entrant->tournament;
    const struct pairing *pairing = &tournament->pairings[entrant->pairing];

    entrant->match = match_find(tournament->server, pairing->match);
    if (entrant->match) {
        entrant->match->waits = waits_of(tournament);
        entrant->match->leaders = 1 + half_points(tournament, pairing->seated[0]) +
                                  half_points(tournament, pairing->seated[1]);
        deadline_schedule(entrant->match);
    }
}

int entrant_seat(const struct entrant *entrant)
{
    return entrant->tournament->pairings[entrant->pairing].seated[1] == entrant->record.number;
}

bool entrant_is_own_bot(const struct entrant *entrant)
{
    return seat_has_own_bot(&entrant->record.seat);
}

bool entrant_has_left(const struct entrant *entrant)
{
    return entrant->record.entry >= ENTRY_WITHDRAWN;
}

bool entrant_is_ready(const struct entrant *entrant)
{
    const struct server *server = entrant->tournament->server;

    return entrant->record.entry == ENTRY_ACTIVE && entrant->pairing == NO_PAIRING &&
           (entrant_is_own_bot(entrant) ? server && !server->config.lacks_bot : entrant->ready);
}

bool entrant_is_missing(const struct entrant *entrant)
{
    return !entrant_has_left(entrant) && entrant->pairing == NO_PAIRING &&
           !entrant_is_ready(entrant);
}

int entrant_owes(const struct entrant *entrant, const struct entrant *other)
{
    const struct tournament *tournament = entrant->tournament;

    if (entrant_has_left(entrant) || entrant_has_left(other))
        return 0;
    return pairing_owed(&tournament->table, tournament_plan(tournament), entrant->record.number,
                        other->record.number);
}

int entrant_opponents_left(const struct entrant *entrant)
{
    const struct tournament *tournament = entrant->tournament;
    int count = 0;

    for (int i = 0; i < tournament->table.count; i++)
        count += entrant_owes(entrant, tournament->entrants[i]) > 0;
    return count;
}

struct entrant *entrant_with_token(const struct tournament *tournament, const char *token)
{
    for (int i = 0; i < tournament->table.count; i++)
        if (secret_equal(token, tournament->entrants[i]->record.seat.token.text))
            return tournament->entrants[i];
    return NULL;
}
