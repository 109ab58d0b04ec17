/* Printing a tournament as it goes. */
#include "client/app/invitation.h"
#include "client/app/record_offer.h"
#include "client/app/tournament/tournament_words.h"
#include "client/app/words.h"
#include "client/plain/console.h"
#include "common/os/clock.h"
#include "common/os/command_line.h"

#include <stdlib.h>

enum { CROSS_COLUMNS = 12 };

void say_standings(const struct client_tournament *tournament, size_t most)
{
    const json_t *state = tournament->state, *standings = json_object_get(state, "standings"),
                 *standing;
    int own = json_int(json_object_get(state, "you"), "entrant", 0);
    bool is_over = json_is(state, "status", "finished");
    size_t i;

    say("%s (%s), %s: %s", tournament_words_title(state).text, tournament_words_format(state).text,
        tournament_words_status(tournament, clock_ms()).text,
        text_count((int)json_array_size(standings), "entrant").text);
    if (json_array_size(standings))
        say("Rank " STANDING_HEADINGS "  Name");
    json_array_foreach (standings, i, standing)
        if (i < most || json_int(standing, "entrant", -1) == own)
            say("%4d %s  %s%s%s", json_int(standing, "rank", 0),
                tournament_words_figures(standing).text, words_player(standing).text,
                is_over ? "" : ": ", is_over ? "" : json_text(standing, "state"));
}

static void say_cross_rows(const struct client_tournament *tournament, size_t first, size_t end)
{
    const json_t *standings = json_object_get(tournament->state, "standings"), *standing;
    size_t row;

    fputs(" No.", stdout);
    for (size_t column = first; column < end; column++)
        printf(" %4zu", column + 1);
    putchar('\n');
    json_array_foreach (standings, row, standing) {
        printf("%4zu", row + 1);
        for (size_t column = first; column < end; column++) {
            const struct phrase cell =
                tournament_words_cell(tournament, json_int(standing, "entrant", 0),
                                      json_int(json_array_get(standings, column), "entrant", 0));
            printf(" %4s", row == column ? "x" : *cell.text ? cell.text : ".");
        }
        say("  %s", words_player(standing).text);
    }
}

static void say_cross_table(const struct client_tournament *tournament)
{
    size_t count = json_array_size(json_object_get(tournament->state, "standings"));

    for (size_t first = 0; first < count; first += CROSS_COLUMNS)
        say_cross_rows(tournament, first,
                       first + CROSS_COLUMNS < count ? first + CROSS_COLUMNS : count);
    say("A row's points against each column; * is being played. /tournament matches has their "
        "codes.");
}

static void say_matches(const struct client_tournament *tournament)
{
    const json_t *match;
    size_t i;

    json_array_foreach (json_object_get(tournament->state, "matches"), i, match)
        say("  %-6s  %s", json_text(match, "match"),
            tournament_words_match(tournament, match).text);
    say(i ? "/watch and a code follows a match, or fetches its log." : "No match has begun yet.");
}

void say_tournament_link(const struct client_tournament *tournament, bool as_qr)
{
    char *command = invitation_command(tournament->app, &tournament->server, tournament->code);
    const struct phrase link =
        invitation_link(tournament->app, &tournament->server, tournament->code);

    say("To enter it: %s%s%s", command, *link.text ? "   or   " : "", link.text);
    if (as_qr && *link.text)
        say_qr(link.text);
    free(command);
}

static double all_points(const json_t *state)
{
    const json_t *standing;
    double sum = 0;
    size_t i;

    json_array_foreach (json_object_get(state, "standings"), i, standing)
        sum += json_number_value(json_object_get(standing, "points"));
    return sum;
}

static void say_introduction(const struct console *console)
{
    const struct client_tournament *tournament = console->tournament;

    say("Tournament %s. %s.", tournament->code, tournament_words_rules(tournament->state).text);
    say("%s", tournament_words_tie_breaks(tournament->state).text);
    if (client_tournament_is_organizer(tournament))
        say_tournament_link(tournament, false);
    if (console->on_terminal)
        say("/tournament lists what you can do.");
}

void console_follow_tournament(struct console *console)
{
    struct client_tournament *tournament = console->tournament;
    const json_t *state = tournament->state, *you = json_object_get(state, "you");
    bool is_over = json_is(state, "status", "finished");
    const struct phrase stage = text_format(
        "%s %d %s %d %zu", json_text(state, "status"), json_flag(state, "closing"),
        json_text(you, "state"), json_int(you, "forfeit_ms", -1) >= 0,
        json_is(state, "status", "open") ? json_array_size(json_object_get(state, "standings"))
                                         : 0);
    bool is_first = !*console->told_stage.text,
         is_new = !text_equal(stage.text, console->told_stage.text);

    if (!state || (console->match && !console->match_is_done))
        return;
    if (is_first)
        say_introduction(console);
    if (is_first || all_points(state) != console->told_points ||
        (is_new && (is_over || json_is(state, "status", "open"))))
        say_standings(tournament, is_over ? SIZE_MAX : LEADERS);
    if (is_new && !client_tournament_is_entering(tournament) &&
        !(console->match && client_tournament_user_is(tournament, "playing")))
        say("%s", tournament_words_next(tournament, clock_ms()).text);
    console->told_stage = stage;
    console->told_points = all_points(state);
    if (!console->on_terminal && is_over && !console->app->hosting)
        console_stop(console, EXIT_SUCCESS);
    else if (!console->on_terminal)
        client_tournament_end_rest(tournament);
}

static void say_if_fetched(struct console *console)
{
    if (!console->awaited_list || json_int(console->tournament->state, "next", 0))
        return;
    (console->awaited_list == LIST_CROSS_TABLE ? say_cross_table
                                               : say_matches)(console->tournament);
    console->awaited_list = LIST_NONE;
    client_tournament_want_all_matches(console->tournament, false);
}

static void on_refused(struct console *console)
{
    if (!console->on_terminal && !console->app->hosting)
        console_stop(console, command_failure(&console->tournament->error));
    else
        console_report_error(console, &console->tournament->error);
    if (console->tournament->has_failed)
        console_close_tournament(console);
}

static void on_news(void *context, enum tournament_news news)
{
    struct console *console = context;
    struct client_tournament *tournament = console->tournament;

    if (news == TOURNAMENT_PAIRED) {
        console_say_how_to_continue(console->match);
        console_set_match(console, tournament->paired);
        console_ring(console);
    } else if (news == TOURNAMENT_REFUSED || news == TOURNAMENT_FAILED) {
        on_refused(console);
    } else {
        if (tournament->link_down != console->told_link_down && !console->match)
            say_link_status(tournament->link_down);
        console->told_link_down = tournament->link_down;
        console_follow_tournament(console);
        say_if_fetched(console);
    }
    if (news != TOURNAMENT_OFFER)
        return;
    console->enters_once_recorded = true;
    say("%s To enter with one, type /record; to enter as a guest, /tournament enter.",
        record_offer_text(tournament->who.name).text);
}

void console_close_tournament(struct console *console)
{
    client_tournament_close(console->tournament);
    console->tournament = NULL;
    console->awaited_list = LIST_NONE;
    console->enters_once_recorded = console->told_link_down = false;
    *console->told_stage.text = '\0';
}

bool console_set_tournament(struct console *console, struct client_tournament *tournament)
{
    if (!tournament)
        return false;
    console_close_tournament(console);
    console->tournament = tournament;
    client_tournament_listen(tournament, on_news, console);
    return true;
}
