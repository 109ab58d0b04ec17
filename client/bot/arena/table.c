#include "client/bot/arena/table.h"

#include "client/bot/arena/relay.h"
#include "client/net/link.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/file.h"
#include "common/text.h"
#include "proto/log_file.h"

#include <stdlib.h>
#include <string.h>

enum { ILLEGAL_MOVES_TO_FORFEIT = 3, START_UP_MS = 10000, TIME_TO_EXIT_MS = 1000 };

enum stage { STAGE_SEATING, STAGE_PLAYING, STAGE_FETCHING_LOG, STAGE_CLOSING };

struct chair {
    struct table *table;
    int seat;
    struct relay *relay;
    struct run *run;
    struct event *deadline;
    bool seated, told_over;
    int64_t asked_at_us; /* 0 unless it has a move to make */
    int64_t thought_us;
    int illegal_moves;
};

struct table {
    struct event_base *base;
    struct table_options options;
    table_done *done;
    void *context;

    enum stage stage;
    struct link *link;
    struct event *closing;
    char code[MATCH_CODE_SIZE];
    struct chair chairs[SEATS];
    struct transcript log;
    struct outcome outcome;
};

static void start_timer(struct event *timer, int64_t ms)
{
    const struct timeval delay = clock_interval(ms);

    event_base_update_cache_time(event_get_base(timer));
    evtimer_add(timer, &delay);
}

static void close_after(struct table *table, int ms)
{
    table->stage = STAGE_CLOSING;
    start_timer(table->closing, ms);
}

static void fail(struct table *table, const struct why *why)
{
    table->outcome = (struct outcome){RESULT_NONE, NO_SEAT, *why};
    close_after(table, 0);
}

/* Only the first offence counts. Before the start there is nothing to resign, and no log. */
static void forfeit(struct chair *chair, const char *offence)
{
    struct table *table = chair->table;

    if (table->outcome.forfeited_by != NO_SEAT || table->stage > STAGE_PLAYING || chair->told_over)
        return;
    table->outcome.forfeited_by = chair->seat;
    why_set(&table->outcome.why, "%s", offence);
    run_kill(chair->run);
    if (table->stage == STAGE_PLAYING) {
        relay_resign(chair->relay);
    } else {
        table->outcome.result = 1 - chair->seat;
        close_after(table, 0);
    }
}

static void on_abuse(void *chair, const char *how)
{
    forfeit(chair, how);
}

static void on_deadline(evutil_socket_t unused, short what, void *context)
{
    struct chair *chair = context;
    struct why offence = {"did not join its match in time"};

    (void)unused, (void)what;
    if (chair->seated)
        why_set(&offence, "took over %d ms for a move", chair->table->options.move_ms);
    forfeit(chair, offence.text);
}

/* Its clock stops while the server deals with the move. */
static void on_request(void *context, const json_t *request)
{
    struct chair *chair = context;

    if (!chair->asked_at_us || !message_is(request, "act"))
        return;
    chair->thought_us = clock_us() - chair->asked_at_us;
    if (chair->thought_us > chair->table->options.move_ms * INT64_C(1000))
        event_active(chair->deadline, EV_TIMEOUT, 0);
    else
        event_del(chair->deadline);
}

static void on_state(struct chair *chair, const json_t *state)
{
    struct think_times *times = &chair->table->outcome.times[chair->seat];
    bool asked = json_object_get(state, "legal");

    if (chair->thought_us) {
        times->moves++;
        times->total_us += chair->thought_us;
        if (chair->thought_us > times->longest_us)
            times->longest_us = chair->thought_us;
        chair->asked_at_us = chair->thought_us = 0;
    }
    /* A resume brings the states again, but buys no time. */
    if (asked && !chair->asked_at_us) {
        chair->asked_at_us = clock_us();
        start_timer(chair->deadline, chair->table->options.move_ms);
    }
}

