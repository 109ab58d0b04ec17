#include "client/cli/commands.h"
#include "client/tui/tui.h"
#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/os/process.h"
#include "common/os/stored.h"
#include "common/text.h"

#include <locale.h>

static const struct subcommand {
    const char *name, *help;
    int (*run)(struct app *app, int argc, char **argv);
} subcommands[] = {
    {"play", "against the computer, or two at one keyboard", play_command},
    {"learn", "a game's lessons, in five minutes", learn_command},
    {"puzzles", "solve puzzles, or the daily puzzle", puzzles_command},
    {"host", "run a server for the LAN", host_command},
    {"admin", "mute, kick, ban and announce, on your server", admin_command},
    {"join", "find a server, and play there", join_command},
    {"watch", "watch a match, or show the big screen", watch_command},
    {"continue", "resume a match or tournament that you left", continue_command},
    {"replay", "step through a log, or check it", replay_command},
    {"edit", "make a grid", edit_command},
    {"tournament", "the results of tournaments, and running one", tournament_command},
    {"players", "ratings and records, and your keys", players_command},
    {"pins", "list or forget the server keys that you trust", pins_command},
};

static int run(struct app *app, int argc, char **argv)
{
    struct command_entry summaries[COUNT_OF(subcommands) + 1] = {0};
    bool plain = false;
    const struct flag flags[] = {
        {"plain", NULL, "play the computer in lines of text, with no menu", .on = &plain}, {0}};
    const struct command_line command = {
        "highwave",
        "[COMMAND] [OPTION]...",
        "Two games for two players, against the computer or over a LAN. With no command it shows "
        "its menu. Each command has its own --help.",
        "highwave play laserwars",
        flags,
        .max_operands = ARGUMENTS_MAX,
        .commands = summaries,
    };
    struct word_list operands;

    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (argc > 1 && text_equal(argv[1], subcommands[i].name))
            return subcommands[i].run(app, argc - 1, argv + 1);
        summaries[i] = (struct command_entry){subcommands[i].name, subcommands[i].help};
    }
    int status = command_parse(&command, argc > 1 && *argv[1] != '-' ? 2 : argc, argv, &operands);
    if (status != COMMAND_GO_ON)
        return status;
    if (operands.count && *argv[1] == '-')
        return command_misuse(&command, "'%s' is not an option, and a command comes first",
                              operands.words[0]);
    if (operands.count)
        return command_misuse(&command, "expected a command first, not '%s'", argv[1]);
    if (plain || !terminal_usable())
        return play_command(app, argc, argv);
    struct ui *ui = ui_new(app);
    menu_show(ui);
    return tui_run(ui, NULL);
}

int main(int argc, char **argv)
{
    struct app app;

    process_begin();
    setlocale(LC_CTYPE, "");
    app_open(&app);
    int status = process_end(run(&app, argc, argv));
    app_close(&app);
    if (stored_lock_warning())
        fprintf(stderr, "highwave: %s\n", stored_lock_warning());
    return status;
}
