/* The /commands. */
#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "client/app/own_matches.h"
#include "client/net/destination.h"
#include "client/plain/console.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

/* Takes the next word off the front of a line; "" at its end. */
static char *next_word(char **rest)
{
    char *word = *rest, *end = word + strcspn(word, " ");

    *rest = end + strspn(end, " ");
    *end = '\0';
    return word;
}

/* What a command's function gets. `rest` is the line after the command's name. */
struct command_call {
    struct console *console;
    struct client_match *match;
    char *rest;
    struct why why;
};

static bool check_sent(struct command_call *call, bool sent)
{
    if (!sent)
        call->why = call->match->error;
    return sent;
}

static bool enter_match(struct command_call *call, struct client_match *match)
{
    if (match)
        console_set_match(call->console, match);
    return match != NULL;
}

static bool run_chat(struct command_call *call)
{
    return check_sent(call, client_match_chat(call->match, call->rest));
}

static bool set_muted(struct command_call *call, bool muted)
{
    if (!check_sent(call, client_match_mute(call->match, muted)))
        return false;
    say(muted ? "You no longer see your opponent's chat. /unmute undoes that."
              : "You see your opponent's chat again.");
    return true;
}

static bool run_mute(struct command_call *call)
{
    return set_muted(call, true);
}

static bool run_unmute(struct command_call *call)
{
    return set_muted(call, false);
}

static bool run_bot(struct command_call *call)
{
    const struct game *game = call->match->game;
    struct bot_options options = BOT_OPTIONS_DEFAULT;

    if (!game)
        return refuse(&call->why, "only the creator of an open match can ask for a bot");
    const char *usual = call->console->app->preferences.games[game_index(game)].level;
    return bot_options_set_level(&options, game, *call->rest ? call->rest : usual, &call->why) &&
           check_sent(call, client_match_add_bot(call->match, &options));
}

static bool run_board(struct command_call *call)
{
    if (call->match->ply < 0)
        return refuse(&call->why, "the match has not started");
    console_print_board(call->console);
    console_print_status(call->console);
    return true;
}

static bool run_undo(struct command_call *call)
{
    struct console *console = call->console;
    const struct phrase cost = client_match_cost_of_taking_back(call->match);

    console->undo_warned = *cost.text && console->on_terminal && !console->undo_warned;
    if (console->undo_warned)
        say("%s Type /undo again to do it.", cost.text);
    return console->undo_warned || check_sent(call, client_match_take_back(call->match));
}

static bool run_threats(struct command_call *call)
{
    static const char *const words[] = {"off", "on"};
    struct console *console = call->console;
    int on = *call->rest ? text_index(call->rest, words, COUNT_OF(words)) : !console->warns;

    if (on < 0)
        return refuse(&call->why, "/threats takes on or off");
    console->warns = on;
    console->warns_by_choice = true;
    say("Warnings of threats are %s.", words[on]);
    console_print_threat(console);
    return true;
}

static bool run_leave(struct command_call *call)
{
    const struct phrase cost = client_match_cost_of_leaving(call->match);

    say("You leave the match.%s%s", *cost.text ? " " : "", cost.text);
    console_set_match(call->console, NULL);
    if (!call->console->on_terminal)
        console_stop(call->console, EXIT_FAILURE);
    return true;
}

static bool run_lobby(struct command_call *call)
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

static bool run_create(struct command_call *call)
{
    struct console *console = call->console;
    const struct game *game =
        *call->rest ? game_find(next_word(&call->rest), &call->why) : games[0];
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
        ok = take_create_word(&setup, next_word(&call->rest), &call->why);
    ok = ok &&
         enter_match(call, client_match_create(console->app, &console->server, &setup, &call->why));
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
}

/* Only the code of a link counts, unless the console is on no shared server yet. */
static bool follow_link(struct command_call *call)
{
    struct server_target server;

    if (!server_target_is_private(&call->console->server) || !destination_is_link(call->rest))
        return true;
    if (!server_target_parse(call->rest, &server, &call->why))
        return false;
    switch_server(call->console, &server);
    return true;
}

