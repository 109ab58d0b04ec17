/* A server's lists of matches and players, and changes to its records. */
#include "client/app/files/seats.h"
#include "client/app/own_matches.h"
#include "client/app/words.h"
#include "client/plain/console.h"
#include "client/plain/results.h"
#include "common/text.h"

#include <stdlib.h>

static void done(struct console *console)
{
    if (console->one_request)
        console_stop(console, EXIT_SUCCESS);
}

static void say_match(const json_t *match)
{
    bool finished = json_object_get(match, "reason") != NULL;
    const struct phrase detail = finished ? words_outcome(match) : words_rules(match);

    say("  %s  %s  %-11s  %s; %s", json_text(match, "match"),
        words_date(json_text(match, "created")).text, words_game(match), words_players(match).text,
        detail.text);
}

/* Fetches the next page for a script, or tells a person how to. False after the last page. */
static bool offer_next_page(struct console *console, const json_t *answer)
{
    console->next_page = json_int(answer, "next", 0);
    if (!console->next_page)
        return false;
    if (console->one_request)
        lists_more(console);
    else
        say("Type /more for the next page.");
    return true;
}

static void on_matches(void *context, const json_t *answer, const struct why *why)
{
    struct console *console = context;
    const json_t *matches = json_object_get(answer, "matches");

    if (!answer) {
        console_report_error(console, why);
        return;
    }
    say("%s %s matches%s%s on %s%s", json_array_size(matches) ? "The" : "No",
        json_text(answer, "status"), *console->listed_player ? " of " : "", console->listed_player,
        console->lobby->server.server_name, json_array_size(matches) ? ":" : ".");
    for (size_t i = 0; i < json_array_size(matches); i++)
        say_match(json_array_get(matches, i));
    if (console->on_terminal)
        console_offer_record(console, &console->lobby->server);
    if (!offer_next_page(console, answer))
        done(console);
}

/* When the lobby changes the list is printed again, unless a match is on show. */
static void on_lobby_news(void *context, enum lobby_news news)
{
    struct console *console = context;

    if (news == LOBBY_CHANGED && console->matches.notify &&
        (!console->match || console->match->phase == CLIENT_OVER))
        lobby_list_matches(console->lobby, console->matches, on_matches, console);
}

/* Returns NULL after reporting an error. */
static struct lobby *lists_lobby(struct console *console)
{
    struct why why;

    if (console->lobby && console->lobby->status != LINK_FAILED)
        return console->lobby;
    lobby_close(console->lobby);
    console->lobby = lobby_open(console->app, &console->server, on_lobby_news, console, &why);
    if (!console->lobby)
        console_report_error(console, &why);
    return console->lobby;
}

static void forget_list(struct console *console)
{
    console->matches = (struct list_matches_request){0};
    console->players = (struct list_players_request){0};
    console->next_page = 0;
    console->listed_player[0] = '\0';
}

/* All of them are listed once, and after that only one that has just started. */
static void on_own_matches(void *context, const char *started)
{
    struct console *console = context;
    json_auto_t *list = seats_list(NULL);
    const json_t *saved;
    size_t i;

    json_array_foreach (list, i, saved) {
        const char *code = json_text(saved, "match");
        bool is_news = !json_object_get(console->own_told, code) || text_equal(code, started);
        json_object_set_new(console->own_told, code, json_true());
        if (!is_news || !console->lobby ||
            !json_is(saved, "server_id", console->lobby->server.server_id) ||
            (console->match && text_equal(console->match->code, code)))
            continue;
        say("You have a match here (%s). Type /continue %s",
            own_matches_describe(console->app, saved).text, code);
        if (text_equal(code, started))
            console_ring(console);
    }
}

void lists_matches(struct console *console, enum match_status status)
{
    if (console->on_terminal && !console->own_matches &&
        !server_target_is_private(&console->server)) {
        json_replace(&console->own_told, json_object());
        console->own_matches =
            own_matches_watch(console->app, &console->server, on_own_matches, console);
    }
    console_club_is_coming(console);
    forget_list(console);
    console->matches =
        (struct list_matches_request){status, .limit = PAGE_USUAL, .notify = console->on_terminal};
    if (lists_lobby(console))
        lobby_list_matches(console->lobby, console->matches, on_matches, console);
}

static void list_players(struct console *console, const struct game *game, int offset);

static void on_players(void *context, const json_t *answer, const struct why *why)
{
    struct console *console = context;
    const json_t *players = json_object_get(answer, "players");
    const struct game *next_game =
        console->players.game ? games[game_index(console->players.game) + 1] : NULL;

    if (!answer) {
        console_report_error(console, why);
        return;
    }
    results_say_records(words_game(answer), console->lobby->server.server_name, players);
    if (offer_next_page(console, answer))
        return;
    if (console->lists_every_game && next_game)
        list_players(console, next_game, 0);
    else
        done(console);
}

static void list_players(struct console *console, const struct game *game, int offset)
{
    console->players = (struct list_players_request){game, offset, PAGE_USUAL};
    lobby_ask(console->lobby, list_players_request_write(console->players), on_players, console);
}

void lists_more(struct console *console)
{
    struct list_matches_request list = console->matches;

    list.before = console->next_page;
    console->next_page = 0;
    if (!list.before)
        say("There is no more.");
    else if (lists_lobby(console) && console->players.game)
        list_players(console, console->players.game, list.before);
    else if (console->lobby)
        lobby_list_matches(console->lobby, list, on_matches, console);
}

static void on_changed(void *context, const json_t *answer, const struct why *why)
{
    struct console *console = context;
    bool enters = console->enters_once_recorded && console->tournament;

    console->enters_once_recorded = false;
    if (!answer) {
        console_report_error(console, why);
        return;
    }
    say("%s", words_record_change(answer, console->lobby->server.server_name).text);
    console_reopen_club(console);
    if (enters)
        client_tournament_enter(console->tournament);
    done(console);
}

void lists_records(struct console *console, const struct records_request *request)
{
    struct lobby *lobby = lists_lobby(console);

    forget_list(console);
    if (!lobby)
        return;
    if (text_equal(request->verb, "add")) {
        lobby_add_player(lobby, request->name, on_changed, console);
    } else if (text_equal(request->verb, "delete")) {
        lobby_delete_player(lobby, request->name, on_changed, console);
    } else if (text_equal(request->verb, "code")) {
        lobby_issue_code(lobby, request->name, on_changed, console);
    } else if (text_equal(request->verb, "redeem")) {
        lobby_redeem_code(lobby, request->name, request->code, on_changed, console);
    } else if (text_equal(request->verb, "matches")) {
        text_clean(console->listed_player, sizeof console->listed_player, request->name);
        console->matches = (struct list_matches_request){MATCH_FINISHED, console->listed_player,
                                                         .limit = PAGE_USUAL};
        lobby_list_matches(lobby, console->matches, on_matches, console);
    } else {
        console->lists_every_game = !request->game;
        list_players(console, request->game ? request->game : games[0], 0);
    }
}
