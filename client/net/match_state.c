#include "client/net/match_state.h"

#include "common/text.h"

#include <limits.h>

void match_state_clear(struct match_state *state)
{
    transcript_clear(&state->stream);
    json_decref(state->chat);
    json_decref(state->chat_match);
    *state = MATCH_STATE_NONE;
}

int time_until(int64_t moment, int64_t now)
{
    return !moment ? NO_LIMIT : moment < now ? 0 : (int)(moment - now);
}

static int64_t time_of(const json_t *message, const char *key, int64_t now)
{
    int ms = json_int(message, key, -1);

    return ms < 0 ? 0 : now + ms;
}

static int told_clock_ms(const struct match_state *state, int seat)
{
    const json_t *ms =
        json_array_get(json_object_get(state->stream.newest, "clocks"), (size_t)seat);

    return state->turn != NO_SEAT && json_is_integer(ms) && json_integer_value(ms) >= 0 &&
                   json_integer_value(ms) <= INT_MAX
               ? (int)json_integer_value(ms)
               : NO_LIMIT;
}

int match_state_clock_ms(const struct match_state *state, int seat, int64_t now)
{
    return seat == state->turn ? time_until(state->clock_ends, now) : told_clock_ms(state, seat);
}

static void forget_offers_and_absences(struct match_state *state)
{
    state->absences[0] = state->absences[1] = (struct absence){0};
    state->draw_offer = NO_SEAT;
    state->stall_ends = 0;
}

/* Sets all that follows from the stream's newest state. */
static void follow_stream(struct match_state *state, int64_t now)
{
    const struct transcript *stream = &state->stream;
    const json_t *newest = stream->over ? NULL : stream->newest;
    const json_t *legal = json_object_get(newest, "legal");

    state->ply = stream->state_count - 1;
    state->phase = stream->over ? PHASE_OVER : newest ? PHASE_PLAYING : PHASE_WAITING;
    state->turn = message_seat_of(newest, "turn");
    state->legal = state->seat != NO_SEAT && json_array_size(legal) > 0 ? legal : NULL;
    state->move_ends = time_of(newest, "ms_left", now);
    state->clock_ends =
        told_clock_ms(state, state->turn) < 0 ? 0 : now + told_clock_ms(state, state->turn);
    state->stall_ends = 0;
    if (state->phase != PHASE_PLAYING)
        forget_offers_and_absences(state);
}

/* Drops the states that the server has not sent again. */
static unsigned rewind_to_confirmed(struct match_state *state, int64_t now)
{
    if (state->confirmed >= state->stream.state_count)
        return 0;
    transcript_truncate(&state->stream, state->confirmed);
    follow_stream(state, now);
    return CHANGE_REWOUND;
}

static unsigned apply_entry(struct match_state *state, const json_t *message, struct why *why)
{
    int seat = NO_SEAT;

    if (message_is(message, "seated") &&
        !field_int(message, "seat", FIELD_REQUIRED, 0, SEATS - 1, &seat, why))
        return CHANGE_BROKEN;
    /* A watcher who enters a finished match again gets the log, which is another stream. */
    bool is_return = json_is(message, "match", state->code) && seat == state->seat &&
                     (state->phase != PHASE_OVER || seat != NO_SEAT);
    if (!is_return) {
        json_t *chat = json_incref(state->chat); /* a rematch waits in the old match's chat */
        json_t *chat_match = json_incref(state->chat_match);
        match_state_clear(state);
        state->chat = chat;
        state->chat_match = chat_match;
        state->phase = PHASE_WAITING;
        state->game = game_find(json_text(message, "game"), NULL);
        state->seat = seat;
        state->standard_rules = json_flag(message, "standard_rules");
        text_clean(state->code, sizeof state->code, json_text(message, "match"));
    }
    state->legal = NULL;
    state->rematch_offer = NO_SEAT;
    state->confirmed = 0;
    return CHANGE_ENTERED;
}

/* Offers and absences that still hold are told again after the catch-up. */
static unsigned apply_start(struct match_state *state, json_t *start, struct why *why)
{
    if (!state->stream.newest && !transcript_add(&state->stream, start, why))
        return CHANGE_BROKEN;
    state->game = state->stream.game;
    state->confirmed = 0;
    forget_offers_and_absences(state);
    return 0;
}

/* Views are not compared, since a watcher of a match that has ended meanwhile is shown more. */
static bool is_same_move(const struct transcript *stream, int ply, const json_t *again)
{
    json_auto_t *known = transcript_state(stream, ply);

    return json_equal(json_object_get(known, "events"), json_object_get(again, "events")) &&
           (!*json_text(known, "action") || json_is(again, "action", json_text(known, "action")));
}

/* Only the server's newest state has `legal` or a clock. */
static unsigned confirm_state(struct match_state *state, json_t *message, int64_t now)
{
    bool is_newest = json_object_get(message, "legal") || json_object_get(message, "ms_left");

    if (++state->confirmed < state->stream.state_count && !is_newest)
        return 0;
    unsigned changes = rewind_to_confirmed(state, now);
    json_replace(&state->stream.newest, json_incref(message));
    follow_stream(state, now);
    return changes;
}

static unsigned apply_state(struct match_state *state, json_t *message, int64_t now,
                            struct why *why)
{
    int ply = json_int(message, "ply", -1);
    bool is_repeat = ply == state->confirmed && ply <= state->ply;

