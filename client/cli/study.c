/* highwave learn, and highwave puzzles. */
#include "client/cli/commands.h"
#include "client/cli/flags.h"
#include "client/plain/plain.h"
#include "client/tui/tui.h"

/* With no game's name, the full screen asks which, and --plain takes the first. */
static int study(struct app *app, const struct command_line *command, const char *name,
                 const struct person_flags *person, enum study_kind kind)
{
    struct why why;
    const struct game *game = name ? game_find(name, &why) : games[0];

    if (!game)
        return command_misuse(command, "%s", why.text);
    if (!wants_full_screen(person))
        return plain_study(app, game, kind);

    struct ui *ui = ui_new(app);
    if (name || kind == STUDY_DAILY)
        study_show(ui, NULL, game, kind);
    else
        study_choice_show(ui, NULL, kind);
    return tui_run(ui, NULL);
}

int learn_command(struct app *app, int argc, char **argv)
{
    struct person_flags person = {0};
    const struct command_line command = {
        "highwave learn",
        "[GAME] [--plain]",
        "Teaches a game in a few positions that you play. It goes on where you left off.",
        "highwave learn laserwars",
        (const struct flag[]){PLAIN_FLAG(person.plain), {0}},
        .max_operands = 1,
    };
    struct word_list operands;
    int status = command_parse(&command, argc, argv, &operands);

    return status != COMMAND_GO_ON
               ? status
               : study(app, &command, operands.words[0], &person, STUDY_LESSONS);
}

int puzzles_command(struct app *app, int argc, char **argv)
{
    struct person_flags person = {0};
    bool daily = false;
    const struct flag flags[] = {
        {"daily", NULL, "begin with the puzzle of the day", .on = &daily},
        PLAIN_FLAG(person.plain),
        {0},
    };
    const struct command_line command = {
        "highwave puzzles",
        "[GAME] [OPTION]...",
        "Gives one new puzzle after another. They get harder as your streak grows.",
        "highwave puzzles laserwars",
        flags,
        .max_operands = 1,
    };
    struct word_list operands;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    return study(app, &command, operands.words[0], &person, daily ? STUDY_DAILY : STUDY_PUZZLES);
}
