#include "client/tui/tui.h"

#include "client/tui/kit/dialog.h"
#include "client/tui/switches.h"
#include "common/os/command_line.h"
#include "common/text.h"

#include <stdlib.h>

static void on_notice(void *ui, const char *text)
{
    ui_show_banner(ui, text);
    if (switch_is_on(ui, SWITCH_SOUND))
        ui_bell(ui);
}

int tui_run(struct ui *ui, const struct why *failure)
{
    struct app *app = ui_app(ui);
    struct why why = failure ? *failure : (struct why){0};
    char exit_message[4096] = "";
    if (!failure && *app->warning.text) {
        dialog_notice(ui, "Using the defaults", app->warning.text);
        *app->warning.text = '\0';
    }
    json_object_clear(app->notices.warned); /* the screens hide what was printed */
    app->notices.listener = on_notice;
    app->notices.context = ui;
    bool ok = !failure && terminal_run(ui, app->base, &why);
    if (ok && ui_failure(ui))
        ok = refuse(&why, "%s", ui_failure(ui));
    if (ui_exit_message(ui))
        puts(text_clean(exit_message, sizeof exit_message, ui_exit_message(ui)));
    app->notices.listener = NULL;
    ui_free(ui);
    return ok ? EXIT_SUCCESS : command_failure(&why);
}
