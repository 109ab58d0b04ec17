/* Reading standard input, and the beginning and end of a console. */
#include "client/plain/console.h"

#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "client/app/own_matches.h"
#include "client/app/record_offer.h"
#include "client/net/stop_signals.h"
#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/os/shell.h"
#include "common/text.h"

#include <ctype.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INPUT_LINE_MAX = 1 << 20, READ_SIZE = 4096 };

void console_stop(struct console *console, int status)
{
    if (!console->stopped)
        console->status = status;
    console->stopped = true;
    event_base_loopbreak(console->app->base);
}

void console_report_error(struct console *console, const struct why *why)
{
    if (console->one_request)
        console_stop(console, command_failure(why));
    else
        say("Sorry: %s.", why->text);
}

static int seats_in_play(const struct console *console)
{
    const struct client_match *match = console->match;

    return match && match->phase == CLIENT_PLAYING ? match->here[0] + match->here[1] : 0;
}

/* Ends the console at the user's wish. The exit status is 1 if that leaves a match unfinished, or
 * cuts a script short. A host always exits with 0, since hosting has no other way to end. */
static void stop_early(struct console *console)
{
    bool unfinished = seats_in_play(console) || !console->on_terminal;

    console_stop(console, unfinished && !console->app->hosting);
}

void console_ring(const struct console *console)
{
    if (console->on_terminal && console->app->preferences.on[SWITCH_SOUND])
        putchar('\a');
}

bool console_offer_record(const struct console *console, const struct server_target *server)
{
    bool is_due = record_offer_take(console->app, server, &console->who);

    if (is_due)
        say("%s To have one, type /record.", record_offer_text(console->who.name).text);
    return is_due;
}

static void on_notice(void *console, const char *text)
{
    say("%s", text);
    console_ring(console);
}

void console_quit(struct console *console)
{
    const char *cost = console->quit_warned ? NULL : hosting_cost_of_stopping(console->app);
    struct phrase leaving;

    if (!console->quit_warned && !cost && seats_in_play(console) &&
        console->server.kind != SERVER_SOLO) {
        leaving = client_match_cost_of_leaving(console->match);
        cost = leaving.text;
    }
    if (!console->quit_warned && !cost && console->tournament) {
        leaving = client_tournament_cost_of_leaving(console->tournament);
        cost = *leaving.text ? leaving.text : NULL;
    }
    console->quit_warned = true;
    if (cost)
        say("%s", cost);
    if (cost && console->on_terminal)
        say("Type /quit again to leave.");
    else
        stop_early(console);
}