static bool run_join(struct command_call *call)
{
    struct console *console = call->console;
    const struct game *game = game_find(call->rest, NULL);

    if (!follow_link(call))
        return false;
    if (server_target_is_private(&console->server))
        return refuse(&call->why, "nobody else plays on this server; try /create or /servers");
    return enter_match(call, client_match_join(console->app, &console->server,
                                               game || !*call->rest ? NULL : call->rest, game,
                                               &console->who, &call->why));
}

static bool run_watch(struct command_call *call)
{
    struct console *console = call->console;

    return follow_link(call) &&
           enter_match(call, client_match_watch(console->app, &console->server, call->rest,
                                                console->who.name, &call->why));
}

static bool run_continue(struct command_call *call)
{
    json_auto_t *saved = seats_find(*call->rest ? call->rest : NULL, &call->why);

    if (!saved || !enter_match(call, client_match_continue(call->console->app, saved, &call->why)))
        return false;
    switch_server(call->console, &call->console->match->server);
    return true;
}

static bool run_name(struct command_call *call)
{
    if (*call->rest && !seat_plan_set_name(&call->console->who, call->rest, &call->why))
        return false;
    say("You play your next match as %s.", call->console->who.name);
    return true;
}

static bool run_players(struct command_call *call)
{
    static const char *const verbs[] = {"add", "delete", "matches", "code", "redeem", NULL};
    struct records_request request = {.verb = next_word(&call->rest)};

    if (text_equal(request.verb, "redeem"))
        request.code = next_word(&call->rest);
    request.name = call->rest;
    if (text_listed(request.verb, verbs) && !*request.name)
        return refuse(&call->why, "that needs a player's name");
    if (*request.verb && !text_listed(request.verb, verbs) &&
        !(request.game = game_find(request.verb, &call->why)))
        return false;
    lists_records(call->console, &request);
    return true;
}

static bool run_record(struct command_call *call)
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

static bool run_servers(struct command_call *call)
{
    struct console *console = call->console;

    lan_search_free(console->search);
    console->search = lan_search_start(console->app->base, on_search, console, &call->why);
    return console->search != NULL;
}

