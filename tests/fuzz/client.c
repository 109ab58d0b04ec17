/* A hostile server's messages, into the screen that the first line names; else into the match
 * screen or, if the input's size is odd, the lobby. A line that is not JSON is typed as keys. The
 * link is a stand-in; bot.c has the real one. */
#include "tests/fuzz/fuzz.h"

#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/folder.h"

#include <ftw.h>
#include <locale.h>

struct link {
    struct link_handlers handlers;
};

static struct link *newest;
static char *home;

struct link *link_open(struct event_base *base, const struct link_options *options,
                       struct link_handlers handlers, struct why *why)
{
    (void)base, (void)options, (void)why;
    newest = xmalloc(sizeof *newest);
    newest->handlers = handlers;
    return newest;
}

void link_close(struct link *link)
{
    if (link == newest)
        newest = NULL;
    free(link);
}

bool link_send(struct link *link, json_t *request)
{
    (void)link;
    json_decref(request);
    return true;
}

enum link_status link_status(const struct link *link)
{
    (void)link;
    return LINK_UP;
}

const char *link_match(const struct link *link)
{
    (void)link;
    return NULL;
}

void link_forget_match(struct link *link)
{
    (void)link;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_home(void)
{
    nftw(home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void make_home(void)
{
    struct why why;

    setlocale(LC_CTYPE, "C.UTF-8");
    home = allocated(folder_make_temporary(&why));
    setenv("XDG_DATA_HOME", home, true);
    setenv("XDG_CONFIG_HOME", home, true);
    setenv("XDG_STATE_HOME", home, true);
}

static void take_line(struct ui *ui, const char *line)
{
    static const int keys[] = {K_ENTER, K_UP, K_DOWN, K_LEFT, K_RIGHT, K_TAB};
    struct why why;
    json_auto_t *message = json_read_object(line, strlen(line), &why);

    if (message_is(message, "welcome") && newest)
        newest->handlers.status(newest->handlers.context, LINK_UP, NULL);
    if (message && newest)
        newest->handlers.message(newest->handlers.context, message);
    for (; !message && *line >= '0' && *line < '0' + (int)COUNT_OF(keys); line++)
        ui_input(ui, (struct input){keys[*line - '0']});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct seat_plan who = {SEAT_GUEST, "guest"};
    const struct server_target server = {SERVER_REMOTE, {"127.0.0.1", 0}, .host_key = "key"};
    char *text = strndup((const char *)data, size), *rest = text;
    struct canvas canvas = {0};
    struct app app;
    struct why why;

    make_home();
    app_open(&app);
    app.preferences.on[SWITCH_SOUND] = false;
    struct ui *ui = ui_new(&app);
    const struct phrase first = text_format("%.*s", (int)strcspn(text, "\n"), text);
    if (text_equal(first.text, "tournament"))
        tournament_screen_show(
            ui, allocated(client_tournament_open(&app, &server, "ABCDEF", &who, false, &why)));
    else if (text_equal(first.text, "host"))
        lan_show_host_tools(ui, &server);
    else if (text_equal(first.text, "featured"))
        lan_show_featured(ui, &server, who.name, &why);
    else if (size % 2)
        lan_show_lobby(ui, &server, &who, NULL);
    else
        match_screen_show(ui,
                          allocated(client_match_join(&app, &server, "ABCDEF", NULL, &who, &why)));
    for (bool open = true; open && rest; open = ui_draw(ui, &canvas)) {
        take_line(ui, strsep(&rest, "\n"));
        event_base_loop(app.base, EVLOOP_NONBLOCK);
        canvas_begin(&canvas, CANVAS_WIDTH_MIN, CANVAS_HEIGHT_MIN, clock_ms());
    }
    ui_free(ui);
    app_close(&app);
    canvas_release(&canvas);
    remove_home();
    free(home);
    free(text);
    return 0;
}
