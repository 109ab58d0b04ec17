/* Lists of matches, players, servers and logs, and changes to the records. */
#include "client/app/words.h"
#include "client/plain/console.h"
#include "common/memory.h"
#include "common/os/process.h"
#include "common/text.h"

#include <stdlib.h>

enum { PAGE_SIZE = 20 };

static void done(struct console *console)
{
    if (console->one_request)
        console_stop(console, EXIT_SUCCESS);
}

static void say_match(const json_t *match)
{
    bool finished = json_object_get(match, "reason") != NULL;
    char *players = words_players(match), *date = words_date(json_text(match, "created"));
    char *detail = finished ? words_outcome(match) : words_settings(match);

    say("  %s  %s  %-11s  %s%s%s", json_text(match, "match"), date, words_game(match), players,
        *detail ? "; " : "", detail);
    free(detail);
    free(date);
    free(players);
}

/* Takes over the request for the page after this one. A script gets every page. */
static void offer_next_page(struct console *console, json_t *request)
{
    json_replace(&console->next_page, request);
    if (console->one_request)
        lists_more(console);
    else
        say("Type /more for the next page.");
}

static void on_matches(void *context, const json_t *answer, const struct why *why)
{
    struct console *console = context;
    const json_t *matches = json_object_get(answer, "matches"),
                 *next = json_object_get(answer, "next");

    if (!answer) {
        console_complain(console, why);
        return;
    }
    say("%s %s matches%s%s on %s%s", json_array_size(matches) ? "The" : "No",
        json_text(answer, "status"), *console->past_of ? " of " : "", console->past_of,
        console->lobby->server.server_name, json_array_size(matches) ? ":" : ".");
    for (size_t i = 0; i < json_array_size(matches); i++)
        say_match(json_array_get(matches, i));
    if (next && !json_is_null(next))
        offer_next_page(console, json_pack("{ss ss so si}", "type", "list_matches", "status",
                                           json_text(answer, "status"), "before",
                                           json_deep_copy(next), "limit", PAGE_SIZE));
    else
        done(console);
}

/* The list is printed again only for someone who has nothing else to look at. */
static void on_lobby_news(void *context, enum lobby_news news)
{
    struct console *console = context;

    if (news == LOBBY_CHANGED && console->listing &&
        (!console->match || console->match->phase == CLIENT_OVER))
        lobby_ask(console->lobby, json_copy(console->listing), on_matches, console);
}

/* NULL after a complaint. */
static struct lobby *lists_lobby(struct console *console)
{
    struct why why;

    if (console->lobby && console->lobby->status != LINK_FAILED)
        return console->lobby;
    lobby_close(console->lobby);
    console->lobby = lobby_open(console->app, &console->server, on_lobby_news, console, &why);
    if (!console->lobby)
        console_complain(console, &why);
    return console->lobby;
}

static void forget_list(struct console *console)
{
    json_replace(&console->listing, NULL);
    json_replace(&console->next_page, NULL);
    console->past_of[0] = '\0';
}

void lists_matches(struct console *console, const char *status)
{
    forget_list(console);
    console->listing = json_pack("{ss ss si sb}", "type", "list_matches", "status", status, "limit",
                                 PAGE_SIZE, "notify", console->on_terminal);
    if (lists_lobby(console))
        lobby_ask(console->lobby, json_copy(console->listing), on_matches, console);
}

static json_t *players_request(const char *game, int offset)
{
    return json_pack("{ss ss si si}", "type", "list_players", "game", game, "offset", offset,
                     "limit", PAGE_SIZE);
}

static void on_players(void *context, const json_t *answer, const struct why *why)
{
    struct console *console = context;
    const json_t *players = json_object_get(answer, "players");
    int next = json_int(answer, "next", 0);

    if (!answer) {
        console_complain(console, why);
        return;
    }
    say("%s records on %s:", words_game(answer), console->lobby->server.server_name);
    say(json_array_size(players) ? "  " RECORD_HEADINGS "  Name" : "  no players yet");
    for (size_t i = 0; i < json_array_size(players); i++) {
        char *figures = words_record(json_array_get(players, i));
        say("  %s  %s", figures, json_text(json_array_get(players, i), "name"));
        free(figures);
    }
    if (next > 0)
        offer_next_page(console, players_request(json_text(answer, "game"), next));
    else if (console->games_to_list && *console->games_to_list)
        lobby_ask(console->lobby, players_request((*console->games_to_list++)->name, 0), on_players,
                  console);
    else
        done(console);
}

void lists_more(struct console *console)
{
    json_auto_t *request = console->next_page;

    console->next_page = NULL;
    if (!request)
        say("There is no more.");
    else if (!lists_lobby(console))
        return;
    else if (*console->past_of)
        lobby_list_past(console->lobby, console->past_of, json_object_get(request, "before"),
                        PAGE_SIZE, on_matches, console);
    else
        lobby_ask(console->lobby, json_incref(request),
                  message_is(request, "list_players") ? on_players : on_matches, console);
}

static void on_changed(void *context, const json_t *answer, const struct why *why)
{
    struct console *console = context;

    if (!answer) {
        console_complain(console, why);
        return;
    }
    say_and_free(words_record_change(answer, console->lobby->server.server_name));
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
        text_clean(console->past_of, sizeof console->past_of, request->name);
        lobby_list_past(lobby, request->name, NULL, PAGE_SIZE, on_matches, console);
    } else {
        console->games_to_list = request->game ? NULL : games + 1;
        lobby_ask(lobby, players_request((request->game ? request->game : games[0])->name, 0),
                  on_players, console);
    }
}

void plain_print_servers(const struct lan_search *search)
{
    for (int i = 0; i < search->count; i++) {
        const struct found_server *server = &search->servers[i];
        char *offer = words_server(&server->notice);
        say("%d. %s at %s: %s", i + 1, server->notice.name, address_text(&server->address).text,
            offer);
        free(offer);
    }
}

void plain_print_logs(const json_t *logs)
{
    if (json_array_size(logs) == 0)
        say("No match has been played or hosted here yet.");
    for (size_t i = 0; i < json_array_size(logs); i++) {
        const json_t *log = json_array_get(logs, i);
        char *date = words_date(json_text(log, "started")), *players = words_players(log);
        char *outcome = words_outcome(log), *path = shell_quote(json_text(log, "path"));
        say("%s  %-11s  %s; %s", date, words_game(log), players, outcome);
        say("    %s", path);
        free(path);
        free(outcome);
        free(players);
        free(date);
    }
}
