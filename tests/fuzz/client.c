/* A hostile server's messages, into the screen that the first line names; else into the match
 * screen or, if the input's size is odd, the lobby. A line that is not JSON is typed: as keys, or
 * after a first line "plain" as it is. The link is a stand-in; bot.c has the real one. After a
 * first line "files", the rest is each of the user's files. */
#include "tests/fuzz/fuzz.h"

#include "client/app/files/game_settings.h"
#include "client/app/files/keys.h"
#include "client/app/files/logs.h"
#include "client/app/files/seats.h"
#include "client/app/words.h"
#include "client/bot/weights.h"
#include "client/plain/plain.h"
#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "proto/serving_file.h"
#include "tests/fuzz/home.h"

#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

struct link {
    struct link_handlers handlers;
};

static const struct seat_plan who = {SEAT_GUEST, "guest"};
static const struct server_target server = {SERVER_REMOTE, {"127.0.0.1", 0}, .host_key = "key"};
static struct link *newest;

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

/* /servers must not reach the network. */
struct lan_search *lan_search_start(struct event_base *base, lan_search_listener *listener,
                                    void *context, struct why *why)
{
    (void)base, (void)listener, (void)context;
    why_set(why, "there is no network");
    return NULL;
}

void lan_search_free(struct lan_search *search)
{
    (void)search;
}

static void write_files(const uint8_t *bytes, size_t length)
{
    static const char *const names[] = {
        "preferences.json", "settings.json", "keys.json", "seats.json",
        "log.jsonl",        "serving.json",  "lock"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = user_path(USER_DATA, names[i]);
        require(file_write(path, bytes, length, FILE_SHARED, NULL));
        free(path);
    }
}

static void read_lists(const char *folder)
{
    json_auto_t *seats = seats_list_all(NULL), *logs = logs_list(folder);
    struct server_target saved;
    const json_t *entry;
    size_t i;

    json_array_foreach (seats, i, entry) {
        seats_describe(entry);
        seats_server(entry, &saved, NULL);
    }
    json_array_foreach (logs, i, entry) {
        words_date(json_text(entry, "started"));
        words_players(entry);
        words_outcome(entry);
    }
}

static void read_serving_file(const char *folder)
{
    char *path = user_path(USER_DATA, "lock");
    int lock = open(path, O_RDONLY);
    struct serving serving;
    struct why why;

    require(flock(lock, LOCK_EX) == 0);
    if (!serving_file_read(folder, &serving, &why))
        require_printable(why.text);
    close(lock);
    free(path);
}

static void read_weights(const char *path)
{
    int16_t values[4];
    const struct weights_shape shape = {"game", COUNT_OF(values), 128, {2, 2}};
    struct why why;

    if (!weights_load(&shape, path, values, &why))
        require_printable(why.text);
}

static void read_files(void)
{
    const struct server_target known = {SERVER_REMOTE, .server_id = "a"};
    char *folder = user_path(USER_DATA, ""), *path = user_path(USER_DATA, "log.jsonl");
    struct preferences preferences;
    struct game_settings settings;
    struct why why;

    if (!preferences_load(&preferences, &why))
        require_printable(why.text);
    for (const struct game *const *game = games; *game; game++) {
        if (!game_settings_load(&settings, *game, &why))
            require_printable(why.text);
        game_settings_clear(&settings);
    }
    read_lists(folder);
    read_serving_file(folder);
    read_weights(path);
    json_decref(keys_names(&known, true));
    json_decref(keys_of(&known, "mo", NULL));
    if (!keys_import(path, &why))
        require_printable(why.text);
    free(secret_read_file(path, NULL));
    free(path);
    free(folder);
}

/* False if the line is not JSON. */
static bool deliver(const char *line)
{
    json_auto_t *message = json_read_object(line, strlen(line), NULL);

    if (message_is(message, "welcome") && newest)
        newest->handlers.status(newest->handlers.context, LINK_UP, NULL);
    if (message && newest)
        newest->handlers.message(newest->handlers.context, message);
    return message;
}

static void take_line(struct ui *ui, const char *line)
{
    static const int keys[] = {K_ENTER, K_UP, K_DOWN, K_LEFT, K_RIGHT, K_TAB};

    if (deliver(line))
        return;
    for (; *line >= '0' && *line < '0' + (int)COUNT_OF(keys); line++)
        ui_input(ui, (struct input){keys[*line - '0']});
}

static void show_screen(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *rest = text;
    struct canvas canvas = {0};
    struct app app;
    struct why why;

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
    else if (text_equal(first.text, "puzzle"))
        study_show(ui, &server, game_find("laserwars", NULL), STUDY_PUZZLES);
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
    free(text);
}

struct script {
    char *rest;
    int keyboard;
    struct event *next;
};

/* One line for each pass of the console's loop, and then the signal that ends it. */
static void on_next_line(evutil_socket_t unused, short what, void *context)
{
    struct script *script = context;
    const char *line = strsep(&script->rest, "\n");

    (void)unused, (void)what;
    if (!line) {
        raise(SIGTERM);
        return;
    }
    if (!deliver(line))
        dprintf(script->keyboard, "%s\n", line);
    event_add_ms(script->next, 0);
}

static void run_console(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    struct app app;
    int ends[2];

    require(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    app_open(&app);
    app.is_scripted = false;

    struct script script = {text, ends[1], evtimer_new(app.base, on_next_line, &script)};
    event_add_ms(script.next, 0);
    plain_console(&app, &server, &who, NULL);
    event_free(script.next);
    app_close(&app);
    if (ends[0] != STDIN_FILENO)
        close(ends[0]);
    close(ends[1]);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *home = home_make();

    setlocale(LC_CTYPE, "C.UTF-8");
    if (take_mark(&data, &size, "files\n")) {
        write_files(data, size);
        read_files();
    } else if (take_mark(&data, &size, "plain\n")) {
        run_console(data, size);
    } else {
        show_screen(data, size);
    }
    home_remove(home);
    return 0;
}
