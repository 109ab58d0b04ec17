#include "server/tournament/director.h"

#include "common/text.h"
#include "server/bot_cap.h"
#include "server/deadline.h"
#include "server/match_change.h"
#include "server/tournament/change.h"
#include "server/tournament/entrant.h"
#include "server/tournament/registry.h"

#include <sys/param.h>

enum {
    STEP_MS = 5, /* lets what happens together be dealt with together */
    MATCHES_PER_STEP = 8,
    RETRY_MS = 1000,
    GATHER_MS = 1000,      /* between the rounds of a timed one, so that there is a choice */
    RETURN_MS = 30000,     /* after a match, in which an entrant is expected back */
    STORE_CLOCK_MS = 5000, /* a kill gives a timed one this much more time, at most */
    NO_SHOWS_TO_GIVE_UP = 5,
    OPEN_MS = 7 * 24 * 60 * 60 * 1000, /* for one that nobody enters or starts */
};

struct step {
    struct tournament *tournament;
    struct tournament_change *change; /* once there is anything to store */
    int64_t now, next_at;
    int ready[ENTRANTS_MAX], ready_count; /* those who are not paired yet */
    bool held_up;                         /* a pairing has to wait for another try */
};

static struct tournament_change *change_of(struct step *step)
{
    if (!step->change)
        step->change = tournament_change_stage(step->tournament, NULL);
    return step->change;
}

/* If it is not, the alarm will ring when it is. */
static bool is_due(struct step *step, int64_t at)
{
    if (at > step->now && (!step->next_at || at < step->next_at))
        step->next_at = at;
    return at <= step->now;
}

static int64_t no_show_ms(const struct tournament *tournament)
{
    return tournament->record.no_show_seconds * INT64_C(1000);
}

/* A match that was set aside is nobody's fault, so it is a draw. Whoever was removed loses,
 * though not in the records, which are not the organizer's to change. */
static bool end_unplayable_match(struct step *step, const struct entrant *entrant)
{
    struct pairing pairing = step->tournament->pairings[entrant->pairing];

    if (!entrant->match) {
        pairing.result = RESULT_DRAW;
        text_clean(pairing.reason, sizeof pairing.reason, "set_aside");
        change_of(step)->pairings[0] = pairing;
        step->change->pairing_count = 1;
    } else if (entrant->record.entry == ENTRY_REMOVED) {
        match_change_rule(entrant->match, (enum result)(1 - entrant_seat(entrant)), false, NULL);
    }
    return !entrant->match || entrant->match->busy;
}

static void list_ready(struct step *step)
{
    for (int i = 0; i < step->tournament->table.count; i++)
        if (entrant_is_ready(step->tournament->entrants[i]))
            step->ready[step->ready_count++] = i;
}

static void strike_off(struct step *step, int entrant)
{
    int kept = 0;

    for (int i = 0; i < step->ready_count; i++)
        if (step->ready[i] != entrant)
            step->ready[kept++] = step->ready[i];
    step->ready_count = kept;
}

static void strike_off_own_bots(struct step *step)
{
    for (int i = 0; i < step->tournament->table.count; i++)
        if (entrant_is_own_bot(step->tournament->entrants[i]))
            strike_off(step, i);
}

static bool has_room_for_own_bots(const struct tournament *tournament, int count)
{
    return peer_may(tournament->peer, ALLOW_GROWTH) &&
           bot_cap_admits(tournament->server, tournament->peer, count, NULL);
}

/* False if this step can make no more matches. */
static bool pair(struct step *step, const int seated[SEATS])
{
    struct tournament *tournament = step->tournament;
    int bots = entrant_is_own_bot(tournament->entrants[seated[0]]) +
               entrant_is_own_bot(tournament->entrants[seated[1]]);

    if (bots && !has_room_for_own_bots(tournament, bots)) {
        strike_off_own_bots(step);
        step->held_up = true;
        return true;
    }
    if (!tournament_change_pair(change_of(step), seated)) {
        step->held_up = true;
        return false;
    }
    strike_off(step, seated[0]);
    strike_off(step, seated[1]);
    return step->change->pairing_count < MATCHES_PER_STEP;
}

