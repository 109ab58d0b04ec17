#include "server/match_change.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/deadline.h"
#include "server/growth.h"
#include "server/log.h"
#include "server/news.h"
#include "server/presence.h"
#include "server/stream.h"

#include <stdlib.h>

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

struct match_change *match_change_stage(struct match *match, struct connection *asker,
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

static void apply_nothing(struct match_change *change)
{
    (void)change;
}

void match_change_hold(struct match *match)
{
    match_change_stage(match, NULL, apply_nothing)->record_changed = false;
}

static void apply_draw_offer(struct match_change *change)
{
    stream_tell(change->match, message_about_seat(change->text, change->place),
                change->change.asker);
}

void match_change_draw_offer(struct match *match, struct connection *asker, int offered_by,
                             const char *news)
{
    struct match_change *change = match_change_stage(match, asker, apply_draw_offer);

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

    struct match_change *change = match_change_stage(match, asker, apply_move);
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
    set_ending(&match_change_stage(match, asker, apply_ending)->record, result,
               end_reasons[reason].name, match->referee->ply);
}

void match_change_rule(struct match *match, enum result result, bool counts, const char *forfeit)
{
    struct match_record *record = &match_change_stage(match, NULL, apply_ending)->record;

    set_ending(record, result, end_reasons[forfeit ? END_FORFEIT : END_RULED].name,
               match->referee->ply);
    text_clean(record->cause, sizeof record->cause, forfeit ? forfeit : "");
    record->annulled = !counts;
}
