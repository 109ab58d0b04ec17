#include "client/bot/arena/arena_match.h"

#include "client/bot/arena/relay.h"
#include "client/net/link.h"
#include "client/net/match_state.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/file.h"
#include "common/text.h"
#include "proto/log_file.h"

#include <stdlib.h>
#include <string.h>

enum { ILLEGAL_MOVES_TO_FORFEIT = 3, START_UP_MS = 10000, TIME_TO_EXIT_MS = 1000 };

enum arena_step { STEP_SEATING, STEP_PLAYING, STEP_FETCHING_LOG, STEP_CLOSING };

struct arena_side {
    struct arena_match *match;
    int seat;
    struct relay *relay;
    struct run *run;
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

/* Only the first offence counts. Before the start there is nothing to resign, and no log. */
static void forfeit(void *offender, const char *offence)
{
    struct arena_side *side = offender;
    struct arena_match *match = side->match;

    if (match->outcome.forfeited_by != NO_SEAT || match->step > STEP_PLAYING || side->told_over)
        return;
    match->outcome.forfeited_by = side->seat;
    why_set(&match->outcome.why, "%s", offence);
    run_kill(side->run);
    if (match->step == STEP_PLAYING) {
        relay_resign(side->relay);
    } else {
        match->outcome.result = 1 - side->seat;
        close_after(match, 0);
    }
}

static void on_deadline(evutil_socket_t unused, short what, void *context)
{
    struct arena_side *side = context;
    struct why offence = {"did not join its match in time"};

    (void)unused, (void)what;
    if (side->seated)
        why_set(&offence, "took over %d ms for a move", side->match->options.move_ms);
    forfeit(side, offence.text);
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
    struct why offence;

    side->thought_us = 0;
    if (side->asked_at_us)
        start_timer(side->deadline,
                    side->match->options.move_ms - (clock_us() - side->asked_at_us) / 1000);
    if (!message_is_error(error, ERROR_ILLEGAL_ACTION) &&
        !message_is_error(error, ERROR_NOT_YOUR_TURN))
        return;
    why_set(&offence, "sent %d illegal moves; the last: %s", ++side->illegal_moves,
            message_cause(error));
    if (side->illegal_moves == ILLEGAL_MOVES_TO_FORFEIT)
        forfeit(side, offence.text);
}

static void seat_entrant(struct arena_match *match, int seat);

static void on_seated(struct arena_side *side)
{
    if (!text_equal(side->state.code, side->match->state.code)) {
        forfeit(side, "joined another match than the one that --match named");
    } else if (!side->seated && side->match->step == STEP_SEATING) {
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

    if (changes & CHANGE_ENTERED && side->state.seat != NO_SEAT)
        on_seated(side);
    else if (changes & (CHANGE_STARTED | CHANGE_MOVED))
        on_state(side);
    else if (changes & CHANGE_ENDED)
        side->told_over = side->seated;
    else if (changes & CHANGE_GONE && side->seated)
        forfeit(side, "left its match");
    else if (message_is(reply, "error"))
        on_error(side, reply);
}

/* Joiners fill seat 0 first, so the second starts once the first has sat down. */
static void seat_entrant(struct arena_match *match, int seat)
{
    struct arena_side *side = &match->sides[seat];
    struct why why;

    side->relay = relay_new(match->base, match->options.server.port,
                            (struct relay_handlers){on_request, on_reply, forfeit, side}, &why);
    if (side->relay) {
        struct address address = relay_address(side->relay);
        side->run = run_start(match->base, match->options.entrants[seat], &address,
                              match->state.code, &why);
    }
    if (side->run)
        start_timer(side->deadline, START_UP_MS + match->options.move_ms);
    else
        fail(match, &why);
}

void arena_match_check_programs(struct arena_match *match)
{
    bool any_running = false;
    struct why how;

    for (struct arena_side *side = match->sides; side < match->sides + SEATS; side++) {
        if (side->run && run_has_ended(side->run, &how))
            forfeit(side, how.text);
        else
            any_running |= side->run != NULL;
    }
    if (match->step == STEP_CLOSING && !any_running)
        close_after(match, 0);
}

/* An offence counts only if the log shows that it ended the match. */
static void take_result(struct arena_match *match)
{
    const json_t *over = match->state.stream.over;
    int winner = message_seat_of(over, "winner");
    enum end_reason reason = end_reason_find(json_text(over, "reason"));

    match->has_log = true;
    match->outcome.moves = json_int(match->state.stream.newest, "ply", 0);
    match->outcome.result = winner == NO_SEAT ? RESULT_DRAW : (enum result)winner;
    if (winner != 1 - match->outcome.forfeited_by ||
        (reason != END_RESIGNED && reason != END_ABANDONED))
        match->outcome.forfeited_by = NO_SEAT;
    close_after(match, TIME_TO_EXIT_MS);
    arena_match_check_programs(match);
}

/* With the game's own clock, a move can be lost, and then the entrant has none to make. */
static void note_turn(struct arena_match *match, const json_t *state)
{
    const json_t *first_event = json_array_get(json_object_get(state, "events"), 0);

    if (json_is(first_event, "event", "timeout")) {
        struct arena_side *side = &match->sides[json_int(first_event, "seat", 0) == 1];
        side->asked_at_us = 0;
        event_del(side->deadline);
    }
}

static void on_message(void *context, json_t *message)
{
    struct arena_match *match = context;
    const struct create_request create = {match->options.game, match->options.settings, NO_SEAT,
                                          .private = true, .only_watches = true};
    struct why why;

    if (match->step == STEP_CLOSING)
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

/* Takes over `text`. */
static bool save(const struct arena_match *match, const char *ending, char *text, size_t length,
                 struct why *why)
{
    const struct arena_match_options *options = &match->options;
    char names[2 * NAME_SIZE + 4];

    snprintf(names, sizeof names, "%s-vs-%s", options->entrants[0]->name,
             options->entrants[1]->name);
    for (char *letter = names; (letter = strpbrk(letter, "/\\ \"'*:<>?|"));)
        *letter = '_';
    names[200] = '\0';
    char *path = xformat("%s/%04d-%s-%s%s", options->folder, options->number,
                         text_clean(names, sizeof names, names), match->state.code, ending);
    bool ok = file_write(path, text, length, FILE_SHARED, why);
    free(path);
    free(text);
    return ok;
}

static bool save_forfeit(const struct arena_match *match, struct why *why)
{
    int seat = match->outcome.forfeited_by;
    size_t length, errors_length;
    const char *errors = run_errors(match->sides[seat].run, &errors_length);
    char *text = NULL;
    FILE *out = xopen_memstream(&text, &length);

    fprintf(out, "%s forfeits: it %s\n\nIts standard error:\n", match->options.entrants[seat]->name,
            match->outcome.why.text);
    fwrite(errors, 1, errors_length, out);
    fclose(out);
    return save(match, ".forfeit.txt", text, length, why);
}

static void on_closing(evutil_socket_t unused, short what, void *context)
{
    struct arena_match *match = context;
    struct outcome outcome = match->outcome;
    struct why why;
    size_t length;
    char *log = match->has_log ? log_text(&match->state.stream, &length) : NULL;

    (void)unused, (void)what;
    if ((log && !save(match, ".jsonl", log, length, &why)) ||
        (outcome.forfeited_by != NO_SEAT && !save_forfeit(match, &why)))
        outcome = (struct outcome){RESULT_NONE, NO_SEAT, why};
    match->done(match->context, &outcome);
}

struct arena_match *arena_match_open(struct event_base *base,
                                     const struct arena_match_options *options,
                                     arena_match_done *done, void *context)
{
    const struct link_options link = {options->server, .name = "arena"};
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
        run_free(side->run);
        relay_free(side->relay);
        event_free(side->deadline);
        match_state_clear(&side->state);
    }
    link_close(match->link);
    event_free(match->closing);
    match_state_clear(&match->state);
    free(match);
}