static bool others_are_coming(const struct step *step)
{
    const struct tournament *tournament = step->tournament;

    for (int i = 0; i < tournament->table.count; i++) {
        const struct entrant *entrant = tournament->entrants[i];
        if (entrant->record.entry == ENTRY_ACTIVE && !entrant_is_ready(entrant) &&
            (entrant->pairing != NO_PAIRING ||
             (entrant->free_since && step->now < entrant->free_since + RETURN_MS)))
            return true;
    }
    return false;
}

static void direct_timed(struct step *step)
{
    struct tournament *tournament = step->tournament;
    bool others_coming = others_are_coming(step);
    int pairs[ENTRANTS_MAX / 2][SEATS];

    if (is_due(step, tournament->stored_at + STORE_CLOCK_MS))
        change_of(step);
    if (step->ready_count < 2 ||
        (others_coming && !is_due(step, tournament->paired_at + GATHER_MS)))
        return;
    if (!has_room_for_own_bots(tournament, 1))
        strike_off_own_bots(step);

    int count =
        pairing_timed(&tournament->table, step->ready, step->ready_count, others_coming, pairs);
    for (int i = 0; i < count; i++)
        if (!pair(step, pairs[i]))
            return;
    tournament->paired_at = step->now;
    is_due(step, step->now + GATHER_MS);
}

/* Whoever has played must not be worth a point to some and nothing to the rest. */
static void forfeit_for_leaver(struct step *step, int leaver)
{
    const struct tournament *tournament = step->tournament;

    for (int i = 0; i < tournament->table.count && tournament->table.rows[leaver].total.pairings;
         i++) {
        int owed = pairing_owed(&tournament->table, tournament_plan(tournament), i, leaver);
        if (owed > 0 && !entrant_has_left(tournament->entrants[i]))
            tournament_change_forfeit(change_of(step), i, leaver, owed, "withdrawn");
    }
}

static bool is_awaited(const struct step *step, const struct entrant *entrant)
{
    if (!entrant_is_missing(entrant))
        return false;
    for (int i = 0; i < step->ready_count; i++)
        if (entrant_owes(entrant, step->tournament->entrants[step->ready[i]]) > 0)
            return true;
    return false;
}

static int64_t forfeits_at(const struct entrant *entrant)
{
    return entrant->awaited_since + no_show_ms(entrant->tournament) - entrant->waited_ms;
}

/* The waits add up, or an opponent who comes and goes would put the forfeit off for ever. */
static bool await(struct step *step, struct entrant *entrant)
{
    bool awaited = is_awaited(step, entrant), all_fit = true;

    if (awaited != (entrant->awaited_since != 0)) {
        entrant->waited_ms += awaited ? 0 : step->now - entrant->awaited_since;
        entrant->awaited_since = awaited ? step->now : 0;
        tournament_tell_news(step->tournament);
    }
    if (!awaited || !is_due(step, forfeits_at(entrant)))
        return awaited;
    for (const int *waiter = step->ready; waiter < step->ready + step->ready_count; waiter++)
        all_fit &= tournament_change_forfeit(
            change_of(step), *waiter, entrant->record.number,
            entrant_owes(entrant, step->tournament->entrants[*waiter]), "no_show");
    if (all_fit)
        entrant->waited_ms = entrant->awaited_since = 0;
    return true;
}

static bool all_have_met(const struct tournament *tournament)
{
    for (int i = 0; i < tournament->table.count; i++)
        if (entrant_opponents_left(tournament->entrants[i]))
            return false;
    return tournament->pairing_count > 0;
}

static int64_t gives_up_at(const struct tournament *tournament)
{
    return tournament->idle_since + NO_SHOWS_TO_GIVE_UP * no_show_ms(tournament);
}

static void end_if_idle(struct step *step, bool idle)
{
    struct tournament *tournament = step->tournament;

    if (idle != (tournament->idle_since != 0)) {
        tournament->idle_since = idle ? step->now : 0;
        tournament_tell_news(tournament);
    }
    if (idle && (all_have_met(tournament) || is_due(step, gives_up_at(tournament))))
        tournament_change_close(change_of(step));
}

