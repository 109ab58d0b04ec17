/* Reading standard input, and the beginning and end of a session. */
#include "client/app/plain/session.h"

#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/os/process.h"
#include "common/text.h"

#include <ctype.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INPUT_LINE_MAX = 1 << 20, READ_SIZE = 4096 };

void say_and_free(char *line)
{
    puts(text_clean(line, strlen(line) + 1, line));
    free(line);
}

void say(const char *format, ...)
{
    va_list arguments;
    char *line = NULL;

    va_start(arguments, format);
    int length = vasprintf(&line, format, arguments);
    va_end(arguments);
    say_and_free(allocated(length < 0 ? NULL : line));
}

void session_stop(struct session *session, int status)
{
    if (!session->stopped)
        session->status = status;
    session->stopped = true;
    event_base_loopbreak(session->app->base);
}

void session_complain(struct session *session, const struct why *why)
{
    if (session->one_request)
        session_stop(session, command_failure(why));
    else
        say("Sorry: %s.", why->text);
}

static int seats_in_play(const struct session *session)
{
    const struct table *table = session->table;

    return table && table->phase == TABLE_PLAYING ? table->here[0] + table->here[1] : 0;
}

/* For a script, success means that its match is over. Hosting has no other end than this. */
static void stop_early(struct session *session)
{
    bool unfinished = seats_in_play(session) || !session->on_terminal;

    session_stop(session, unfinished && !session->app->hosting);
}

void session_quit(struct session *session)
{
    const char *cost = session->warned ? NULL : hosting_cost_of_stopping(session->app);

    if (!session->warned && !cost && seats_in_play(session) && session->venue.kind != VENUE_SOLO)
        cost = table_cost_of_leaving(session->table);
    session->warned = true;
    if (cost)
        say("%s", cost);
    if (cost && session->on_terminal)
        say("Type /quit again to leave.");
    else
        stop_early(session);
}

static void on_signal(evutil_socket_t number, short what, void *session)
{
    (void)what;
    if (number == SIGINT)
        session_quit(session);
    else
        stop_early(session);
}

static char *trimmed(const struct line *line)
{
    const char *start = line->bytes, *end = start + line->length;

    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    return xformat("%.*s", (int)(end - start), start);
}

/* A lone CR ends a line too, and a NUL must not hide what follows it. */
static void tidy(char *bytes, ssize_t length)
{
    for (char *byte = bytes; byte < bytes + length; byte++) {
        if (*byte == '\t')
            *byte = ' ';
        else if (*byte == '\r')
            *byte = '\n';
        else if (*byte == '\0')
            *byte = '?';
    }
}

static bool has_move(const struct session *session)
{
    return session->table && table_legal(session->table) && !session->handover;
}

/* A script's next line waits for the next turn. So does a move typed ahead of the computer's, which
 * is never long in coming. */
static bool must_wait(const struct session *session, const char *text)
{
    const struct table *table = session->table;

    if (has_move(session))
        return false;
    return !session->on_terminal || (*text != '/' && table && venue_is_private(&table->venue) &&
                                     (table->phase < TABLE_PLAYING || seats_in_play(session)));
}

static void on_input_ended(struct session *session)
{
    if (session->on_terminal) {
        stop_early(session);
    } else if (has_move(session) && session->app->hosting) {
        say("The input has ended, so you leave the match. Hosting goes on until interrupted.");
        match_sit(session, NULL);
    } else if (has_move(session)) {
        session_stop(session, command_failure(&(struct why){"the input ended before the match"}));
    }
}

static void take_line(struct session *session, char *text)
{
    session->warned = session->warned && strcasecmp(text, "/quit") == 0;
    if (*text == '/')
        commands_run(session, text + 1);
    else if (*text)
        match_take_line(session, text);
}

/* Input is read only when a line is wanted, so an endless one takes no memory. */
static void on_take_lines(evutil_socket_t unused, short what, void *argument)
{
    struct session *session = argument;
    enum frame_status status = FRAME_LINE;
    struct line line;

    (void)unused, (void)what;
    for (bool waits = false; !waits && !session->stopped &&
                             (status = framer_peek(&session->input, &line)) == FRAME_LINE;) {
        char *text = trimmed(&line);
        waits = must_wait(session, text);
        if (!waits) {
            framer_skip(&session->input);
            take_line(session, text);
        }
        free(text);
    }
    if (status == FRAME_TOO_LONG)
        session_stop(session, command_failure(&(struct why){"a line of input is over 1 MiB long"}));
    else if (status == FRAME_NEED_MORE && session->input_ended)
        on_input_ended(session);
    else if (!session->input_ended &&
             (session->on_terminal || (status == FRAME_NEED_MORE && has_move(session))))
        event_add(session->readable, NULL);
}

