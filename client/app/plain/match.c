/* Telling a match as it goes, and taking its moves. */
#include "client/app/hosting.h"
#include "client/app/plain/session.h"
#include "client/app/words.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/command_line.h"
#include "common/os/process.h"

#include <stdlib.h>
#include <string.h>

enum { LINES_TO_HIDE = 80, WAIT_WORTH_TELLING_MS = 100 };

static bool is_shared(const struct table *table)
{
    return table->here[0] && table->here[1];
}

/* Two people at one keyboard are both called by name. */
static int spoken_to(const struct table *table)
{
    return is_shared(table) ? NO_SEAT : table_seat(table);
}

static void say_players(const struct transcript *stream)
{
    char *players = words_players(stream->start), *settings = words_settings(stream->start);

    say("%s %s: %s%s%s", stream->game->title, json_text(stream->start, "match"), players,
        *settings ? "; " : "", settings);
    free(settings);
    free(players);
}

static void say_ply(const struct transcript *stream, int ply, int you)
{
    char *sentences = words_ply(stream, ply, you);

    say("%d. %s", ply, sentences);
    free(sentences);
}

static void print_board(const struct transcript *stream, int ply, int you)
{
    putchar('\n');
    game_text(stream->game)->print_board(stream, ply, you, stdout);
    putchar('\n');
}

void match_print_board(struct session *session)
{
    const struct table *table = session->table;
    int seat = table_seat(table);

    session->board_ply = table->ply;
    if (table->log.over)
        print_board(&table->log, table->log.state_count - 1, spoken_to(table));
    else
        print_board(table_stream(table, seat), table->ply, seat);
}

static void say_turn(const struct table *table)
{
    const struct transcript *stream = table_stream(table, NO_SEAT);
    int turn = table_turn(table), ms = table_clock_ms(table);

    if (turn == NO_SEAT)
        return;
    char *name = words_name(stream, turn), *left = words_duration(ms);
    bool own = turn == spoken_to(table), timed = ms != TABLE_NO_LIMIT;
    say("%s%s move (%d of %d%s%s%s)%s", own ? "Your" : name, own ? "" : "'s", table->ply + 1,
        json_int(stream->settings, "max_moves", 0), timed ? ", " : "", timed ? left : "",
        timed ? " left" : "", table->here[turn] ? ":" : ".");
    free(left);
    free(name);
}

static void say_absence(const struct table *table, int seat)
{
    int grace_ms = table_grace_ms(table, seat), claim_ms = table_claim_ms(table, seat);
    char *name = words_name(table_stream(table, NO_SEAT), seat);
    char *grace = words_duration(grace_ms), *claim = words_duration(claim_ms);

    say("%s is away%s%s.", name, grace_ms < 0 ? "" : "; grace left: ", grace_ms < 0 ? "" : grace);
    if (table_seat(table) != NO_SEAT && claim_ms != TABLE_NO_LIMIT)
        say("You may /claim the win %s%s.", claim_ms ? "in " : "now", claim_ms ? claim : "");
    free(claim);
    free(grace);
    free(name);
}

void match_print_status(struct session *session)
{
    const struct table *table = session->table;

    say_players(table_stream(table, NO_SEAT));
    say_turn(table);
    for (int seat = 0; seat < SEATS; seat++)
        if (table->away[seat])
            say_absence(table, seat);
    if (table->link_down)
        say("The connection is lost. Trying again...");
}

static void say_legal(const struct table *table)
{
    const json_t *legal = table ? table_legal(table) : NULL;

    if (!legal)
        say("It is not your move.");
    for (size_t i = 0; i < json_array_size(legal); i++)
        if (json_is_string(json_array_get(legal, i)))
            say("%s", json_string_value(json_array_get(legal, i)));
}

void match_print_help(struct session *session)
{
    const struct game *game = session->table ? session->table->game : NULL;

    if (!game) {
        commands_list();
        return;
    }
    command_print_wrapped(stdout, game_text(game)->rules, 0);
    fputs(game_text(game)->actions, stdout);
    say("Or type: legal (lists every action), resign, help, or /help for more commands.");
}

static void ask_for_move(struct session *session)
{
    if (session->board_ply != session->table->ply)
        match_print_board(session);
    say_turn(session->table);
}

/* Without escape codes, a screen is hidden by scrolling it away. */
void match_hand_over(struct session *session)
{
    const struct table *table = session->table;
    const struct transcript *stream = table_stream(table, table_seat(table));
    char *name = words_name(stream, table_seat(table));

    session->handover = (session->handover + 1) % (HANDOVER_SHOW + 1);
    if (session->handover == HANDOVER_HIDE) {
        say("Press Enter to hide this, and pass the keyboard to %s.", name);
    } else if (session->handover == HANDOVER_SHOW) {
        for (int i = 0; i < LINES_TO_HIDE; i++)
            putchar('\n');
        say("%s: press Enter when only you can see.", name);
    } else if (table_legal(table)) {
        if (table->ply > 0)
            say_ply(stream, table->ply, NO_SEAT);
        ask_for_move(session);
    }
    free(name);
}

static void on_turn(struct session *session)
{
    const struct table *table = session->table;

    if (session->on_terminal && is_shared(table) && table->game->has_secrets &&
        session->board_ply != table->ply) {
        session->handover = HANDOVER_NONE;
        match_hand_over(session);
    } else {
        ask_for_move(session);
    }
}

