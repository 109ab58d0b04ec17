#include "server/match_change.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/catch_up.h"
#include "server/change.h"
#include "server/deadline.h"
#include "server/growth.h"
#include "server/log.h"
#include "server/news.h"
#include "server/presence.h"
#include "server/rematch.h"
#include "server/stream.h"
#include "server/tournament/tournament.h"

#include <stdlib.h>
#include <string.h>

enum { CODE_LENGTH = 6 };

struct match_change {
    struct change change;
    struct match *match;
    void (*apply)(struct match_change *change);
    bool record_changed;
    struct match_record record;
    int place;                /* that was taken or given up, or that asks */
    char text[2 * NAME_SIZE]; /* for the announcement: a message's type, a name or a cause */
    bool declined;
    struct referee *referee; /* after a move */
    struct ply ply;
    int clock_ms;      /* the mover's match clock after it */
    int64_t origin_id; /* of a new fork */
};

static bool write_change(const struct change *base, struct store *store)
{
    const struct match_change *change = (const struct match_change *)base;

    return (!change->referee || store_add_ply(store, change->record.id, change->referee->ply,
                                              &change->ply, change->clock_ms)) &&
           (!change->record_changed || store_save_match(store, &change->record)) &&
           (!change->origin_id || store_add_fork(store, &change->record, change->origin_id));
}

/* The match is freed first, so that the callback finds its players free for another. */
static void retire(struct match *match)
{
    struct server *server = match->server;
    struct match_record record = match->record;

    match->record.settings = match->record.setup = NULL;
    match_free(match);
    if (server->on_match_end)
        server->on_match_end(server, &record);
    record_clear(&record);
}

static void apply_change(struct match_change *change)
{
    struct match *match = change->match;
    enum match_status before = match->record.status;

    if (change->record_changed)
        match_set_record(match, &change->record);
    change->apply(change);
    if (match->record.is_challenge && before == MATCH_OPEN && match->record.status != before)
        challenge_end(match);
    if (match->record.status != before)
        news_tell_status(match->server, &match->record);
    if (!match->record.private && (match->record.status != before || before == MATCH_OPEN))
        news_note(match->server, NEWS_LOBBY);
}

static void finish_change(struct change *base, struct server *server, bool stored)
{
    struct match_change *change = (struct match_change *)base;
    struct match *match = change->match;
    bool was_new = match->is_new;

    (void)server;
    match->busy = match->is_new = match->bot_is_staged = false;
    if (stored)
        apply_change(change);
    if (stored && match->record.status == MATCH_FINISHED)
        retire(match);
    else if (stored ? match->record.status == MATCH_CANCELLED : was_new)
        match_free(match);
    else if (stored)
        deadline_schedule(match);
    else
        deadline_reset(match);
    free(change->referee);
    ply_clear(&change->ply);
}

/* Stages a change with a copy of the match's record, which the caller then edits. */
static struct match_change *stage(struct match *match, struct connection *asker,
                                  void (*apply)(struct match_change *))
{
    struct match_change *change = xmalloc(sizeof *change);

    *change = (struct match_change){.change = {write_change, finish_change, asker},
                                    .match = match,
                                    .apply = apply,
                                    .record_changed = true,
                                    .record = match->record};
    change->record.unseen_by &= ~match->seen_by;
    match->busy = true;
    change_stage(match->server, &change->change);
    return change;
}

static void start_if_full(struct match_record *record)
{
    if (record_is_full(record)) {
        record->status = MATCH_RUNNING;
        record->started = clock_timestamp();
        record->unseen_by = (1 << SEATS) - 1;
        if (record->rated == RATED_UNKNOWN)
            record->rated = rating_at_stake(record);
    }
}

/* A fork's viewers are sent its copied moves as a catch-up. */
static void begin_fork(struct match *match)
{
    match->referee = match->fork_position;
    match->fork_position = NULL;
    for (struct connection *next = TAILQ_FIRST(&match->viewers); next;) {
        struct connection *viewer = next;
        next = TAILQ_NEXT(viewer, in_match);
        catch_up_begin(viewer, &match->record, place_viewer(viewer->place));
        scheduler_wake(viewer);
    }
}

