/* Things that any screen may have a server do while the user waits. */
#include "client/app/lobby.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "common/memory.h"

#include <stdlib.h>

struct errand {
    struct ui *ui;
    void *dialog;
    struct client_match *watcher;
    struct lobby *lobby;
};

static void release(void *self)
{
    struct errand *errand = self;

    client_match_close(errand->watcher);
    lobby_close(errand->lobby);
    free(errand);
}

static struct errand *begin(struct ui *ui, const char *text)
{
    struct errand *errand = xmalloc(sizeof *errand);

    *errand = (struct errand){ui, dialog_wait(ui, text, release, errand)};
    return errand;
}

static void fail(struct errand *errand, const char *title, const struct why *why)
{
    ui_remove(errand->ui, errand->dialog);
    dialog_notice(errand->ui, title, why->text);
}

static void on_log(void *self, enum match_news news)
{
    struct errand *errand = self;
    const struct client_match *match = errand->watcher;
    bool is_wanted = ui_is_top(errand->ui, errand->dialog);

    if (news != NEWS_LOGGED && news != NEWS_FAILED)
        return;
    ui_remove(errand->ui, errand->dialog);
    if (is_wanted && match->log.over)
        replay_show(errand->ui, &match->log, &match->server);
    else if (is_wanted)
        fail(errand, "The log could not be fetched", &match->error);
}

void lan_show_replay(struct ui *ui, const struct server_target *server, const char *code)
{
    struct errand *errand = begin(ui, "Fetching the log…");
    struct why why;

    errand->watcher =
        client_match_watch(ui_app(ui), server, code, ui_app(ui)->preferences.name, &why);
    if (errand->watcher)
        client_match_listen(errand->watcher, on_log, errand);
    else
        fail(errand, "The log could not be fetched", &why);
}

static void on_recorded(void *self, const json_t *answer, const struct why *why)
{
    struct errand *errand = self;

    if (answer)
        ui_remove(errand->ui, errand->dialog);
    else
        fail(errand, "You stay a guest", why);
}

void lan_keep_record(struct ui *ui, const struct server_target *server, const char *name)
{
    struct errand *errand = begin(ui, "Asking the server to keep your record…");
    struct why why;

    errand->lobby = lobby_open(ui_app(ui), server, NULL, NULL, &why);
    if (errand->lobby)
        lobby_add_player(errand->lobby, name, on_recorded, errand);
    else
        fail(errand, "You stay a guest", &why);
}