static void on_error(struct chair *chair, const json_t *error)
{
    struct why offence;

    chair->thought_us = 0;
    if (chair->asked_at_us)
        start_timer(chair->deadline,
                    chair->table->options.move_ms - (clock_us() - chair->asked_at_us) / 1000);
    if (!message_is_error(error, ERROR_ILLEGAL_ACTION) &&
        !message_is_error(error, ERROR_NOT_YOUR_TURN))
        return;
    why_set(&offence, "sent %d illegal moves; the last: %s", ++chair->illegal_moves,
            message_cause(error));
    if (chair->illegal_moves == ILLEGAL_MOVES_TO_FORFEIT)
        forfeit(chair, offence.text);
}

static void seat_entrant(struct table *table, int seat);

static void on_seated(struct chair *chair, const json_t *seated)
{
    if (!json_is(seated, "match", chair->table->code)) {
        forfeit(chair, "joined another match than the one that --match named");
    } else if (!chair->seated && chair->table->stage == STAGE_SEATING) {
        chair->seated = true;
        event_del(chair->deadline);
        if (chair->seat == 0)
            seat_entrant(chair->table, 1);
        else
            chair->table->stage = STAGE_PLAYING;
    }
}

static void on_reply(void *context, const json_t *reply)
{
    struct chair *chair = context;

    if (message_is(reply, "seated"))
        on_seated(chair, reply);
    else if (message_is(reply, "state"))
        on_state(chair, reply);
    else if (message_is(reply, "error"))
        on_error(chair, reply);
    else if (message_is(reply, "over"))
        chair->told_over = chair->seated;
    else if (message_is(reply, "left") && chair->seated)
        forfeit(chair, "left its match");
}

/* Joiners fill seat 0 first, so the second starts once the first has sat down. */
static void seat_entrant(struct table *table, int seat)
{
    struct chair *chair = &table->chairs[seat];
    struct why why;

    chair->relay = relay_new(table->base, table->options.server.port,
                             (struct relay_handlers){on_request, on_reply, on_abuse, chair}, &why);
    if (chair->relay) {
        struct address address = relay_address(chair->relay);
        chair->run =
            run_start(table->base, table->options.entrants[seat], &address, table->code, &why);
    }
    if (chair->run)
        start_timer(chair->deadline, START_UP_MS + table->options.move_ms);
    else
        fail(table, &why);
}

void table_check_programs(struct table *table)
{
    bool any_running = false;
    struct why how;

    for (struct chair *chair = table->chairs; chair < table->chairs + SEATS; chair++) {
        if (chair->run && run_has_ended(chair->run, &how))
            forfeit(chair, how.text);
        else
            any_running |= chair->run != NULL;
    }
    if (table->stage == STAGE_CLOSING && !any_running)
        close_after(table, 0);
}

/* The log has the last word: an offence counts only if it is what ended the match. */
static void take_result(struct table *table)
{
    const json_t *over = table->log.over;
    int winner = json_int(over, "winner", NO_SEAT);

    table->outcome.result = winner == NO_SEAT ? RESULT_DRAW : (enum result)winner;
    if (winner != 1 - table->outcome.forfeited_by ||
        !(json_is(over, "reason", "resigned") || json_is(over, "reason", "abandoned")))
        table->outcome.forfeited_by = NO_SEAT;
    close_after(table, TIME_TO_EXIT_MS);
    table_check_programs(table);
}

/* With the game's own clock, a move can be lost, and then the entrant has none to make. */
static void note_turn(struct table *table, const json_t *state)
{
    const json_t *first_event = json_array_get(json_object_get(state, "events"), 0);

    if (json_is(first_event, "event", "timeout")) {
        struct chair *chair = &table->chairs[json_int(first_event, "seat", 0) == 1];
        chair->asked_at_us = 0;
        event_del(chair->deadline);
    }
}