static void begin_afresh(struct match *match)
{
    /* Its setup was rolled by these rules, or checked by them when it was restored. */
    match->referee = allocated(record_referee(&match->record, NULL));
    stream_tell(match, record_start(&match->record), NULL);
    stream_tell_state(match, &(struct ply){0}, NULL);
}

static void tell_start(struct match *match)
{
    const struct match_record *record = &match->record;

    if (record->status != MATCH_RUNNING)
        return;
    match->turn_began = server_now(match->server);
    server_log("%s: %s began, %s against %s", record->code, record->game->name,
               record->seats[0].player.name, record->seats[1].player.name);
    if (record->is_fork)
        begin_fork(match);
    else
        begin_afresh(match);
    if (record->rematch_of)
        rematch_tell_start(match);
    presence_begin(match);
}

static void apply_creation(struct match_change *change)
{
    const struct match_record *record = &change->record;
    struct connection *creator = change->change.asker;

    if (creator) {
        server_log("%s: %s opened by %s (%s)", record->code, record->game->name,
                   creator->player.name, creator->host);
        presence_enter(change->match, creator, record->creator);
    } else {
        presence_all_away(change->match);
    }
    tell_start(change->match);
    if (record_is_open_rematch(record))
        rematch_tell_offer(change->match, true);
}

static bool is_staged_tournament(const struct server *server, const char *code)
{
    const struct tournament *tournament;

    TAILQ_FOREACH (tournament, &server->tournaments, in_server)
        if (tournament->is_new && text_equal(tournament->record.code, code))
            return true;
    return false;
}

bool match_choose_code(struct server *server, char code[MATCH_CODE_SIZE])
{
    enum lookup used;
    int64_t id;

    do {
        secret_code(code, CODE_LENGTH);
        used = store_find_code(server->store, code, &id);
        if (used == LOOKUP_MISSING)
            used = store_find_tournament_code(server->store, code, true);
    } while (used == LOOKUP_FOUND || match_find(server, code) ||
             is_staged_tournament(server, code));
    return used == LOOKUP_MISSING;
}

/* `record` has its code and its setup. */
static struct match_change *stage_creation(struct server *server, struct connection *asker,
                                           struct match_record *record, const json_t *settings)
{
    record->id = ++server->last_match_id;
    record->rules_version = record->game->rules_version;
    record->creator = asker ? record->creator : NO_PLACE;
    record->created = clock_timestamp();
    record->result = RESULT_NONE;
    record->draw_offered_by = NO_SEAT;
    record->settings = allocated(json_dumps(settings, JSON_COMPACT));
    growth_charge(server, asker ? asker->peer : NULL,
                  GROWTH_MATCH + strlen(record->settings) + strlen(record->setup) +
                      (size_t)record->fork_ply * GROWTH_PLY);

    struct match_change *change =
        stage(match_new(server, record, asker ? asker->peer : NULL), asker, apply_creation);
    change->match->is_new = true;
    start_if_full(&change->record);
    return change;
}

enum creation match_change_create(struct server *server, struct connection *asker,
                                  struct match_record *record, const json_t *settings,
                                  struct why *why)
{
    return match_change_create_seeded(server, asker, record, settings, NULL, why);
}

enum creation match_change_create_seeded(struct server *server, struct connection *asker,
                                         struct match_record *record, const json_t *settings,
                                         const char *seed, struct why *why)
{
    struct rng dice = seed ? secret_rng_of(seed) : secret_rng();
    json_auto_t *setup = record->game->roll_setup(settings, &dice, why);

    if (!setup)
        return CREATION_NO_SETUP;
    if (!match_choose_code(server, record->code))
        return CREATION_STORE_FAILED;
    record->setup = allocated(json_dumps(setup, JSON_COMPACT));
    if (seed)
        record->rated = RATED_NO;
    stage_creation(server, asker, record, settings);
    return CREATION_STAGED;
}

