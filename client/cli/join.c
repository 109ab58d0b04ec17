/* `join` and `watch`. */
#include "client/app/club.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/flags.h"
#include "client/net/destination.h"
#include "client/plain/plain.h"
#include "client/tui/lan/lan.h"
#include "client/tui/tui.h"

#include <stdlib.h>

struct join_args {
    struct person_flags person;
    const char *password_file, *fingerprint, *host, *code;
    struct server_target server;
    struct seat_plan who;
    struct destination destination;
};

static int read_args(struct app *app, const struct command_line *command, int argc, char **argv,
                     struct join_args *args)
{
    struct destination *to = &args->destination;
    struct word_list operands;
    struct why why;
    int status = command_parse(command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    args->host = operands.words[0];
    if (!person_of_flags(app, &args->person, &args->who, &why) ||
        (args->host && !destination_parse(args->host, to, &why)) ||
        !destination_expect(&to->address, args->fingerprint, &why) ||
        (operands.count > 1 && !destination_parse_code(operands.words[1], to->code, &why)))
        return command_misuse(command, "%s", why.text);
    if (args->fingerprint && !args->host)
        return command_misuse(command, "--fingerprint needs the HOST that it belongs to");
    args->server.address = to->address;
    args->code = *to->code ? to->code : NULL;
    if (args->password_file &&
        !server_target_read_password(&args->server, args->password_file, &why))
        return command_failure(&why);
    return COMMAND_GO_ON;
}

static int show_lobby(struct ui *ui, const struct join_args *args)
{
    if (args->host)
        lan_show_lobby(ui, &args->server, &args->who, NULL);
    else
        lan_find_servers(ui, &args->who, args->server.password);
    return tui_run(ui, NULL);
}

static bool find_server(struct app *app, struct join_args *args, struct why *why)
{
    return (args->host || connect_by_discovery(app, &args->server.address, why)) &&
           connect_with_password(app, &args->server, why);
}

static int watch(struct app *app, const struct join_args *args)
{
    struct why why;

    return run_match(app, client_match_watch(app, &args->server, args->code, args->who.name, &why),
                     &args->person, &why);
}

static int watch_featured(struct app *app, const struct join_args *args)
{
    struct why why;

    if (!wants_full_screen(&args->person))
        return plain_featured(app, &args->server, args->who.name);

    struct ui *ui = ui_new(app);
    return tui_run(ui, lan_show_featured(ui, &args->server, args->who.name, &why) ? NULL : &why);
}

static int challenge(struct app *app, const struct join_args *args, const char *name,
                     const struct game *game)
{
    struct why why;
    struct club *club = club_open(app, &args->server, &args->who, NULL, NULL, &why);

    while (club && !club->people)
        event_base_loop(app->base, EVLOOP_ONCE);

    const json_t *person = club ? club_find(club, name, &why) : NULL;
    struct client_match *match = person ? club_challenge(club, person, game, &why) : NULL;
    club_close(club);
    return run_match(app, match, &args->person, &why);
}

int join_command(struct app *app, int argc, char **argv)
{
    struct join_args args = {0};
    const char *game_name = NULL, *opponent = NULL;
    bool list = false, lobby = false;
    const struct flag flags[] = {
        {"game", "GAME", "the oldest open match of that game, or else a new one",
         .text = &game_name},
        {"challenge", "NAME", "challenge a person or a bot who is free to play", .text = &opponent},
        {"lobby", NULL, "in plain text: list the open matches, and join none yet", .on = &lobby},
        {"list", NULL, "only list the servers on the LAN", .on = &list},
        PASSWORD_FLAG(args.password_file),
        FINGERPRINT_FLAG(args.fingerprint),
        PERSON_FLAGS(args.person),
        {0},
    };
    const struct command_line command = {
        "highwave join",
        "[HOST[:PORT] [CODE] | LINK] [OPTION]...",
        "Plays on someone's server. With no HOST it looks for one on the LAN. With neither a CODE "
        "nor --game, the full screen shows the lobby, and --plain takes the oldest open match or "
        "opens one. A tournament's CODE enters it. A LINK is the one that the host gives out for "
        "browsers.",
        "highwave join 192.168.1.20 --game laserwars --name mo",
        flags,
        .max_operands = 2,
    };
    struct why why;
    int status = read_args(app, &command, argc, argv, &args);

    if (status != COMMAND_GO_ON)
        return status;
    const struct game *game = game_name ? game_find(game_name, &why) : NULL;
    if (game_name && !game)
        return command_misuse(&command, "%s", why.text);
    if ((list && args.host) || (lobby && (game || args.code)))
        return command_misuse(&command, list ? "--list takes no HOST" : "--lobby joins no match");
    if (opponent && (list || lobby || args.code))
        return command_misuse(&command, "--challenge goes with neither a CODE, --list nor --lobby");
    if (list)
        return connect_by_discovery(app, NULL, &why) ? EXIT_SUCCESS : command_failure(&why);
    if (!game && !args.code && !opponent && wants_full_screen(&args.person))
        return show_lobby(ui_new(app), &args);
    if (!find_server(app, &args, &why))
        return command_failure(&why);
    if (opponent)
        return challenge(app, &args, opponent, game);
    if (lobby)
        return plain_console(app, &args.server, &args.who, NULL);

    if (args.code && args.destination.only_watch)
        return watch(app, &args);
    return run_match(app, client_match_join(app, &args.server, args.code, game, &args.who, &why),
                     &args.person, &why);
}

int watch_command(struct app *app, int argc, char **argv)
{
    struct join_args args = {0};
    const struct flag flags[] = {
        {"name", "NAME", "your name in the chat", .text = &args.person.name},
        PASSWORD_FLAG(args.password_file),
        FINGERPRINT_FLAG(args.fingerprint),
        PLAIN_FLAG(args.person.plain),
        {0},
    };
    const struct command_line command = {
        "highwave watch",
        "(HOST[:PORT] [CODE] | LINK) [OPTION]...",
        "Watches a match, seeing only what both players know. Its log is saved when it ends, or at "
        "once if it is over. With no CODE it follows the most interesting match, and then the "
        "next, as the big screen does. A tournament's CODE shows its standings. `highwave join` "
        "finds the servers and their matches.",
        "highwave watch 192.168.1.20 W4HN8C",
        flags,
        .min_operands = 1,
        .max_operands = 2,
    };
    struct why why;
    int status = read_args(app, &command, argc, argv, &args);

    if (status != COMMAND_GO_ON)
        return status;
    if (!find_server(app, &args, &why))
        return command_failure(&why);
    return args.code ? watch(app, &args) : watch_featured(app, &args);
}
