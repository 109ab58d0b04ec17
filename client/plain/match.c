/* Printing a match as it goes, and reading its moves. */
#include "client/app/hosting.h"
#include "client/app/words.h"
#include "client/plain/console.h"
#include "common/os/clock.h"
#include "common/os/command_line.h"
#include "common/os/shell.h"

#include <stdlib.h>
#include <string.h>

enum { LINES_TO_HIDE = 80, ANNOUNCE_WAIT_MS = 100 };

static bool is_hot_seat(const struct client_match *match)
{
    return match->here[0] && match->here[1];
}

/* The seat that is called "you". Two people at one keyboard are both called by name. */
static int addressed_seat(const struct client_match *match)
{
    return is_hot_seat(match) ? NO_SEAT : client_match_seat(match);
}

void console_print_board(struct console *console)
{
    const struct client_match *match = console->match;
    int seat = client_match_seat(match);

    console->board_ply = match->ply;
    if (match->log.over)
        print_board(&match->log, match->log.state_count - 1, addressed_seat(match));
    else
        print_board(client_match_stream(match, seat), match->ply, seat);
}

static void say_turn(const struct client_match *match)
{
    const struct transcript *stream = client_match_stream(match, NO_SEAT);
    int turn = client_match_turn(match), ms = client_match_clock_ms(match);

    if (turn == NO_SEAT)
        return;
    const struct phrase name = words_name(stream, turn), left = words_duration(ms);
    bool own = turn == addressed_seat(match), timed = ms != NO_LIMIT;
    for (int seat = 0; match->state->clock_ends && seat < SEATS; seat++)
        say("%s's clock: %s", words_name(stream, seat).text,
            words_duration(match_state_clock_ms(match->state, seat, clock_ms())).text);
    say("%s%s move (%d of %d%s%s%s)%s", own ? "Your" : name.text, own ? "" : "'s", match->ply + 1,
        json_int(stream->settings, "max_moves", 0), timed ? ", " : "", timed ? left.text : "",
        timed ? " left" : "", match->here[turn] ? ":" : ".");
}

static void say_absence(const struct client_match *match, int seat)
{
    const struct phrase claim = words_claim(&match->state->absences[seat], clock_ms());

    say("%s", words_absence(match->state, seat, clock_ms()).text);
    if (client_match_seat(match) != NO_SEAT && *claim.text)
        say("%s To do so, type /claim.", claim.text);
}

void console_print_status(struct console *console)
{
    const struct client_match *match = console->match;

    say_players(client_match_stream(match, NO_SEAT));
    say_turn(match);
    for (int seat = 0; seat < SEATS; seat++)
        if (match->state->absences[seat].away && client_match_shows_absence(match, seat))
            say_absence(match, seat);
    if (match->state->stall_ends)
        say("%s", words_stall(match->state, addressed_seat(match), clock_ms()).text);
    if (match->link_down)
        say_link_status(true);
}

void console_print_help(struct console *console)
{
    const struct game *game = console->match ? console->match->game : NULL;

    if (!game) {
        commands_list(console);
        return;
    }
    print_rules(game);
    say("Or type: legal (lists every action), resign, help, or /help for more commands.");
}

void console_print_threat(struct console *console)
{
    struct client_match *match = console->match;

    if (!console->shows_threats || !client_match_legal(match))
        return;

    int seat = client_match_seat(match);
    const struct phrase threat = words_threat(client_match_stream(match, seat), match->ply, seat);
    if (*threat.text) {
        say("%s", threat.text);
        client_match_note_aid(match);
    }
}

static void ask_for_move(struct console *console)
{
    if (console->board_ply != console->match->ply)
        console_print_board(console);
    console_print_threat(console);
    say_turn(console->match);
}

