/* `join` and `watch`. */
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/flags.h"
#include "client/plain/plain.h"
#include "client/tui/lan/lan.h"
#include "client/tui/tui.h"

#include <stdlib.h>

struct visit {
    struct person_flags person;
    const char *password_file, *host, *code;
    struct server_target server;
    struct seat_plan who;
};

static int read_visit(struct app *app, const struct command_line *command, int argc, char **argv,
                      struct visit *visit)
{
    struct word_list operands;
    char code[MATCH_CODE_SIZE];
    struct why why;
    int status = command_parse(command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    visit->host = operands.words[0];
    visit->code = operands.words[1];
    if (!person_of_flags(app, &visit->person, &visit->who, &why) ||
        (visit->host && !server_target_parse(visit->host, &visit->server, &why)))
        return command_misuse(command, "%s", why.text);
    if (visit->code && !match_code_parse(visit->code, code))
        return command_misuse(command, "'%s' is not a match's code", visit->code);
    if (visit->password_file &&
        !server_target_read_password(&visit->server, visit->password_file, &why))
        return command_failure(&why);
    return COMMAND_GO_ON;
}

static bool open_screens(struct ui *ui, void *context, struct why *why)
{
    const struct visit *visit = context;

    (void)why;
    if (visit->host)
        lan_show_lobby(ui, &visit->server, &visit->who);
    else
        lan_find_servers(ui, &visit->who, visit->server.password);
    return true;
}

static bool find_server(struct app *app, struct visit *visit, struct why *why)
{
    return (visit->host || connect_by_discovery(app, &visit->server.address, why)) &&
           connect_with_password(app, &visit->server, why);
}

int join_command(struct app *app, int argc, char **argv)
{
    struct visit visit = {0};
    const char *game_name = NULL;
    bool list = false, lobby = false;
    const struct flag flags[] = {
        {"game", "GAME", "the oldest open match of that game, or else a new one",
         .text = &game_name},
        {"lobby", NULL, "in plain text: list the open matches, and join none yet", .on = &lobby},
        {"list", NULL, "only list the servers on the LAN", .on = &list},
        PASSWORD_FLAG(visit.password_file),
        PERSON_FLAGS(visit.person),
        {0},
    };
    const struct command_line command = {
        "highwave join",
        "[HOST[:PORT] [CODE]] [OPTION]...",
        "Plays on someone's server. With no HOST it looks for one on the LAN. With neither a CODE "
        "nor --game, the full screen shows the lobby, and --plain takes the oldest open match or "
        "opens one.",
        "highwave join 192.168.1.20 --game laserwars --name mo",
        flags,
        .max_operands = 2,
    };
    struct why why;
    int status = read_visit(app, &command, argc, argv, &visit);

    if (status != COMMAND_GO_ON)
        return status;
    const struct game *game = game_name ? game_find(game_name, &why) : NULL;
    if (game_name && !game)
        return command_misuse(&command, "%s", why.text);
    if ((list && visit.host) || (lobby && (game || visit.code)))
        return command_misuse(&command, list ? "--list takes no HOST" : "--lobby joins no match");
    if (list)
        return connect_by_discovery(app, NULL, &why) ? EXIT_SUCCESS : command_failure(&why);
    if (!game && !visit.code && wants_full_screen(&visit.person))
        return tui_run(app, open_screens, &visit);
    if (!find_server(app, &visit, &why))
        return command_failure(&why);
    if (lobby)
        return plain_console(app, &visit.server, &visit.who, NULL);

    return run_match(app, client_match_join(app, &visit.server, visit.code, game, &visit.who, &why),
                     &visit.person, &why);
}

int watch_command(struct app *app, int argc, char **argv)
{
    struct visit visit = {0};
    const struct flag flags[] = {
        {"name", "NAME", "your name in the chat", .text = &visit.person.name},
        PASSWORD_FLAG(visit.password_file),
        PLAIN_FLAG(visit.person.plain),
        {0},
    };
    const struct command_line command = {
        "highwave watch",
        "HOST[:PORT] CODE [OPTION]...",
        "Watches a match, seeing only what both players know. Its log is saved when it ends, or at "
        "once if it is over. `highwave join` finds the servers and their matches.",
        "highwave watch 192.168.1.20 W4HN8C",
        flags,
        .min_operands = 2,
        .max_operands = 2,
    };
    struct why why;
    int status = read_visit(app, &command, argc, argv, &visit);

    if (status != COMMAND_GO_ON)
        return status;
    if (!find_server(app, &visit, &why))
        return command_failure(&why);
    return run_match(app, client_match_watch(app, &visit.server, visit.code, visit.who.name, &why),
                     &visit.person, &why);
}