static bool run_connect(struct command_call *call)
{
    const struct lan_search *search = call->console->search;
    char *where = next_word(&call->rest);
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

static bool run_invite(struct command_call *call)
{
    return show_invitation(call, invitation_print);
}

static bool run_qr(struct command_call *call)
{
    return show_invitation(call, invitation_print_qr);
}

enum allowed { ANYWHERE, IN_A_MATCH, WITH_NO_SEAT };

/* A command has one of the three functions. An entry with none only adds a line of help. */
static const struct command {
    const char *name, *operands, *help;
    enum allowed allowed;
    bool (*run)(struct command_call *call);
    bool (*request)(struct client_match *match); /* sends a request that has no operands */
    void (*action)(struct console *console);     /* has no operands, and cannot fail */
} commands[] = {
    {"chat", "TEXT", "say it to everyone in the match", IN_A_MATCH, run_chat},
    {"mute", "", "hide your opponent's chat", IN_A_MATCH, run_mute},
    {"unmute", "", "show it again", IN_A_MATCH, run_unmute},
    {"draw", "", "offer a draw, or accept one", IN_A_MATCH, NULL, client_match_offer_draw},
    {"decline", "", "decline a draw or a rematch", IN_A_MATCH, NULL, client_match_decline},
    {"withdraw", "", "take back your offer of a draw", IN_A_MATCH, NULL,
     client_match_withdraw_draw},
    {"claim", "", "take the win from one who is a minute away", IN_A_MATCH, NULL,
     client_match_claim},
    {"resign", "", "give the match up", IN_A_MATCH, NULL, client_match_resign},
    {"rematch", "", "play again, with the seats swapped", IN_A_MATCH, NULL, client_match_rematch},
    {"undo", "", "take back your move, against the computer", IN_A_MATCH, run_undo},
    {"threats", "[on|off]", "warn when you could be hit next move", IN_A_MATCH, run_threats},
    {"bot", "[LEVEL]", "have the computer take the empty seat", IN_A_MATCH, run_bot},
    {"board", "", "the board, the clock and who is away", IN_A_MATCH, run_board},
    {"rules", "", "the rules, and how to type a move", IN_A_MATCH, .action = console_print_help},
    {"leave", "", "leave the match without resigning", IN_A_MATCH, run_leave},
    {"lobby", "[open|running|finished]", "list the server's matches", ANYWHERE, run_lobby},
    {"more", "", "the next page of a list", ANYWHERE, .action = lists_more},
    {"create", "GAME [NAME=VALUE]...", "open a match; add private, or watch", WITH_NO_SEAT,
     run_create},
    {"join", "CODE|GAME", "take a seat", WITH_NO_SEAT, run_join},
    {"watch", "CODE", "watch, or fetch a finished match's log", WITH_NO_SEAT, run_watch},
    {"continue", "[CODE]", "take up a match that you left", WITH_NO_SEAT, run_continue},
    {"name", "NAME", "the name for your next match", ANYWHERE, run_name},
    {"record", "", "keep your results here, under your name", ANYWHERE, run_record},
    {"players", "[GAME]", "the server's records", ANYWHERE, run_players},
    {"players", "add|delete|matches NAME", "record a name, delete it, or list its past"},
    {"players", "code NAME", "as the host: a code for a lost key"},
    {"players", "redeem CODE NAME", "get a new key with such a code"},
    {"servers", "", "look for servers on the LAN", ANYWHERE, run_servers},
    {"connect", "HOST [PASSWORD-FILE]", "go to another server", WITH_NO_SEAT, run_connect},
    {"invite", "", "as the host: how friends can join", ANYWHERE, run_invite},
    {"qr", "", "as the host: the web link as a QR code", ANYWHERE, run_qr},
    {"help", "", "this list", ANYWHERE, .action = commands_list},
    {"quit", "", "end the program", ANYWHERE, .action = console_quit},
    {"exit", "", "the same", ANYWHERE, .action = console_quit},
};

void commands_list(struct console *console)
{
    (void)console;
    for (const struct command *each = commands; each < commands + COUNT_OF(commands); each++)
        say("/%s %-*s %s", each->name, 32 - (int)strlen(each->name), each->operands, each->help);
}

static bool run(const struct command *command, struct command_call *call)
{
    struct client_match *match = call->match;

    if (command->allowed == IN_A_MATCH && !match)
        return refuse(&call->why, "you are in no match");
    if (command->allowed == WITH_NO_SEAT && match && match->phase == CLIENT_PLAYING &&
        client_match_seat(match) != NO_SEAT)
        return refuse(&call->why, "you are playing a match; /resign or /leave it first");
    if (command->run)
        return command->run(call);
    if (command->request)
        return match && check_sent(call, command->request(match));
    command->action(call->console);
    return true;
}

static const struct command *find(const char *name, size_t length)
{
    for (const struct command *each = commands; each < commands + COUNT_OF(commands); each++)
        if (strlen(each->name) == length && strncasecmp(each->name, name, length) == 0)
            return each;
    return NULL;
}

bool commands_include(const char *line)
{
    const struct command *command = find(line, strcspn(line, " \n"));

    /* With no slash these two belong to the match, and wait for its turn as a move does. */
    return *line == '/' ||
           (command && !text_listed(command->name, (const char *[]){"help", "resign", NULL}));
}

void commands_run(struct console *console, char *line)
{
    struct command_call call = {console, console->match, line + (*line == '/')};
    const char *name = next_word(&call.rest);
    const struct command *command = find(name, strlen(name));

    console->warned &= command && command->action == console_quit;
    console->undo_warned &= command && command->run == run_undo;
    if (!command)
        say("There is no command /%s. Type /help for the list.", name);
    else if (!run(command, &call))
        console_report_error(console, &call.why);
}
