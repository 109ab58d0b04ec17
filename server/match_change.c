#include "server/match_change.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/change.h"
#include "server/deadline.h"
#include "server/log.h"
#include "server/presence.h"
#include "server/stream.h"

#include <stdlib.h>

enum { CODE_LENGTH = 6 };

struct match_change {
    struct change change;
    struct match *match;
    void (*apply)(struct match_change *change);
    bool is_new, record_changed;
    struct match_record record;
    int place;               /* that was taken or given up */
    struct referee *referee; /* after a move */
    struct ply ply;
};

static bool write_change(const struct change *base, struct store *store)
{
    const struct match_change *change = (const struct match_change *)base;

    return (!change->referee ||
            store_add_ply(store, change->record.id, change->referee->ply, &change->ply)) &&
           (!change->record_changed || store_save_match(store, &change->record));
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

static void finish_change(struct change *base, struct server *server, bool stored)
{
    struct match_change *change = (struct match_change *)base;
    struct match *match = change->match;

    match->busy = match->bot_is_staged = false;
    if (stored && change->record_changed) {
        match_set_record(match, &change->record);
        if (!match->record.private)
            server_note_lobby_change(server);
    }
    if (stored)
        change->apply(change);
    if (stored && match->record.status == MATCH_FINISHED)
        retire(match);
    else if (stored ? match->record.status == MATCH_CANCELLED : change->is_new)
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
    match->busy = true;
    change_stage(match->server, &change->change);
    return change;
}

static void start_if_full(struct match_record *record)
{
    if (record_is_full(record)) {
        record->status = MATCH_RUNNING;
        record->started = clock_timestamp();
    }
}

static void tell_start(struct match *match)
{
    const struct match_record *record = &match->record;

    if (record->status != MATCH_RUNNING)
        return;
    /* Its setup was rolled by these rules, or checked by them when it was restored. */
    match->referee = allocated(record_referee(record, NULL));
    match->turn_began = clock_ms();
    server_log("%s: %s began, %s against %s", record->code, record->game->name,
               record->seats[0].player.name, record->seats[1].player.name);
    stream_tell(match, record_start(record), NULL);
    stream_tell_state(match, &(struct ply){0}, NULL);
    presence_begin(match);
}

static void tell_rematch_offer(const struct match_record *record, struct connection *creator)
{
    struct connection *other;
    struct match_record old;

    if (store_load_match(creator->server->store, record->rematch_of, &old) != LOOKUP_FOUND)
        return;
    TAILQ_FOREACH (other, &creator->server->connections, in_server)
        if (other->chat_match_id == old.id && other->chat_seat == record->creator &&
            other != creator)
            connection_send(other, json_pack("{ss ss si}", "type", "rematch_offered", "match",
                                             old.code, "seat", 1 - record->creator));
    record_clear(&old);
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
    if (creator && record->rematch_of && record->status == MATCH_OPEN)
        tell_rematch_offer(record, creator);
}

static bool choose_code(struct server *server, char code[MATCH_CODE_SIZE])
{
    enum lookup used;
    int64_t id;

    do {
        secret_code(code, CODE_LENGTH);
        used = store_find_code(server->store, code, &id);
    } while (used == LOOKUP_FOUND || match_find(server, code));
    return used == LOOKUP_MISSING;
}

enum creation match_change_create(struct server *server, struct connection *asker,
                                  struct match_record *record, const json_t *settings,
                                  struct why *why)
{
    struct rng dice = secret_rng();
    json_auto_t *setup = record->game->roll_setup(settings, &dice, why);

    if (!setup)
        return CREATION_NO_SETUP;
    if (!choose_code(server, record->code))
        return CREATION_STORE_FAILED;
    record->id = ++server->last_match_id;
    record->rules_version = record->game->rules_version;
    record->creator = asker ? record->creator : NO_PLACE;
    record->created = clock_timestamp();
    record->result = RESULT_NONE;
    record->settings = allocated(json_dumps(settings, JSON_COMPACT));
    record->setup = allocated(json_dumps(setup, JSON_COMPACT));

    struct match_change *change =
        stage(match_new(server, record, asker ? asker->peer : NULL), asker, apply_creation);
    change->is_new = true;
    start_if_full(&change->record);
    return CREATION_STAGED;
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
    match->bot_is_staged = seat_has_own_bot(sitter);
    start_if_full(&change->record);
}

static void apply_vacating(struct match_change *change)
{
    struct match *match = change->match;
    struct connection *asker = change->change.asker;

    if (asker && asker->match) {
        match_detach(asker);
        asker->chat_match_id = 0;
        connection_answer(asker, message_new("left"));
    }
    match->places[change->place] = (struct match_place){0};
    if (match->record.status == MATCH_CANCELLED) {
        stream_tell(
            match, message_match_gone(ERROR_NOT_FOUND, "the match was cancelled: its creator left"),
            NULL);
        server_log("%s: cancelled", match->record.code);
    }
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
    for (int seat = 0; seat < SEATS; seat++) {
        struct connection *sitter = match->places[seat].connection;
        if (sitter && sitter->own_bot) {
            match_detach(sitter);
            connection_close(sitter);
        }
    }
}

static void apply_move(struct match_change *change)
{
    struct match *match = change->match;
    struct referee *before = match->referee;
    int mover = referee_turn(before);

    match->referee = change->referee;
    change->referee = before;
    match->turn_began = clock_ms();
    match->mover_came_back = false;
    if (change->change.asker)
        match->places[mover].bot_failures = 0;
    if (match->draw_offered_by != mover)
        match->draw_offered_by = NO_SEAT;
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
    change->referee = after;
    change->ply = ply;
    change->record_changed = after->result != RESULT_NONE;
    if (change->record_changed)
        set_ending(&change->record, after->result, after->reason, after->ply);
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
