#include "client/app/commands/commands.h"
#include "client/app/commands/shared.h"

int play_command(struct app *app, int argc, char **argv)
{
    struct match_flags match = MATCH_FLAGS_UNSET;
    const char *opponent = NULL;
    const struct flag flags[] = {
        MATCH_FLAGS(match),
        {"opponent", "NAME", "a second person at this keyboard", .text = &opponent},
        {"watch", NULL, "let the computer play both seats", .on = &match.watch},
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
    struct venue venue;
    struct why why;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    if (opponent && (match.watch || match_flags_name_a_bot(&match)))
        return command_misuse(&command, "with --opponent no computer plays");
    if (opponent && !seat_plan_set_name(&other, opponent, &why))
        return command_misuse(&command, "%s", why.text);
    if (opponent)
        other.kind = match.person.guest ? SEAT_GUEST : SEAT_PLAYER;
    status =
        setup_of_flags(app, &command, operands.words[0], &match, &other, SEAT_COMPUTER, &setup);
    if (status != COMMAND_GO_ON)
        return status;

    struct table *table =
        app_solo(app, &venue, &why) ? table_create(app, &venue, &setup, &why) : NULL;
    setup_clear(&setup);
    return run_table(app, table, &match.person, &why);
}