void session_take_lines_soon(struct session *session)
{
    event_active(session->take_lines, 0, 0);
}

static void on_readable(evutil_socket_t input, short what, void *argument)
{
    struct session *session = argument;
    char bytes[READ_SIZE];
    ssize_t got = read(input, bytes, sizeof bytes);

    (void)what;
    tidy(bytes, got);
    session->input_ended = got <= 0;
    if (session->input_ended)
        framer_feed(&session->input, "\n", 1);
    else if (session->handover && *bytes != '/')
        match_hand_over(session);
    else
        framer_feed(&session->input, bytes, (size_t)got);
    session_take_lines_soon(session);
}

static void on_catch_up(evutil_socket_t unused, short what, void *session)
{
    (void)unused, (void)what;
    match_catch_up(session);
}

static void run_loop(struct session *session)
{
    while (!session->stopped) {
        if (fflush(stdout) != 0)
            session_stop(session, command_failure(&(struct why){"cannot write the output"}));
        else
            event_base_loop(session->app->base, EVLOOP_ONCE);
    }
}

static void run_until_signal(struct session *session)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct event *signals[COUNT_OF(numbers)];

    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        signals[i] = allocated(evsignal_new(session->app->base, numbers[i], on_signal, session));
        if (numbers[i] != SIGHUP || !process_ignores(SIGHUP)) /* as under nohup */
            event_add(signals[i], NULL);
    }
    run_loop(session);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        event_free(signals[i]);
}

void session_say_how_to_continue(const struct table *table)
{
    char *program = process_command("highwave");

    if (table && table_can_be_continued(table))
        say("To take this match up again: %s continue %s", program, table->code);
    free(program);
}

/* A host who starts again after a crash has an opponent waiting. */
static void remind_of_hosted_matches(void)
{
    json_auto_t *list = seats_list(NULL);
    const json_t *saved;
    size_t i;

    json_array_foreach (list, i, saved)
        if (json_is(saved, "where", "hosted"))
            say("You have an unfinished match: /continue %s", json_text(saved, "match"));
}

static int finish(struct session *session)
{
    table_close(session->table);
    lobby_close(session->lobby);
    search_free(session->search);
    json_decref(session->listing);
    json_decref(session->next_page);
    framer_clear(&session->input);
    return session->status;
}

int plain_session(struct app *app, const struct venue *venue, const struct seat_plan *who,
                  struct table *table)
{
    struct session session = {.app = app,
                              .venue = *venue,
                              .who = *who,
                              .on_terminal = !app->is_scripted,
                              .input.limit = INPUT_LINE_MAX};

    session.readable =
        allocated(event_new(app->base, STDIN_FILENO, EV_READ, on_readable, &session));
    session.take_lines = allocated(evtimer_new(app->base, on_take_lines, &session));
    session.catch_up = allocated(evtimer_new(app->base, on_catch_up, &session));
    if (*app->warning.text)
        fprintf(stderr, "highwave: using defaults, since %s\n", app->warning.text);
    if (app->hosting)
        invitation_print(app->hosting, NULL);
    if (session.on_terminal)
        say("Type /help for the commands, which work at any time.");
    session.one_request = !table && !session.on_terminal && !app->hosting;
    match_sit(&session, table);
    if (!table && app->hosting)
        remind_of_hosted_matches();
    else if (!table)
        lists_matches(&session, "open");
    session_take_lines_soon(&session);
    run_until_signal(&session);
    session_say_how_to_continue(session.table);
    event_free(session.readable);
    event_free(session.take_lines);
    event_free(session.catch_up);
    return finish(&session);
}

int plain_records(struct app *app, const struct venue *venue, const struct records_request *request)
{
    struct session session = {.app = app, .venue = *venue, .one_request = true};

    lists_records(&session, request);
    run_loop(&session);
    return finish(&session);
}