/* Without escape codes, a screen is hidden by scrolling it away. */
void console_hand_over(struct console *console)
{
    const struct client_match *match = console->match;
    const struct transcript *stream = client_match_stream(match, client_match_seat(match));
    const struct phrase name = words_name(stream, client_match_seat(match));

    console->handover = (console->handover + 1) % (HANDOVER_SHOW + 1);
    if (console->handover == HANDOVER_HIDE) {
        say("Press Enter to hide this, and pass the keyboard to %s.", name.text);
    } else if (console->handover == HANDOVER_SHOW) {
        for (int i = 0; i < LINES_TO_HIDE; i++)
            putchar('\n');
        say("%s: press Enter when only you can see.", name.text);
    } else if (client_match_legal(match)) {
        if (match->ply > 0)
            say_ply(stream, match->ply, NO_SEAT);
        ask_for_move(console);
    }
}

static void on_turn(struct console *console)
{
    const struct client_match *match = console->match;

    if (console->on_terminal && is_hot_seat(match) && match->game->has_secrets &&
        console->board_ply != match->ply) {
        console->handover = HANDOVER_NONE;
        console_hand_over(console);
    } else {
        ask_for_move(console);
    }
}

static void say_waiting(struct console *console)
{
    const struct client_match *match = console->match;

    const struct phrase rating = client_match_rating(match);

    if (*client_match_challenged(match)) {
        say("You have challenged %s, and wait for the answer; /leave withdraws it. %s",
            client_match_challenged(match), rating.text);
        return;
    }
    say("Match %s on %s is waiting for its seats to be taken.%s%s", match->code,
        match->server.server_name, *rating.text ? " " : "", rating.text);
    if (hosting_of(match->app, &match->server)) {
        char *command = hosting_join_command(console->app->hosting, 0, match->code);
        const struct phrase link = hosting_web_link(console->app->hosting, match->code);
        say("To join it: %s%s%s", command, *link.text ? "   or   " : "", link.text);
        free(command);
    }
}

/* A watcher of a game with secrets has nothing to see on its board. */
void console_catch_up(struct console *console)
{
    const struct client_match *match = console->match;

    if (match && match->phase == CLIENT_WAITING)
        say_waiting(console);
    else if (match && match->phase == CLIENT_PLAYING && console->board_ply != match->ply &&
             match->ply >= client_match_fork_ply(match) &&
             (client_match_seat(match) != NO_SEAT || !match->game->has_secrets))
        console_print_board(console);
}

/* Announces the wait for an opponent after a short delay, since most waits end at once. */
static void on_changed(struct console *console)
{
    if (console->wait_announced || console->match->phase != CLIENT_WAITING ||
        server_target_is_private(&console->match->server))
        return;
    console->wait_announced = true;
    event_add_ms(console->catch_up, ANNOUNCE_WAIT_MS);
}

static void on_started(struct console *console)
{
    const struct client_match *match = console->match;

    if (console->wait_announced && !event_pending(console->catch_up, EV_TIMEOUT, NULL))
        console_ring(console);
    console->wait_announced = false;
    console->board_ply = -1;
    if (!console->threats_are_chosen)
        console->shows_threats = client_match_is_for_learning(match);
    event_del(console->catch_up);
    say_players(client_match_stream(match, NO_SEAT));
    if (match->server.kind == SERVER_TEMPORARY && !match->app->wants_nothing_kept)
        say("Another highwave is playing here, so this match is unrecorded and cannot be "
            "continued.");
    if (client_match_seat(match) != NO_SEAT)
        say("Type an action, or: help, legal, resign.");
    if (!is_hot_seat(match))
        event_active(console->catch_up, 0, 0);
}

/* With secrets and two people at one keyboard, moves that are sent again after a resume are not
 * printed: each would see the other's. */
static void on_moved(struct console *console)
{
    const struct client_match *match = console->match;

    if (is_hot_seat(match) && match->game->has_secrets && console->board_ply != match->ply - 1)
        return;
    if (match->ply < client_match_fork_ply(match))
        return;
    say_ply(client_match_stream(match, (match->ply - 1) % SEATS), match->ply,
            addressed_seat(match));
    if (client_match_seat(match) == NO_SEAT)
        event_active(console->catch_up, 0, 0);
}