static void say_waiting(struct session *session)
{
    const struct table *table = session->table;

    say("Match %s on %s is waiting for its seats to be taken.", table->code,
        table->venue.server_name);
    if (table->venue.kind == VENUE_HOSTED) {
        char *command = hosting_join_command(session->app->hosting, 0, table->code);
        char *link = hosting_web_link(session->app->hosting, table->code);
        say("To join it: %s   or   %s", command, link);
        free(link);
        free(command);
    }
}

/* A watcher of a game with secrets has nothing to see on its board. */
void match_catch_up(struct session *session)
{
    const struct table *table = session->table;

    if (table && table->phase == TABLE_WAITING)
        say_waiting(session);
    else if (table && table->phase == TABLE_PLAYING && session->board_ply != table->ply &&
             (table_seat(table) != NO_SEAT || !table->game->has_secrets))
        match_print_board(session);
}

/* Most waits end at once, and are not worth a line. */
static void on_changed(struct session *session)
{
    const struct timeval delay = clock_interval(WAIT_WORTH_TELLING_MS);

    if (session->invited || session->table->phase != TABLE_WAITING ||
        venue_is_private(&session->table->venue))
        return;
    session->invited = true;
    evtimer_add(session->catch_up, &delay);
}

static void on_started(struct session *session)
{
    const struct table *table = session->table;

    session->invited = false;
    session->board_ply = -1;
    event_del(session->catch_up);
    say_players(table_stream(table, NO_SEAT));
    if (table->venue.kind == VENUE_TEMPORARY)
        say("Another highwave is playing here, so this match is unrecorded and cannot be "
            "continued.");
    if (table_seat(table) != NO_SEAT)
        say("Type an action, or: help, legal, resign.");
    if (!is_shared(table))
        event_active(session->catch_up, 0, 0);
}

/* Of two at one keyboard, neither is told the other's old moves in a catch-up. */
static void on_moved(struct session *session)
{
    const struct table *table = session->table;

    if (is_shared(table) && table->game->has_secrets && session->board_ply != table->ply - 1)
        return;
    say_ply(table_stream(table, (table->ply - 1) % SEATS), table->ply, spoken_to(table));
    if (table_seat(table) == NO_SEAT)
        event_active(session->catch_up, 0, 0);
}

static void end_unless_wanted(struct session *session)
{
    if (!session->on_terminal && !session->app->hosting)
        session_stop(session, EXIT_SUCCESS);
}

static void on_logged(struct session *session)
{
    const struct table *table = session->table;
    char *program = process_command("highwave");

    match_print_board(session);
    if (table->log_path)
        say("The log is saved in %s", table->log_path);
    if (table->next_level)
        say("You have the measure of this level. Try: %s play %s --level %s", program,
            table->game->name, table->next_level);
    if (session->on_terminal)
        say("Type %s/lobby or /quit.", table_seat(table) == NO_SEAT ? "" : "/rematch, ");
    else if (session->app->hosting)
        say("Hosting goes on until it is interrupted.");
    free(program);
    end_unless_wanted(session);
}

static void on_note(struct session *session)
{
    const struct table *table = session->table;
    const struct table_note *note = &table->notes[table->note_count - 1];

    /* Marked, so that nobody's chat can pass for the game's own words. */
    say("%s%s", note->chat ? "[chat] " : "", note->text);
    if (table->phase == TABLE_OVER && table->link_down)
        end_unless_wanted(session);
}

static void on_failed(struct session *session)
{
    const struct table *table = session->table;

    if (table_stream(table, NO_SEAT)->over)
        end_unless_wanted(session);
    if (!session->app->hosting && (!session->on_terminal || !*table->venue.server_name))
        session_stop(session, command_failure(&table->error));
    else
        session_complain(session, &table->error);
    session_say_how_to_continue(table);
    match_sit(session, NULL);
}

static void on_news(void *context, enum table_news news)
{
    struct session *session = context;
    const struct table *table = session->table;

    switch (news) {
    case NEWS_CHANGED:
        on_changed(session);
        break;
    case NEWS_STARTED:
        on_started(session);
        break;
    case NEWS_MOVED:
        on_moved(session);
        break;
    case NEWS_TURN:
        on_turn(session);
        break;
    case NEWS_NOTE:
        on_note(session);
        break;
    case NEWS_REFUSED:
        session_complain(session, &table->error);
        break;
    case NEWS_OVER:
        session->handover = HANDOVER_NONE;
        say_and_free(words_result(table_stream(table, NO_SEAT), spoken_to(table)));
        break;
    case NEWS_LOGGED:
        on_logged(session);
        break;
    case NEWS_FAILED:
        on_failed(session);
        break;
    }
    session_take_lines_soon(session);
}

void match_sit(struct session *session, struct table *table)
{
    table_close(session->table);
    session->table = table;
    session->invited = false;
    session->handover = HANDOVER_NONE;
    if (table)
        table_listen(table, on_news, session);
}

void match_take_line(struct session *session, const char *line)
{
    struct table *table = session->table;

    if (strcasecmp(line, "help") == 0)
        match_print_help(session);
    else if (strcasecmp(line, "legal") == 0)
        say_legal(table);
    else if (!table)
        say("You are in no match. Type /help for the commands.");
    else if (!(strcasecmp(line, "resign") == 0 ? table_resign(table) : table_act(table, line)))
        session_complain(session, &table->error);
}

void plain_replay(const struct transcript *log)
{
    say_players(log);
    for (int ply = 0; ply < log->state_count; ply++) {
        if (ply > 0)
            say_ply(log, ply, NO_SEAT);
        print_board(log, ply, NO_SEAT);
    }
    say_and_free(log->over ? words_result(log, NO_SEAT)
                           : xstrdup("The log ends here, unfinished."));
}
