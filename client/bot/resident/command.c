/* highwave-bot serve: its arguments. */
#include "client/bot/commands.h"
#include "client/bot/entrant/conduct.h"
#include "client/bot/resident/resident.h"
#include "client/net/destination.h"
#include "client/net/link.h"
#include "client/net/stop_signals.h"
#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/os/loop.h"
#include "common/os/secret.h"

#include <stdlib.h>

struct arguments {
    const char *connect, *game, *name, *match, *password_file, *fingerprint;
    int matches, think_ms;
    bool is_child;
    char code[MATCH_CODE_SIZE];
};

static bool read_arguments(struct arguments *given, const char *entrant,
                           struct resident_options *options, struct why *why)
{
    struct destination destination;

    if (!given->connect)
        return refuse(why, "give the server with --connect HOST[:PORT]");
    if (!given->game)
        return refuse(why, "give the game with --game GAME");
    if (!destination_parse(given->connect, &destination, why) ||
        !destination_expect(&destination.address, given->fingerprint, why) ||
        (given->match && !destination_parse_code(given->match, given->code, why)) ||
        !(options->game = game_find(given->game, why)) ||
        !entrant_parse(&options->entrant, entrant, options->game, why) ||
        (given->name && !name_check(given->name, why)))
        return false;
    if (given->name)
        text_clean(options->entrant.name, sizeof options->entrant.name, given->name);
    options->chats_errors = given->is_child;
    options->entrant.think_ms = given->think_ms;
    if (options->entrant.level && given->think_ms != BOT_UNSET)
        options->move_ms += given->think_ms;
    options->link =
        (struct link_options){destination.address, .name = options->entrant.name, .bot = true,
                              .give_up_seconds = given->is_child ? 1 : 0,
                              .owner = given->is_child ? OWNER_US_UNPINNED : OWNER_OTHER};
    return true;
}

static bool run(const struct arguments *given, const struct resident_options *options,
                struct why *why)
{
    struct event_base *base = allocated(event_base_new());
    struct stop_signals signals = stop_signals_watch(base, NULL, NULL);
    bool ok = given->match ? resident_visit(base, options, given->code, why)
                           : resident_run(base, options, given->matches, why);

    stop_signals_clear(&signals);
    loop_free(base);
    return ok;
}

int serve_command(int argc, char **argv)
{
    struct arguments given = {.matches = 4, .think_ms = BOT_UNSET};
    struct resident_options options = {.move_ms = 10000};
    const struct flag flags[] = {
        {"connect", "HOST[:PORT]", "the server, or the host's link", .text = &given.connect},
        {"game", "GAME", "what it may be challenged to", .text = &given.game},
        {"name", "NAME", "its name, in place of the entrant's", .text = &given.name},
        {"matches", "N", "the most at once; it declines any more (default 4)",
         .number = &given.matches, 1, RESIDENT_MATCHES_MAX},
        {"think-ms", "MS", "a level's time for a move", .number = &given.think_ms, 1,
         BOT_THINK_MS_MAX},
        {"move-ms", "MS", "a command that takes longer for a move has failed (default 10000)",
         .number = &options.move_ms, 1, MOVE_MS_MAX},
        {"password-file", "FILE", "the server's password is this file's first line",
         .text = &given.password_file},
        FINGERPRINT_FLAG(given.fingerprint),
        {"match", "CODE", "play only this match and its rematches, as a guest",
         .text = &given.match},
        {"child", NULL,
         "for programs that run it: tell of each failure in the chat, and stop when the server "
         "does",
         .on = &given.is_child},
        {0},
    };
    const struct command_line command = {
        "highwave-bot serve",
        "--connect HOST[:PORT] --game GAME ENTRANT [OPTION]...",
        "Stays on a server as a recorded player, and plays whoever challenges it. ENTRANT is a "
        "level, or NAME=COMMAND as in the arena. A command that fails is started again, three "
        "times for a move, and then it resigns. When it or the server is restarted, its matches "
        "go on.",
        "highwave-bot serve --connect attic --game laserwars 'mine=python3 bot.py'",
        flags,
        1,
        1,
    };
    struct word_list operands;
    char *password = NULL;
    struct why why;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    if (!read_arguments(&given, operands.words[0], &options, &why))
        return command_misuse(&command, "%s", why.text);
    if (given.password_file && !(password = secret_read_file(given.password_file, &why)))
        return command_failure(&why);
    options.link.password = password;
    status = run(&given, &options, &why) ? EXIT_SUCCESS : command_failure(&why);
    free(password);
    return status;
}
