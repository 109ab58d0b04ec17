#include "client/bot/arena/arena_match.h"

#include "client/bot/arena/relay.h"
#include "client/bot/entrant/conduct.h"
#include "client/net/link.h"
#include "client/net/match_state.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/text.h"
#include "proto/log_file.h"
#include "proto/request_host.h"

#include <stdlib.h>
#include <string.h>

enum { TIME_TO_SETTLE_MS = 1000, ERRORS_IN_A_FORFEIT = 64 << 10 };

static const char FORFEIT_ID[] = "forfeit";

enum arena_step { STEP_SEATING, STEP_PLAYING, STEP_FETCHING_LOG, STEP_CLOSING };

struct arena_side {
    struct arena_match *match;
    int seat;
    struct relay *relay;
    struct program *program;
    struct event *deadline;
    struct match_state state; /* as the entrant has been told it */
    bool seated, told_over;
    int64_t asked_at_us; /* 0 unless it has a move to make */
    int64_t thought_us;
    int illegal_moves;
};

struct arena_match {
    struct event_base *base;
    struct arena_match_options options;
    arena_match_done *done;
    void *context;

    enum arena_step step;
    struct link *link;
    struct event *closing;

    struct arena_side sides[SEATS];
    struct match_state state; /* as the arena watches it, and then its log */
    bool has_log;
    struct outcome outcome;
};

static void start_timer(struct event *timer, int64_t ms)
{
    event_base_update_cache_time(event_get_base(timer));
    event_add_ms(timer, ms);
}

static void close_after(struct arena_match *match, int ms)
{
    match->step = STEP_CLOSING;
    start_timer(match->closing, ms);
}

static void fail(struct arena_match *match, const struct why *why)
{
    match->outcome = (struct outcome){RESULT_NONE, NO_SEAT, *why};
    close_after(match, 0);
}

static void declare_forfeit(struct arena_side *side)
{
    struct arena_match *match = side->match;
    char cause[CAUSE_SIZE];
    json_t *request = host_request_write(
        REQUEST_END_MATCH,
        (struct host_request){match->options.host_key, .match = match->state.code,
                              .winner = 1 - side->seat, .counts = true,
                              .forfeit = text_clean(cause, sizeof cause, match->outcome.why.text)});

    json_object_set_new(request, "id", json_string(FORFEIT_ID));
    link_send(match->link, request);
}

/* Only the first fault counts. Before the start there is nothing to end, and no log. A move that
 * is on its way may yet win, so the forfeit waits for the server's answer to it. */
static void forfeit(void *offender, const char *fault)
{
    struct arena_side *side = offender;
    struct arena_match *match = side->match;

    if (match->outcome.forfeited_by != NO_SEAT || match->step > STEP_PLAYING || side->told_over)
        return;
    match->outcome.forfeited_by = side->seat;
    why_set(&match->outcome.why, "%s", fault);
    program_kill(side->program);
    if (match->step == STEP_PLAYING) {
        relay_shut_out(side->relay);
        start_timer(side->deadline, side->thought_us ? TIME_TO_SETTLE_MS : 0);
    } else {
        match->outcome.result = 1 - side->seat;
        close_after(match, 0);
    }
}

static void on_deadline(evutil_socket_t unused, short what, void *context)
{
    struct arena_side *side = context;
    struct why fault = {FAULT_LATE};

    (void)unused, (void)what;
    if (side->seated)
        why_set(&fault, FAULT_SLOW, side->match->options.move_ms);
    if (side->match->outcome.forfeited_by != side->seat)
        forfeit(side, fault.text);
    else if (side->match->step == STEP_PLAYING)
        declare_forfeit(side);
}

/* Its clock stops while the server deals with the move. */
static void on_request(void *context, const json_t *request)
{
    struct arena_side *side = context;

    if (!side->asked_at_us || !message_is(request, "act"))
        return;
    side->thought_us = clock_us() - side->asked_at_us;
    if (side->thought_us > side->match->options.move_ms * INT64_C(1000))
        event_active(side->deadline, EV_TIMEOUT, 0);
    else
        event_del(side->deadline);
}

static void on_state(struct arena_side *side)
{
    struct think_times *times = &side->match->outcome.times[side->seat];

    if (side->thought_us) {
        times->moves++;
        times->total_us += side->thought_us;
        if (side->thought_us > times->longest_us)
            times->longest_us = side->thought_us;
        side->asked_at_us = side->thought_us = 0;
    }
    /* A resume does not restart the time for a move. */
    if (side->state.legal && !side->asked_at_us) {
        side->asked_at_us = clock_us();
        start_timer(side->deadline, side->match->options.move_ms);
    }
}