static void direct_round_robin(struct step *step)
{
    struct tournament *tournament = step->tournament;
    bool anyone_waits = false;
    int seated[SEATS];

    while (pairing_round_robin(&tournament->table, tournament_plan(tournament), step->ready,
                               step->ready_count, seated)) {
        if (!pair(step, seated))
            step->ready_count = 0; /* they are not waiting for anyone who is missing */
    }
    /* The computer does not mind waiting while others play. */
    if (tournament->running_count || step->change)
        strike_off_own_bots(step);
    for (int i = 0; i < tournament->table.count; i++) {
        if (entrant_has_left(tournament->entrants[i]))
            forfeit_for_leaver(step, i);
        anyone_waits |= await(step, tournament->entrants[i]);
    }
    end_if_idle(step,
                !tournament->running_count && !step->change && !step->held_up && !anyone_waits);
}

static bool time_is_up(struct step *step)
{
    const struct tournament *tournament = step->tournament;

    if (tournament->record.status == MATCH_OPEN)
        return is_due(step, tournament->stored_at + OPEN_MS);
    return tournament->pairing_count >= PAIRINGS_MAX ||
           (tournament->ends_at && is_due(step, tournament->ends_at));
}

/* True if it has staged anything. */
static bool take_step(struct step *step)
{
    struct tournament *tournament = step->tournament;
    const struct tournament_record *record = &tournament->record;

    for (int i = 0; i < tournament->table.count; i++)
        if (tournament->entrants[i]->pairing != NO_PAIRING &&
            end_unplayable_match(step, tournament->entrants[i]))
            return true;
    list_ready(step);
    if (record->closing ? !tournament->running_count : time_is_up(step))
        tournament_change_close(change_of(step));
    else if (record->status == MATCH_RUNNING && !record->closing)
        (record->format == FORMAT_TIMED ? direct_timed : direct_round_robin)(step);
    return step->change;
}

static void ring_by(struct tournament *tournament, int64_t at)
{
    if (at && (!tournament->due_at || at < tournament->due_at))
        alarm_set(tournament->alarm, tournament->due_at = at);
}

void director_wake(struct tournament *tournament)
{
    if (tournament->record.status != MATCH_FINISHED)
        ring_by(tournament, server_now(tournament->server) + STEP_MS);
}

/* With a commit on each side, no request or deadline comes between what it sees and what it does.
 */
void director_act(struct tournament *tournament)
{
    struct server *server = tournament->server;

    changes_commit(server);
    tournament->due_at = 0;
    if (tournament->record.status == MATCH_FINISHED)
        return;

    struct step step = {tournament, .now = server_now(server)};
    bool staged = take_step(&step);
    changes_commit(server);
    if (step.held_up || (staged && server->storage_is_failing))
        ring_by(tournament, server_now(server) + RETRY_MS);
    else if (staged)
        director_wake(tournament);
    ring_by(tournament, step.next_at);
}

void director_reset(struct tournament *tournament)
{
    tournament->idle_since = 0;
    for (int i = 0; i < tournament->table.count; i++)
        tournament->entrants[i]->waited_ms = tournament->entrants[i]->awaited_since = 0;
}

static json_t *forfeit_ms_in_match(const struct entrant *entrant)
{
    const struct match *match = entrant->match;
    int seat = entrant_seat(entrant);

    if (!match->referee || (!match->places[seat].away_since && match->referee->ply >= SEATS))
        return json_null();
    return deadline_ms_left(match, seat);
}

json_t *director_forfeit_ms(const struct entrant *entrant)
{
    const struct tournament *tournament = entrant->tournament;
    int64_t at = entrant->awaited_since ? forfeits_at(entrant) : gives_up_at(tournament);

    if (entrant->match)
        return forfeit_ms_in_match(entrant);
    if (tournament->record.status != MATCH_RUNNING || tournament->record.closing ||
        !entrant_is_missing(entrant) || !entrant_opponents_left(entrant) ||
        (!entrant->awaited_since && !tournament->idle_since))
        return json_null();
    return json_integer(MAX(at - server_now(tournament->server), 0));
}
