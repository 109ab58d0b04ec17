#include "client/app/hosting.h"
#include "client/cli/commands.h"
#include "client/cli/flags.h"
#include "client/plain/plain.h"
#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "client/tui/tui.h"

/* `setup` is NULL for no match. */
static int host(struct app *app, const struct server_flags *options, const struct setup *setup,
                const struct person_flags *person)
{
    struct seat_plan who;
    struct client_match *match = NULL;
    struct why why;

    if (!person_of_flags(app, person, &who, &why) || !hosting_start(app, options, &why) ||
        (setup && !(match = client_match_create(app, &app->hosting->server, setup, &why))))
        return command_failure(&why);
    if (!wants_full_screen(person))
        return plain_console(app, &app->hosting->server, &who, match);

    struct ui *ui = ui_new(app);
    lan_show_own_lobby(ui, &who);
    if (match)
        match_screen_show(ui, match);
    else
        lan_toggle_invitation(ui);
    return tui_run(ui, NULL);
}

int host_command(struct app *app, int argc, char **argv)
{
    struct match_flags given = MATCH_FLAGS_UNSET;
    struct server_flags options = host_options_unset();
    bool unlisted = false;
    const struct flag flags[] = {
        SERVER_FLAGS(options, "server-name"),
        {"watch", NULL, "open the match for others, and only watch it", .on = &given.watch},
        {"private", NULL, "leave the match out of the lobby", .on = &unlisted},
        MATCH_FLAGS(given),
        {0},
    };
    const struct command_line command = {
        "highwave host",
        "[GAME] [OPTION]...",
        "Runs a server for the LAN until you leave, and shows how friends join it from a terminal "
        "or a browser. With a GAME it also opens a match. The other seat is left for a friend, "
        "unless you give one of the computer's options.",
        "highwave host laserwars --grid minefield",
        flags,
        .max_operands = 1,
    };
    struct word_list operands;
    struct seat_plan who;
    struct setup setup;
    struct why why;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    if (!host_options_check(&options, &why) || !person_of_flags(app, &given.person, &who, &why))
        return command_misuse(&command, "%s", why.text);
    if (operands.count == 0 && (given.settings.count || given.preset || given.grid || given.seat ||
                                given.watch || unlisted || match_flags_name_a_bot(&given)))
        return command_misuse(&command, "the options of a match need a GAME");
    if (operands.count == 0)
        return host(app, &options, NULL, &given.person);

    const struct seat_plan other = {match_flags_name_a_bot(&given) ? SEAT_COMPUTER : SEAT_OPEN};
    given.seat = given.seat ? given.seat : "random";
    status = setup_of_flags(app, &command, operands.words[0], &given, &other, SEAT_OPEN, &setup);
    if (status != COMMAND_GO_ON)
        return status;
    setup.unlisted = unlisted;
    status = host(app, &options, &setup, &given.person);
    setup_clear(&setup);
    return status;
}