static void on_error(struct arena_side *side, const json_t *error)
{
    struct why fault;

    side->thought_us = 0;
    if (side->asked_at_us)
        start_timer(side->deadline,
                    side->match->options.move_ms - (clock_us() - side->asked_at_us) / 1000);
    if (!message_is_error(error, ERROR_ILLEGAL_ACTION) &&
        !message_is_error(error, ERROR_NOT_YOUR_TURN))
        return;
    why_set(&fault, FAULT_ILLEGAL, ++side->illegal_moves, message_cause(error));
    if (side->illegal_moves == ILLEGAL_MOVES_MAX)
        forfeit(side, fault.text);
}

static void seat_entrant(struct arena_match *match, int seat);

/* Watching counts too, since the round's other match has the same deal. */
static void on_entered(struct arena_side *side)
{
    if (!text_equal(side->state.code, side->match->state.code)) {
        forfeit(side, "joined another match than the one that --match named");
    } else if (!side->seated && side->state.seat != NO_SEAT && side->match->step == STEP_SEATING) {
        side->seated = true;
        event_del(side->deadline);
        if (side->seat == 0)
            seat_entrant(side->match, 1);
        else
            side->match->step = STEP_PLAYING;
    }
}

static void on_reply(void *context, const json_t *reply)
{
    struct arena_side *side = context;
    unsigned changes = match_state_apply(&side->state, (json_t *)reply, clock_ms(), NULL);

    if (side->match->outcome.forfeited_by == side->seat)
        event_active(side->deadline, EV_TIMEOUT, 0);
    else if (changes & CHANGE_ENTERED)
        on_entered(side);
    else if (changes & (CHANGE_STARTED | CHANGE_MOVED))
        on_state(side);
    else if (changes & CHANGE_ENDED)
        side->told_over = side->seated;
    else if (changes & CHANGE_GONE && side->seated)
        forfeit(side, "left its match");
    else if (message_is(reply, "error"))
        on_error(side, reply);
}

static void close_if_all_ended(struct arena_match *match)
{
    for (struct arena_side *side = match->sides; side < match->sides + SEATS; side++)
        if (side->program && !program_has_ended(side->program))
            return;
    if (match->step == STEP_CLOSING)
        close_after(match, 0);
}

static void on_ended(void *context, const char *how)
{
    struct arena_side *side = context;

    forfeit(side, how);
    close_if_all_ended(side->match);
}

/* Joiners fill seat 0 first, so the second starts once the first has sat down. */
static void seat_entrant(struct arena_match *match, int seat)
{
    struct arena_side *side = &match->sides[seat];
    struct why why;

    side->relay = relay_new(match->base, match->options.server.port,
                            (struct relay_handlers){on_request, on_reply, forfeit, side}, &why);
    if (side->relay)
        side->program = program_start(
            match->base,
            &(struct program_options){&match->options.entrants[seat], relay_address(side->relay),
                                      match->state.code, PROGRAM_KEEPS_ERRORS, on_ended, side},
            &why);
    if (side->program)
        start_timer(side->deadline, START_UP_MS + match->options.move_ms);
    else
        fail(match, &why);
}

/* A fault counts only if the log shows that it ended the match. */
static void take_result(struct arena_match *match)
{
    const json_t *over = match->state.stream.over;
    int winner = message_seat_of(over, "winner");
    enum end_reason reason = end_reason_find(json_text(over, "reason"));

    match->has_log = true;
    match->outcome.moves = json_int(match->state.stream.newest, "ply", 0);
    match->outcome.result = winner == NO_SEAT ? RESULT_DRAW : (enum result)winner;
    if (winner != 1 - match->outcome.forfeited_by ||
        (reason != END_FORFEIT && reason != END_ABANDONED))
        match->outcome.forfeited_by = NO_SEAT;
    close_after(match, TIME_TO_EXIT_MS);
    close_if_all_ended(match);
}

/* With the game's own clock, a move can be lost, and then the entrant has none to make. */
static void note_turn(struct arena_match *match, const json_t *state)
{
    const json_t *first_event = json_array_get(json_object_get(state, "events"), 0);

    if (json_is(first_event, "event", "timeout")) {
        struct arena_side *side = &match->sides[json_int(first_event, "seat", 0) == 1];
        side->asked_at_us = 0;
        if (match->outcome.forfeited_by != side->seat)
            event_del(side->deadline);
    }
}

