/* The /commands that find a server, a match or a player. */
#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "client/app/own_matches.h"
#include "client/net/destination.h"
#include "client/plain/command.h"
#include "common/memory.h"

#include <string.h>

bool run_lobby(struct command_call *call)
{
    int kind = *call->rest
                   ? text_index(call->rest, match_status_names, COUNT_OF(match_status_names))
                   : MATCH_OPEN;

    if (kind < 0)
        return refuse(&call->why, "the lists are open, running and finished");
    lists_matches(call->console, kind);
    return true;
}

static bool take_create_word(struct setup *setup, char *word, struct why *why)
{
    char *equals = strchr(word, '=');

    if (equals) {
        *equals = '\0';
        return setup_set(setup, word, equals + 1, why);
    }
    if (strcasecmp(word, "private") == 0)
        setup->unlisted = true;
    else if (strcasecmp(word, "watch") == 0)
        setup->seats[0] = setup->seats[1];
    else
        return refuse(why, "expected NAME=VALUE, private or watch, not '%s'", word);
    return true;
}

bool run_create(struct command_call *call)
{
    struct console *console = call->console;
    const struct game *game =
        *call->rest ? game_find(command_next_word(&call->rest), &call->why) : games[0];
    struct setup setup;
    bool ok = true;

    if (!game)
        return false;
    if (!setup_init(&setup, game, &console->app->preferences, &call->why))
        console_report_error(console, &call->why);
    setup.seats[0] = console->who;
    setup.toss = true;
    if (!server_target_is_private(&console->server))
        setup.seats[1].kind = SEAT_OPEN;
    while (ok && *call->rest)
        ok = take_create_word(&setup, command_next_word(&call->rest), &call->why);
    ok = ok && command_enter_match(
                   call, client_match_create(console->app, &console->server, &setup, &call->why));
    setup_clear(&setup);
    return ok;
}

static void switch_server(struct console *console, const struct server_target *server)
{
    lobby_close(console->lobby);
    console->lobby = NULL;
    own_matches_stop(console->own_matches);
    console->own_matches = NULL;
    console->server = *server;
    console->club_is_told = false;
    console_reopen_club(console);
}

/* Only the code of a link counts, unless the console is on no shared server yet. */
static bool follow_link(struct command_call *call)
{
    struct server_target server;

    if (!server_target_is_private(&call->console->server) || !destination_is_url(call->rest))
        return true;
    if (!server_target_parse(call->rest, &server, &call->why))
        return false;
    switch_server(call->console, &server);
    return true;
}

bool run_join(struct command_call *call)
{
    struct console *console = call->console;
    const struct game *game = game_find(call->rest, NULL);

    if (!follow_link(call))
        return false;
    if (server_target_is_private(&console->server))
        return refuse(&call->why, "nobody else plays on this server; try /create or /servers");
    return command_enter_match(call, client_match_join(console->app, &console->server,
                                                       game || !*call->rest ? NULL : call->rest,
                                                       game, &console->who, &call->why));
}

bool run_watch(struct command_call *call)
{
    struct console *console = call->console;

    return follow_link(call) &&
           command_enter_match(call, client_match_watch(console->app, &console->server, call->rest,
                                                        console->who.name, &call->why));
}

bool run_continue(struct command_call *call)
{
    json_auto_t *saved = seats_find(*call->rest ? call->rest : NULL, &call->why);

    if (seats_is_tournament(saved))
        return console_set_tournament(
            call->console, client_tournament_continue(call->console->app, saved, &call->why));
    if (!saved ||
        !command_enter_match(call, client_match_continue(call->console->app, saved, &call->why)))
        return false;
    switch_server(call->console, &call->console->match->server);
    return true;
}

bool run_name(struct command_call *call)
{
    if (*call->rest && !seat_plan_set_name(&call->console->who, call->rest, &call->why))
        return false;
    console_reopen_club(call->console);
    say("You play your next match as %s.", call->console->who.name);
    return true;
}

bool run_players(struct command_call *call)
{
    static const char *const verbs[] = {"add", "delete", "matches", "code", "redeem", NULL};
    struct records_request request = {.verb = command_next_word(&call->rest)};

    if (text_equal(request.verb, "redeem"))
        request.code = command_next_word(&call->rest);
    request.name = call->rest;
    if (text_listed(request.verb, verbs) && !*request.name)
        return refuse(&call->why, "that needs a player's name");
    if (*request.verb && !text_listed(request.verb, verbs) &&
        !(request.game = game_find(request.verb, &call->why)))
        return false;
    lists_records(call->console, &request);
    return true;
}

bool run_record(struct command_call *call)
{
    call->console->who.kind = SEAT_PLAYER;
    lists_records(call->console, &(struct records_request){"add", call->console->who.name});
    return true;
}

static void on_search(void *context)
{
    const struct lan_search *search = ((struct console *)context)->search;

    if (!search->done)
        return;
    plain_print_servers(search);
    say(search->count ? "Type /connect and a number."
                      : "No server answered. " LAN_SEARCH_ADVICE ".");
}

bool run_servers(struct command_call *call)
{
    struct console *console = call->console;

    lan_search_free(console->search);
    console->search = lan_search_start(console->app->base, on_search, console, &call->why);
    return console->search != NULL;
}

bool run_connect(struct command_call *call)
{
    const struct lan_search *search = call->console->search;
    char *where = command_next_word(&call->rest);
    struct destination to = {0};
    long number;

    if (search && text_to_long(where, 1, search->count, &number))
        to.address = search->servers[number - 1].address;
    else if (!destination_parse(where, &to, &call->why))
        return false;
    struct server_target server = {SERVER_REMOTE, to.address};
    if (*call->rest && !server_target_read_password(&server, call->rest, &call->why))
        return false;
    console_set_match(call->console, NULL);
    console_close_tournament(call->console);
    switch_server(call->console, &server);
    if (*to.code) {
        call->rest = where;
        return to.only_watch ? run_watch(call) : run_join(call);
    }
    lists_matches(call->console, MATCH_OPEN);
    return true;
}

static bool show_invitation(struct command_call *call,
                            void (*print)(const struct hosting *, const char *))
{
    const struct client_match *match = call->match;

    if (!call->console->app->hosting)
        return refuse(&call->why, "this program is not hosting");
    hosting_find_addresses(call->console->app->hosting);
    print(call->console->app->hosting,
          match && match->phase == CLIENT_WAITING ? match->code : NULL);
    return true;
}

bool run_invite(struct command_call *call)
{
    return show_invitation(call, invitation_print);
}

bool run_qr(struct command_call *call)
{
    return show_invitation(call, invitation_print_qr);
}