bool match_change_fork(struct connection *asker, struct match_record *record,
                       const struct fork_origin *origin)
{
    json_auto_t *settings = record_settings(origin->record);

    if (!match_choose_code(asker->server, record->code))
        return false;
    if (record->game->pin_chance)
        record->game->pin_chance(settings, record_any_bot(origin->record));
    record->setup = xstrdup(origin->record->setup);
    record->is_fork = true;
    record->fork_ply = origin->position->ply;
    /* The ending comes first, so that the asker is free when the fork seats it. */
    if (origin->live)
        match_change_end(origin->live, NULL, (enum result)(1 - origin->resigner), END_RESIGNED);

    struct match_change *change = stage_creation(asker->server, asker, record, settings);
    change->origin_id = origin->record->id;
    change->match->fork_position = referee_copy(origin->position);
    return true;
}

static void apply_seating(struct match_change *change)
{
    struct connection *asker = change->change.asker;

    if (seat_has_own_bot(&change->record.seats[change->place]))
        connection_answer(asker, message_about_seat("bot_added", change->place));
    else
        presence_enter(change->match, asker, change->place);
    tell_start(change->match);
}

void match_change_seat(struct match *match, struct connection *asker, int seat,
                       const struct seat_record *sitter)
{
    struct match_change *change = stage(match, asker, apply_seating);

    change->place = seat;
    change->record.seats[seat] = *sitter;
    growth_charge(match->server, asker ? asker->peer : NULL, GROWTH_SEAT);
    match->bot_is_staged = seat_has_own_bot(sitter);
    if (!match->record.rematch_of || presence_is_here(match, 1 - seat))
        start_if_full(&change->record);
}

static void tell_cancellation(struct match *match, json_t *error)
{
    stream_tell(match, error, NULL);
    server_log("%s: cancelled", match->record.code);
}

static void apply_vacating(struct match_change *change)
{
    struct match *match = change->match;
    struct connection *asker = change->change.asker;

    if (asker && asker->match) {
        match_detach(asker);
        if (!match->record.rematch_of) /* or else it is still with the old match */
            asker->chat_match_id = 0;
        connection_answer(asker, message_new("left"));
    }
    match->places[change->place] = (struct match_place){0};
    if (match->record.status != MATCH_CANCELLED)
        return;
    if (match->record.rematch_of)
        rematch_tell_offer(match, false);
    tell_cancellation(
        match, message_match_gone(ERROR_NOT_FOUND, "the match was cancelled: its creator left"));
}

void match_change_vacate(struct match *match, struct connection *asker, int place)
{
    struct match_change *change = stage(match, asker, apply_vacating);

    change->place = place;
    if (place_is_seat(place))
        change->record.seats[place] = (struct seat_record){0};
    if (place == match->record.creator)
        change->record.status = MATCH_CANCELLED;
}

static void apply_declining(struct match_change *change)
{
    char *text = xformat("%s declined the rematch", change->text);

    rematch_tell_refusal(change->match, change->change.asker);
    tell_cancellation(change->match, message_match_gone(ERROR_NOT_FOUND, text));
    free(text);
}

void match_change_decline(struct match *match, struct connection *asker, const char *name)
{
    struct match_change *change = stage(match, asker, apply_declining);

    change->record.status = MATCH_CANCELLED;
    text_clean(change->text, sizeof change->text, name);
}

static void apply_cancelling(struct match_change *change)
{
    struct match *match = change->match;
    json_t *error = message_match_gone(ERROR_NOT_FOUND, change->text);

    if (change->declined)
        json_object_set_new(error, "declined", json_true());
    if (match->record.rematch_of)
        rematch_tell_offer(match, false);
    tell_cancellation(match, error);
}

void match_change_cancel(struct match *match, const char *cause, bool declined)
{
    struct match_change *change = stage(match, NULL, apply_cancelling);

    change->record.status = MATCH_CANCELLED;
    change->declined = declined;
    text_clean(change->text, sizeof change->text, cause);
}

