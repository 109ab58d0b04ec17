#include "client/tui/tui.h"

#include "client/tui/board.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/kit/terminal.h"
#include "client/tui/screens.h"
#include "common/os/command_line.h"
#include "common/text.h"

#include <stdlib.h>

bool tui_available(void)
{
    return terminal_usable();
}

int tui_run(struct app *app, screen_opener *open, void *context)
{
    struct ui *ui = ui_new(app);
    struct why why;
    char farewell[4096] = "";
    bool ok = open(ui, context, &why);

    if (ok && *app->warning.text) {
        dialog_notice(ui, "Using the defaults", app->warning.text);
        *app->warning.text = '\0';
    }
    ok = ok && terminal_run(ui, app->base, &why);
    if (ok && ui_failure(ui))
        ok = refuse(&why, "%s", ui_failure(ui));
    if (ui_farewell(ui))
        puts(text_clean(farewell, sizeof farewell, ui_farewell(ui)));
    ui_free(ui);
    return ok ? EXIT_SUCCESS : command_failure(&why);
}

static bool open_menu(struct ui *ui, void *context, struct why *why)
{
    (void)context, (void)why;
    menu_show(ui);
    return true;
}

int tui_menu(struct app *app)
{
    return tui_run(app, open_menu, NULL);
}

static bool open_match(struct ui *ui, void *match, struct why *why)
{
    (void)why;
    match_screen_show(ui, match);
    return true;
}

int tui_match(struct app *app, struct client_match *match)
{
    return tui_run(app, open_match, match);
}

static bool open_replay(struct ui *ui, void *path, struct why *why)
{
    if (path)
        return replay_show_file(ui, path, why);
    replay_list_show(ui);
    return true;
}

int tui_replay(struct app *app, const char *path)
{
    return tui_run(app, open_replay, (void *)path);
}

static bool open_editor(struct ui *ui, void *name, struct why *why)
{
    return board_type(board_game_with_editor())->edit(ui, name, why);
}

int tui_editor(struct app *app, const char *name)
{
    return tui_run(app, open_editor, (void *)name);
}
