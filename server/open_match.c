#include "server/open_match.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/catch_up.h"
#include "server/code.h"
#include "server/growth.h"
#include "server/log.h"
#include "server/match_change.h"
#include "server/presence.h"
#include "server/rematch.h"
#include "server/stream.h"

#include <stdlib.h>
#include <string.h>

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
                   creator->player.name, creator->address);
        presence_enter(change->match, creator, record->creator);
    } else {
        presence_all_away(change->match);
    }
    tell_start(change->match);
    if (record_is_open_rematch(record))
        rematch_tell_offer(change->match, true);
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

    struct match_change *change = match_change_stage(
        match_new(server, record, asker ? asker->peer : NULL), asker, apply_creation);
    change->match->is_new = true;
    start_if_full(&change->record);
    return change;
}

enum creation open_match_create(struct server *server, struct connection *asker,
                                struct match_record *record, const json_t *settings,
                                const char *seed, struct why *why)
{
    struct rng dice = seed ? secret_rng_of(seed) : secret_rng();
    json_auto_t *setup = record->game->roll_setup(settings, &dice, why);

    if (!setup)
        return CREATION_NO_SETUP;
    if (!code_choose(server, record->code))
        return CREATION_STORE_FAILED;
    record->setup = allocated(json_dumps(setup, JSON_COMPACT));
    if (seed)
        record->rated = RATED_NO;
    stage_creation(server, asker, record, settings);
    return CREATION_STAGED;
}

bool open_match_fork(struct connection *asker, struct match_record *record,
                     const struct fork_origin *origin)
{
    json_auto_t *settings = record_settings(origin->record);

    if (!code_choose(asker->server, record->code))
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

void open_match_seat(struct match *match, struct connection *asker, int seat,
                     const struct seat_record *sitter)
{
    struct match_change *change = match_change_stage(match, asker, apply_seating);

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

void open_match_vacate(struct match *match, struct connection *asker, int place)
{
    struct match_change *change = match_change_stage(match, asker, apply_vacating);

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

void open_match_decline(struct match *match, struct connection *asker, const char *name)
{
    struct match_change *change = match_change_stage(match, asker, apply_declining);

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

void open_match_cancel(struct match *match, const char *cause, bool declined)
{
    struct match_change *change = match_change_stage(match, NULL, apply_cancelling);

    change->record.status = MATCH_CANCELLED;
    change->declined = declined;
    text_clean(change->text, sizeof change->text, cause);
}