static void on_signal(evutil_socket_t number, short what, void *console)
{
    (void)what;
    if (number == SIGINT)
        console_quit(console);
    else
        stop_early(console);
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

/* Turns tabs into spaces, CR into a line ending, and NUL, which would cut the line short, into '?'.
 */
static void normalize_input(char *bytes, ssize_t length)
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

static bool has_move(const struct console *console)
{
    return console->match && client_match_legal(console->match) && !console->handover;
}

/* Should this line stay queued? A script's lines wait until it has a move to make. A person's lines
 * run at once, except a move typed while the computer is still thinking. */
static bool must_wait(struct console *console, const char *text)
{
    const struct client_match *match = console->match;

    if (commands_need_club(text) && console_club_is_coming(console))
        return true;
    if (has_move(console))
        return false;
    return !console->on_terminal ||
           (!commands_include(text) && match && server_target_is_private(&match->server) &&
            (match->phase < CLIENT_PLAYING || seats_in_play(console)));
}

static void on_input_ended(struct console *console)
{
    if (console->on_terminal) {
        stop_early(console);
    } else if (has_move(console) && console->app->hosting) {
        say("The input has ended, so you leave the match. Hosting goes on until interrupted.");
        console_set_match(console, NULL);
    } else if (has_move(console)) {
        console_stop(console, command_failure(&(struct why){"the input ended before the match"}));
    }
}

static void take_line(struct console *console, char *text)
{
    if (commands_include(text)) {
        commands_run(console, text);
    } else if (*text) {
        console->quit_warned = console->undo_warned = false;
        console_take_line(console, text);
    }
}

/* Input is read only when a line is wanted, so an endless pipe cannot fill the memory. */
static void on_take_lines(evutil_socket_t unused, short what, void *argument)
{
    struct console *console = argument;
    enum frame_status status = FRAME_LINE;
    struct line line;

    (void)unused, (void)what;
    for (bool waits = false; !waits && !console->stopped &&
                             (status = framer_peek(&console->input, &line)) == FRAME_LINE;) {
        char *text = trimmed(&line);
        waits = must_wait(console, text);
        if (!waits) {
            framer_skip(&console->input);
            take_line(console, text);
        }
        free(text);
    }
    if (status == FRAME_TOO_LONG)
        console_stop(console, command_failure(&(struct why){"a line of input is over 1 MiB long"}));
    else if (status == FRAME_NEED_MORE && console->input_ended)
        on_input_ended(console);
    else if (!console->input_ended &&
             (console->on_terminal || (status == FRAME_NEED_MORE && has_move(console))))
        event_add(console->readable, NULL);
}

void console_take_lines_soon(struct console *console)
{
    event_active(console->take_lines, 0, 0);
}

static void on_readable(evutil_socket_t input, short what, void *argument)
{
    struct console *console = argument;
    char bytes[READ_SIZE + 1] = "";
    ssize_t got = read(input, bytes, READ_SIZE);

    (void)what;
    normalize_input(bytes, got);
    console->input_ended = got <= 0;
    if (console->input_ended)
        framer_feed(&console->input, "\n", 1);
    else if (console->handover && !commands_include(bytes))
        console_hand_over(console);
    else
        framer_feed(&console->input, bytes, (size_t)got);
    console_take_lines_soon(console);
}

static void on_catch_up(evutil_socket_t unused, short what, void *console)
{
    (void)unused, (void)what;
    console_catch_up(console);
}

static void run_loop(struct console *console)
{
    while (!console->stopped) {
        if (fflush(stdout) != 0)
            console_stop(console, command_failure(&(struct why){"cannot write the output"}));
        else
            event_base_loop(console->app->base, EVLOOP_ONCE);
    }
}

static void run_until_signal(struct console *console)
{
    struct stop_signals signals = stop_signals_watch(console->app->base, on_signal, console);

    run_loop(console);
    stop_signals_clear(&signals);
}

void console_say_how_to_continue(const struct client_match *match)
{
    char *program = shell_command("highwave");

    if (match && client_match_can_be_continued(match))
        say("To resume this match: %s continue %s", program, match->code);
    free(program);
}

/* After a crash an opponent may still be waiting, so a restarted host is told of its matches. */
static void remind_of_hosted_matches(void)
{
    json_auto_t *list = seats_list_all(NULL);
    const json_t *saved;
    size_t i;

    json_array_foreach (list, i, saved)
        if (json_is(saved, "where", "hosted"))
            say("You have an unfinished %s: /continue %s",
                seats_is_tournament(saved) ? "tournament" : "match", json_text(saved, "match"));
}

static int finish(struct console *console)
{
    console->app->notices.listener = NULL;
    client_match_close(console->match);
    lobby_close(console->lobby);
    own_matches_stop(console->own_matches);
    json_decref(console->own_told);
    lan_search_free(console->search);
    club_close(console->club);
    console_close_tournament(console);

    framer_clear(&console->input);
    return console->status;
}

static int run_console(struct app *app, const struct server_target *server,
                       const struct seat_plan *who, struct client_match *match,
                       struct client_tournament *tournament)
{
    struct console console = {.app = app,
                              .server = *server,
                              .who = *who,
                              .on_terminal = !app->is_scripted,
                              .input.limit = INPUT_LINE_MAX};

    console.readable =
        allocated(event_new(app->base, STDIN_FILENO, EV_READ, on_readable, &console));
    console.take_lines = allocated(evtimer_new(app->base, on_take_lines, &console));
    console.catch_up = allocated(evtimer_new(app->base, on_catch_up, &console));
    app->notices.listener = on_notice;
    app->notices.context = &console;
    print_warning(app);
    if (app->hosting)
        invitation_print(app->hosting, NULL);
    if (console.on_terminal)
        say("Type /help for the commands, which work at any time.");
    console.one_request = !match && !tournament && !console.on_terminal && !app->hosting;
    console_set_match(&console, match);
    console_set_tournament(&console, tournament);
    if (app->hosting)
        console_club_is_coming(&console);
    if (!match && !tournament && app->hosting)
        remind_of_hosted_matches();
    else if (!match && !tournament)
        lists_matches(&console, MATCH_OPEN);
    console_take_lines_soon(&console);
    run_until_signal(&console);
    console_say_how_to_continue(console.match);
    event_free(console.readable);
    event_free(console.take_lines);
    event_free(console.catch_up);
    return finish(&console);
}

int plain_console(struct app *app, const struct server_target *server, const struct seat_plan *who,
                  struct client_match *match)
{
    return run_console(app, server, who, match, NULL);
}

int plain_tournament(struct app *app, struct client_tournament *tournament)
{
    return run_console(app, &tournament->server, &tournament->who, NULL, tournament);
}

int plain_records(struct app *app, const struct server_target *server,
                  const struct records_request *request)
{
    struct console console = {.app = app, .server = *server, .one_request = true};

    lists_records(&console, request);
    run_loop(&console);
    return finish(&console);
}