static void on_message(void *context, json_t *message)
{
    struct table *table = context;
    const struct table_options *options = &table->options;
    struct why why;

    if (table->stage == STAGE_CLOSING)
        return;
    if (message_is(message, "error")) {
        why_set(&why, "the arena's server refused: %s", message_cause(message));
        fail(table, &why);
    } else if (table->stage == STAGE_FETCHING_LOG) {
        if (!transcript_add(&table->log, message, &why))
            fail(table, &why);
        else if (table->log.over)
            take_result(table);
    } else if (message_is(message, "welcome")) {
        link_send(table->link,
                  json_pack("{ss ss sO sb sb}", "type", "create", "game", options->game->name,
                            "settings", options->settings, "sit", false, "private", true));
    } else if (message_is(message, "watching")) {
        text_clean(table->code, sizeof table->code, json_text(message, "match"));
        seat_entrant(table, 0);
    } else if (message_is(message, "state")) {
        note_turn(table, message);
    } else if (message_is(message, "over")) {
        table->stage = STAGE_FETCHING_LOG;
        link_send(table->link, json_pack("{ss ss}", "type", "watch", "match", table->code));
    }
}

static void on_status(void *table, enum link_status status, const struct why *cause)
{
    struct why why;

    if (status == LINK_UP)
        return;
    why_set(&why, "lost the arena's server: %s", cause->text);
    fail(table, &why);
}

/* Takes over `text`. */
static bool save(const struct table *table, const char *ending, char *text, size_t length,
                 struct why *why)
{
    const struct table_options *options = &table->options;
    char names[2 * NAME_SIZE + 4];

    snprintf(names, sizeof names, "%s-vs-%s", options->entrants[0]->name,
             options->entrants[1]->name);
    for (char *letter = names; (letter = strpbrk(letter, "/\\ \"'*:<>?|"));)
        *letter = '_';
    names[200] = '\0';
    char *path = xformat("%s/%04d-%s-%s%s", options->folder, options->number,
                         text_clean(names, sizeof names, names), table->code, ending);
    bool ok = file_write(path, text, length, FILE_SHARED, why);
    free(path);
    free(text);
    return ok;
}

static bool save_forfeit(const struct table *table, struct why *why)
{
    int seat = table->outcome.forfeited_by;
    size_t length, errors_length;
    const char *errors = run_errors(table->chairs[seat].run, &errors_length);
    char *text = NULL;
    FILE *out = allocated(open_memstream(&text, &length));

    fprintf(out, "%s forfeits: it %s\n\nIts standard error:\n", table->options.entrants[seat]->name,
            table->outcome.why.text);
    fwrite(errors, 1, errors_length, out);
    fclose(out);
    return save(table, ".forfeit.txt", text, length, why);
}

static bool save_log(const struct table *table, struct why *why)
{
    size_t length;
    char *text = log_text(&table->log, &length);

    return save(table, ".jsonl", text, length, why);
}

static void on_closing(evutil_socket_t unused, short what, void *context)
{
    struct table *table = context;
    struct outcome outcome = table->outcome;
    struct why why;

    (void)unused, (void)what;
    if ((table->log.over && !save_log(table, &why)) ||
        (outcome.forfeited_by != NO_SEAT && !save_forfeit(table, &why)))
        outcome = (struct outcome){RESULT_NONE, NO_SEAT, why};
    table->done(table->context, &outcome);
}

struct table *table_open(struct event_base *base, const struct table_options *options,
                         table_done *done, void *context)
{
    const struct link_options link = {options->server, .name = "arena"};
    struct table *table = xmalloc(sizeof *table);
    struct why why;

    *table = (struct table){base, *options, done, context, .outcome = {RESULT_NONE, NO_SEAT}};
    table->closing = allocated(evtimer_new(base, on_closing, table));
    for (int seat = 0; seat < SEATS; seat++) {
        struct chair *chair = &table->chairs[seat];
        *chair = (struct chair){table, seat,
                                .deadline = allocated(evtimer_new(base, on_deadline, chair))};
    }
    table->link =
        link_open(base, &link, (struct link_handlers){on_message, on_status, table}, &why);
    if (!table->link)
        fail(table, &why);
    return table;
}

void table_free(struct table *table)
{
    if (!table)
        return;
    for (struct chair *chair = table->chairs; chair < table->chairs + SEATS; chair++) {
        run_free(chair->run);
        relay_free(chair->relay);
        event_free(chair->deadline);
    }
    link_close(table->link);
    event_free(table->closing);
    transcript_clear(&table->log);
    free(table);
}
