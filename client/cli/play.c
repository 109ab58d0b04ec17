#include "client/app/opponent.h"
#include "client/cli/commands.h"
#include "client/cli/flags.h"
#include "client/net/entrant.h"

#include <stdlib.h>

static int play_against(struct app *app, const struct command_line *command, const char *against,
                        const struct setup *setup, const struct person_flags *person)
{
    struct opponent opponent = {0};
    struct entrant entrant;
    struct why why;

    if (!entrant_parse(&entrant, against, setup->game, &why))
        return command_misuse(command, "%s", why.text);

    int status = run_match(app, opponent_start(&opponent, app, against, setup, &why), person, &why);
    char *errors = opponent_stop(&opponent);
    if (errors)
        fprintf(stderr, "%s\n",
                text_format("The standard error of %s is in %s", entrant.name, errors).text);
    free(errors);
    return status;
}

int play_command(struct app *app, int argc, char **argv)
{
    struct match_flags given = MATCH_FLAGS_UNSET;
    const char *opponent = NULL, *against = NULL;
    const struct flag flags[] = {
        MATCH_FLAGS(given),
        {"opponent", "NAME", "a second person at this keyboard", .text = &opponent},
        {"against", "NAME=COMMAND", "your own bot, run as the arena would", .text = &against},
        {"watch", NULL, "let the computer play both seats", .on = &given.watch},
        {0},
    };
    const struct command_line command = {
        "highwave play",
        "[GAME] [OPTION]...",
        "Plays against the computer, on a private server of its own. The level is remembered, and "
        "starts at easy. A match that you leave is kept for `highwave continue`.",
        "highwave play laserwars --level medium --set bombs=4",
        flags,
        .max_operands = 1,
    };
    struct seat_plan other = {.kind = SEAT_COMPUTER};
    struct word_list operands;
    struct setup setup;
    struct server_target server;
    struct why why;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    if (against && (opponent || given.watch || match_flags_name_a_bot(&given)))
        return command_misuse(&command, "with --against, you play that program and nobody else");
    if (against)
        other.kind = SEAT_OPEN;
    if (opponent && (given.watch || match_flags_name_a_bot(&given)))
        return command_misuse(&command, "with --opponent no computer plays");
    if (opponent && !seat_plan_set_name(&other, opponent, &why))
        return command_misuse(&command, "%s", why.text);
    if (opponent)
        other.kind = given.person.guest ? SEAT_GUEST : SEAT_PLAYER;
    status =
        setup_of_flags(app, &command, operands.words[0], &given, &other, SEAT_COMPUTER, &setup);
    if (status != COMMAND_GO_ON)
        return status;
    if (against) {
        status = play_against(app, &command, against, &setup, &given.person);
        setup_clear(&setup);
        return status;
    }

    struct client_match *match =
        app_solo(app, &server, &why) ? client_match_create(app, &server, &setup, &why) : NULL;
    setup_clear(&setup);
    return run_match(app, match, &given.person, &why);
}