static void on_message(void *context, json_t *message)
{
    struct arena_match *match = context;
    const struct create_request create = {match->options.game,
                                          match->options.settings,
                                          NO_SEAT,
                                          .private = true,
                                          .only_watches = true,
                                          .seed = match->options.deal.text,
                                          .host_key = match->options.host_key};
    struct why why;

    /* A forfeit is refused if the match has ended meanwhile. */
    if (match->step == STEP_CLOSING ||
        (match->step == STEP_FETCHING_LOG && json_is(message, "id", FORFEIT_ID)))
        return;
    unsigned changes = match_state_apply(&match->state, message, clock_ms(), &why);
    if (message_is(message, "error"))
        why_set(&why, "the arena's server refused: %s", message_cause(message));
    if (message_is(message, "error") || changes & CHANGE_BROKEN) {
        fail(match, &why);
    } else if (match->step == STEP_FETCHING_LOG) {
        if (changes & CHANGE_ENDED)
            take_result(match);
    } else if (message_is(message, "welcome")) {
        link_send(match->link, create_request_write(create));
    } else if (changes & CHANGE_ENTERED) {
        seat_entrant(match, 0);
    } else if (changes & CHANGE_MOVED) {
        note_turn(match, message);
    } else if (changes & CHANGE_ENDED) {
        match->step = STEP_FETCHING_LOG;
        link_send(match->link,
                  enter_request_write(REQUEST_WATCH, (struct enter_request){match->state.code}));
    }
}

static void on_status(void *match, enum link_status status, const struct why *cause)
{
    struct why why;

    if (status == LINK_UP)
        return;
    why_set(&why, "lost the arena's server: %s", cause->text);
    fail(match, &why);
}

static struct file_text errors_text(struct program *program, const char *heading, size_t most)
{
    const struct program_errors errors = program_errors(program);
    size_t length = errors.length < most ? errors.length : most;
    struct file_text text = {0};
    FILE *out = xopen_memstream(&text.bytes, &text.length);

    fputs(heading, out);
    if (errors.is_cut || length < errors.length)
        fputs("[what came before is left out]\n", out);
    fwrite(errors.bytes + errors.length - length, 1, length, out);
    fclose(out);
    return text;
}

struct match_files arena_match_files(struct arena_match *match)
{
    struct match_files files = {0};
    int offender = match->outcome.forfeited_by;

    text_clean(files.code, sizeof files.code, match->state.code);
    if (match->has_log)
        files.texts[FILE_LOG].bytes = log_text(&match->state.stream, &files.texts[FILE_LOG].length);
    for (int seat = 0; seat < SEATS; seat++)
        if (match->sides[seat].program && program_errors(match->sides[seat].program).length > 0)
            files.texts[FILE_ERRORS + seat] =
                errors_text(match->sides[seat].program, "", PROGRAM_ERRORS_KEPT);
    if (offender != NO_SEAT) {
        char *heading = xformat("%s forfeits: it %s\n\nIts standard error:\n",
                                match->options.entrants[offender].name, match->outcome.why.text);
        files.texts[FILE_FORFEIT] =
            errors_text(match->sides[offender].program, heading, ERRORS_IN_A_FORFEIT);
        free(heading);
    }
    return files;
}

static void on_closing(evutil_socket_t unused, short what, void *context)
{
    struct arena_match *match = context;
    const struct outcome outcome = match->outcome;

    (void)unused, (void)what;
    match->done(match->context, &outcome);
}

struct arena_match *arena_match_open(struct event_base *base,
                                     const struct arena_match_options *options,
                                     arena_match_done *done, void *context)
{
    const struct link_options link = {options->server, .name = "arena", .owner = OWNER_US_UNPINNED};
    struct arena_match *match = xmalloc(sizeof *match);
    struct why why;

    *match = (struct arena_match){base, *options, done, context, .outcome = {RESULT_NONE, NO_SEAT}};
    match->state = MATCH_STATE_NONE;
    match->closing = allocated(evtimer_new(base, on_closing, match));
    for (int seat = 0; seat < SEATS; seat++) {
        struct arena_side *side = &match->sides[seat];
        *side = (struct arena_side){match, seat, .state = MATCH_STATE_NONE,
                                    .deadline = allocated(evtimer_new(base, on_deadline, side))};
    }
    match->link =
        link_open(base, &link, (struct link_handlers){on_message, on_status, match}, &why);
    if (!match->link)
        fail(match, &why);
    return match;
}

void arena_match_free(struct arena_match *match)
{
    if (!match)
        return;
    for (struct arena_side *side = match->sides; side < match->sides + SEATS; side++) {
        program_free(side->program);
        relay_free(side->relay);
        event_free(side->deadline);
        match_state_clear(&side->state);
    }
    link_close(match->link);
    event_free(match->closing);
    match_state_clear(&match->state);
    free(match);
}
