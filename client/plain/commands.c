/* The /commands. */
#include "client/plain/command.h"
#include "common/memory.h"
#include "common/text.h"

#include <string.h>

char *command_next_word(char **rest)
{
    char *word = *rest, *end = word + strcspn(word, " ");

    *rest = end + strspn(end, " ");
    *end = '\0';
    return word;
}

bool command_enter_match(struct command_call *call, struct client_match *match)
{
    if (match)
        console_set_match(call->console, match);
    return match != NULL;
}

enum allowed { ANYWHERE, IN_A_MATCH, WITH_NO_SEAT };

/* A command has one of the three functions. An entry with none only adds a line of help. */
static const struct command {
    const char *name, *operands, *help;
    enum allowed allowed;
    command_runner *run;
    bool (*request)(struct client_match *match); /* sends a request that has no operands */
    void (*action)(struct console *console);     /* has no operands, and cannot fail */
} commands[] = {
    {"chat", "TEXT", "say it to everyone in the match", IN_A_MATCH, run_chat},
    {"mute", "", "hide your opponent's chat", IN_A_MATCH, run_mute},
    {"unmute", "", "show it again", IN_A_MATCH, run_unmute},
    {"draw", "", "offer a draw, or accept one", IN_A_MATCH, NULL, client_match_offer_draw},
    {"decline", "", "decline a draw, a rematch or a challenge", ANYWHERE, run_decline},
    {"withdraw", "", "take back your offer of a draw", IN_A_MATCH, NULL,
     client_match_withdraw_draw},
    {"claim", "", "win if your opponent is away for a minute", IN_A_MATCH, NULL,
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
    {"join", "CODE|GAME", "take a seat, or enter a tournament", WITH_NO_SEAT, run_join},
    {"watch", "CODE", "watch, or fetch a finished match's log", WITH_NO_SEAT, run_watch},
    {"continue", "[CODE]", "resume a match that you left", WITH_NO_SEAT, run_continue},
    {"people", "", "who is free to be challenged", ANYWHERE, run_people},
    {"challenge", "[GAME] NAME", "challenge one of them", WITH_NO_SEAT, run_challenge},
    {"accept", "", "accept a challenge", WITH_NO_SEAT, run_accept},
    {"tournaments", "", "list the server's tournaments", ANYWHERE, run_tournaments},
    {"tournament", "create|enter|pause|...", "alone, it lists what it can do", ANYWHERE,
     run_tournament},
    {"standings", "", "of the tournament that you follow", ANYWHERE, run_standings},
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
    {"admin", "who|mute|kick|ban|...", "as the host: alone, it lists what it can do", ANYWHERE,
     run_admin},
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
        return match && command_check_sent(call, command->request(match));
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

bool commands_need_club(const char *line)
{
    const char *name = line + (*line == '/');
    const struct command *command = find(name, strcspn(name, " "));

    return command && (command->run == run_people || command->run == run_tournaments ||
                       command->run == run_challenge);
}

void commands_run(struct console *console, char *line)
{
    struct command_call call = {console, console->match, line + (*line == '/')};
    const char *name = command_next_word(&call.rest);
    const struct command *command = find(name, strlen(name));

    console->quit_warned &= command && command->action == console_quit;
    console->undo_warned &= command && command->run == run_undo;
    if (!command)
        say("There is no command /%s. Type /help for the list.", name);
    else if (!run(command, &call))
        console_report_error(console, &call.why);
}