static void apply_nothing(struct match_change *change)
{
    (void)change;
}

void match_change_hold(struct match *match)
{
    stage(match, NULL, apply_nothing)->record_changed = false;
}

static void apply_draw_offer(struct match_change *change)
{
    stream_tell(change->match, message_about_seat(change->text, change->place),
                change->change.asker);
}

void match_change_draw_offer(struct match *match, struct connection *asker, int offered_by,
                             const char *news)
{
    struct match_change *change = stage(match, asker, apply_draw_offer);

    change->place = asker->place;
    change->record.draw_offered_by = offered_by;
    text_clean(change->text, sizeof change->text, news);
}

static void set_ending(struct match_record *record, enum result result, const char *reason,
                       int plies)
{
    record->status = MATCH_FINISHED;
    record->result = result;
    record->plies = plies;
    text_clean(record->reason, sizeof record->reason, reason);
}

static void tell_ending(struct match *match, struct connection *asker)
{
    const struct match_record *record = &match->record;

    server_log("%s: %s won after %d moves (%s)", record->code,
               record->result == RESULT_DRAW ? "nobody" : record->seats[record->result].player.name,
               record->plies, record->reason);
    stream_tell(match, record_over(record), asker);
    for (int seat = 0; seat < SEATS; seat++)
        presence_stop_bot(match, seat);
}

static void apply_move(struct match_change *change)
{
    struct match *match = change->match;
    struct referee *before = match->referee;
    int mover = referee_turn(before);

    match->referee = change->referee;
    change->referee = before;
    match->clock.left_ms[mover] = change->clock_ms;
    match->turn_began = server_now(match->server);
    match->mover_returns = 0;
    match->warned_of = 0;
    if (change->change.asker)
        match->places[mover].bot_failures = 0;
    stream_tell_state(match, &change->ply, change->change.asker);
    if (match->record.status == MATCH_FINISHED)
        tell_ending(match, NULL);
}

bool match_change_move(struct match *match, struct connection *asker, const char *action,
                       struct why *why)
{
    struct rng dice = match->record.game->roll_chance ? secret_rng() : (struct rng){0};
    struct referee *after = referee_copy(match->referee);
    struct ply ply;

    if (!referee_play(after, action, &dice, &ply, why)) {
        free(after);
        return false;
    }

    struct match_change *change = stage(match, asker, apply_move);
    /* A lost move, and one by the server's own bot, are charged to the match's creator. */
    growth_charge(match->server, asker && !asker->own_bot ? asker->peer : match->peer, GROWTH_PLY);
    change->referee = after;
    change->ply = ply;
    change->clock_ms =
        match_clock_after_move(&match->clock, match_turn(match), match_time_used(match));
    if (match->record.draw_offered_by != match_turn(match))
        change->record.draw_offered_by = NO_SEAT;
    if (after->result != RESULT_NONE)
        set_ending(&change->record, after->result, after->reason, after->ply);
    change->record_changed = after->result != RESULT_NONE ||
                             change->record.draw_offered_by != match->record.draw_offered_by ||
                             change->record.unseen_by != match->record.unseen_by;
    return true;
}

static void apply_ending(struct match_change *change)
{
    tell_ending(change->match, change->change.asker);
}

void match_change_end(struct match *match, struct connection *asker, enum result result,
                      enum end_reason reason)
{
    set_ending(&stage(match, asker, apply_ending)->record, result, end_reasons[reason].name,
               match->referee->ply);
}

void match_change_rule(struct match *match, enum result result, bool counts, const char *forfeit)
{
    struct match_record *record = &stage(match, NULL, apply_ending)->record;

    set_ending(record, result, end_reasons[forfeit ? END_FORFEIT : END_RULED].name,
               match->referee->ply);
    text_clean(record->cause, sizeof record->cause, forfeit ? forfeit : "");
    record->annulled = !counts;
}