static void stop_if_scripted(struct console *console)
{
    if (!console->on_terminal && !console->app->hosting && !console->tournament)
        console_stop(console, EXIT_SUCCESS);
}

static void say_what_next(struct console *console)
{
    const struct client_match *match = console->match;
    char *program = shell_command("highwave");

    if (match->next_level)
        say("You are ready for the next level. Try: %s play %s --level %s", program,
            match->game->name, match->next_level);
    if (client_match_seat(match) != NO_SEAT)
        console_offer_record(console, &match->server);
    if (console->on_terminal)
        say("Type %s%s/lobby or /quit.", client_match_faces_computer(match) ? "/undo, " : "",
            client_match_seat(match) == NO_SEAT || *match->tournament ? "" : "/rematch, ");
    else if (console->app->hosting)
        say("Hosting goes on until it is interrupted.");
    free(program);
}

static void on_logged(struct console *console)
{
    console_print_board(console);
    if (console->match->log_path)
        say("The log is saved in %s", console->match->log_path);
    console->match_is_done = true;
    if (console->tournament)
        console_follow_tournament(console);
    else
        say_what_next(console);
    stop_if_scripted(console);
}

static void on_note(struct console *console)
{
    const struct client_match *match = console->match;
    const struct match_note *note = &match->notes[match->note_count - 1];

    /* Marked, so that nobody's chat can pass for the game's own words. */
    say("%s%s", note->chat ? "[chat] " : "", note->text);
    if (match->phase == CLIENT_OVER && match->link_down)
        stop_if_scripted(console);
}

static void on_failed(struct console *console)
{
    const struct client_match *match = console->match;

    if (match->code_is_tournaments &&
        console_set_tournament(console, client_tournament_instead(match, NULL))) {
        console_set_match(console, NULL);
        return;
    }
    if (client_match_stream(match, NO_SEAT)->over)
        stop_if_scripted(console);
    if (!console->app->hosting && (!console->on_terminal || !*match->server.server_name))
        console_stop(console, command_failure(&match->error));
    else
        console_report_error(console, &match->error);
    console_say_how_to_continue(match);
    console_set_match(console, NULL);
}

static void on_news(void *context, enum match_news news)
{
    struct console *console = context;
    const struct client_match *match = console->match;

    switch (news) {
    case NEWS_CHANGED:
        on_changed(console);
        break;
    case NEWS_STARTED:
        on_started(console);
        break;
    case NEWS_MOVED:
        on_moved(console);
        break;
    case NEWS_REWOUND:
        console->board_ply = -1;
        break;
    case NEWS_RENAMED:
        say_players(client_match_stream(match, NO_SEAT));
        break;
    case NEWS_TURN:
        on_turn(console);
        break;
    case NEWS_NOTE:
        on_note(console);
        break;
    case NEWS_URGENT:
        console_ring(console);
        break;
    case NEWS_REFUSED:
        console_report_error(console, &match->error);
        break;
    case NEWS_OVER:
        console->handover = HANDOVER_NONE;
        say_result(client_match_stream(match, NO_SEAT), addressed_seat(match));
        break;
    case NEWS_LOGGED:
        on_logged(console);
        break;
    case NEWS_FAILED:
        on_failed(console);
        break;
    }
    console_take_lines_soon(console);
}

void console_set_match(struct console *console, struct client_match *match)
{
    client_match_close(console->match);
    console->match = match;
    console->match_is_done = false;
    console->wait_announced = false;
    console->handover = HANDOVER_NONE;
    if (match)
        client_match_listen(match, on_news, console);
}

void console_take_line(struct console *console, const char *line)
{
    struct client_match *match = console->match;

    if (strcasecmp(line, "help") == 0)
        console_print_help(console);
    else if (strcasecmp(line, "legal") == 0)
        say_actions(match ? client_match_legal(match) : NULL);
    else if (!match)
        say("You are in no match. Type /help for the commands.");
    else if (!(strcasecmp(line, "resign") == 0 ? client_match_resign(match)
                                               : client_match_act(match, line)))
        console_report_error(console, &match->error);
}