    if (is_repeat && is_same_move(&state->stream, ply, message))
        return confirm_state(state, message, now);
    unsigned changes = is_repeat ? rewind_to_confirmed(state, now) : 0;
    if (!transcript_add(&state->stream, message, why))
        return changes | CHANGE_BROKEN;
    if (state->turn != state->draw_offer)
        state->draw_offer = NO_SEAT;
    state->confirmed = ply + 1;
    follow_stream(state, now);
    return changes | (ply == 0 ? CHANGE_STARTED : CHANGE_MOVED);
}

static unsigned apply_over(struct match_state *state, json_t *over, int64_t now, struct why *why)
{
    unsigned changes = rewind_to_confirmed(state, now);

    if (!transcript_add(&state->stream, over, why))
        return changes | CHANGE_BROKEN;
    follow_stream(state, now);
    return changes | CHANGE_ENDED;
}

static unsigned apply_presence(struct absence *absence, const json_t *presence, int64_t now)
{
    bool was_away = absence->away;

    *absence = (struct absence){!json_flag(presence, "present"), time_of(presence, "grace_ms", now),
                                time_of(presence, "claim_ms", now)};
    return absence->away != was_away ? CHANGE_PRESENCE : 0;
}

static unsigned apply_seat_news(struct match_state *state, const json_t *message, int seat,
                                int64_t now)
{
    if (message_is(message, "stall_warning")) {
        state->stall_ends = time_of(message, "ms_left", now);
        return state->stall_ends ? CHANGE_STALL_WARNING : 0;
    }
    if (message_is(message, "draw_offered")) {
        state->draw_offer = seat;
        return CHANGE_DRAW_OFFERED;
    }
    if (message_is(message, "draw_declined") || message_is(message, "draw_withdrawn")) {
        state->draw_offer = NO_SEAT;
        return message_is(message, "draw_declined") ? CHANGE_DRAW_DECLINED : CHANGE_DRAW_WITHDRAWN;
    }
    return message_is(message, "presence") ? apply_presence(&state->absences[seat], message, now)
                                           : 0;
}

static unsigned apply_rematch_news(struct match_state *state, const json_t *message, int seat)
{
    unsigned change = message_is(message, "rematch_offered")     ? CHANGE_REMATCH_OFFERED
                      : message_is(message, "rematch_withdrawn") ? CHANGE_REMATCH_WITHDRAWN
                      : message_is(message, "rematch_declined")  ? CHANGE_REMATCH_DECLINED
                      : message_is(message, "rematch_started")   ? CHANGE_REMATCH_STARTED
                                                                 : 0;

    if (!change || (seat == NO_SEAT && change != CHANGE_REMATCH_STARTED))
        return 0;
    state->rematch_offer = change == CHANGE_REMATCH_OFFERED ? seat : NO_SEAT;
    text_clean(state->rematch, sizeof state->rematch, json_text(message, "next"));
    return change;
}

/* The text is compared too, since a server that was restored from a backup uses numbers again. */
static void add_chat_line(struct match_state *state, json_t *line)
{
    int number = json_int(line, "number", 0);
    const json_t *known;
    size_t i;

    json_array_foreach (state->chat, i, known)
        if (number && number == json_int(known, "number", 0) &&
            json_is(known, "text", json_text(line, "text")))
            return;
    if (json_array_size(state->chat) == CHAT_KEPT)
        json_array_remove(state->chat, 0);
    json_array_append(state->chat, line);
    state->new_chat += state->new_chat < CHAT_KEPT;
}

static unsigned apply_chat(struct match_state *state, json_t *message)
{
    json_t *match = json_object_get(message, "match"), *line;
    size_t i;

    /* Each match numbers its lines from 1. */
    if (!state->chat || (match && !json_equal(match, state->chat_match)))
        json_replace(&state->chat, json_array());
    json_replace(&state->chat_match, json_incref(match));
    state->new_chat = 0;
    if (message_is(message, "chat"))
        add_chat_line(state, message);
    json_array_foreach (json_object_get(message, "lines"), i, line)
        add_chat_line(state, line);
    return state->new_chat ? CHANGE_CHAT : 0;
}

unsigned match_state_apply(struct match_state *state, json_t *message, int64_t now, struct why *why)
{
    bool is_live = state->phase == PHASE_WAITING || state->phase == PHASE_PLAYING;
    int seat = message_seat_of(message, "seat");

    if (message_is(message, "seated") || message_is(message, "watching"))
        return apply_entry(state, message, why);
    if (is_live && message_is(message, "start"))
        return apply_start(state, message, why);
    if (is_live && message_is(message, "state"))
        return apply_state(state, message, now, why);
    if (is_live && message_is(message, "over"))
        return apply_over(state, message, now, why);
    if (is_live && message_is(message, "pong"))
        return rewind_to_confirmed(state, now);
    if (is_live && (message_is(message, "left") || json_flag(message, "match_gone"))) {
        match_state_clear(state);
        return CHANGE_GONE;
    }
    if (message_is(message, "chat") || message_is(message, "chat_history"))
        return apply_chat(state, message);
    if (state->phase == PHASE_OVER)
        return apply_rematch_news(state, message, seat);
    return state->phase == PHASE_PLAYING && seat != NO_SEAT
               ? apply_seat_news(state, message, seat, now)
               : 0;
}
