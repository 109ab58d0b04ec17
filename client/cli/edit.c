#include "client/app/files/grids.h"
#include "client/cli/commands.h"
#include "client/tui/board.h"
#include "client/tui/tui.h"
#include "common/os/command_line.h"

#include <stdlib.h>

static int list_grids(void)
{
    json_auto_t *list = grids_list();
    const json_t *grid;
    size_t i;

    json_array_foreach (list, i, grid)
        printf("%s%s\n", json_text(grid, "name"), json_flag(grid, "sample") ? " (sample)" : "");
    return EXIT_SUCCESS;
}

int edit_command(struct app *app, int argc, char **argv)
{
    bool list = false;
    const struct flag flags[] = {{"list", NULL, "only list the saved grids", .on = &list}, {0}};
    const struct command_line command = {
        "highwave edit",
        "[GRID] [--list]",
        "Opens the grid editor, on a saved grid's name or on a file. Play the result with "
        "`highwave play --grid GRID`.",
        "highwave edit my-maze",
        flags,
        .max_operands = 1,
    };
    struct word_list operands;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    if (list)
        return list_grids();
    struct ui *ui = ui_new(app);
    struct why why = {"the editor needs a terminal. A grid is also a short JSON file that you can "
                      "write by hand: see formats.md in the manual"};
    bool opened = terminal_usable() &&
                  board_type(board_game_with_editor())->edit(ui, operands.words[0], &why);
    return tui_run(ui, opened ? NULL : &why);
}
