/* The list of saved logs. */
#include "client/tui/kit/list.h"
#include "client/app/files/logs.h"
#include "client/app/words.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/screens.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 4, DATE_WIDTH = 16, GAME_WIDTH = 11, LIST_WIDTH_MAX = 130 };

struct log_list {
    struct ui *ui;
    const char *folder;
    json_t *logs;
    struct list list;
    struct log_export export;
    struct event *exported;
};

static void draw_columns(struct canvas *canvas, struct rect row, unsigned style,
                         const char *const texts[COLUMNS])
{
    int rest = row.width - DATE_WIDTH - GAME_WIDTH - COLUMNS + 1;
    const int widths[COLUMNS] = {DATE_WIDTH, GAME_WIDTH, rest / 2, rest - rest / 2};

    for (int i = 0, x = row.x; i < COLUMNS; x += widths[i++] + 1)
        canvas_fit(canvas, x, row.y, widths[i], style, texts[i]);
}

static const char *file_name(const json_t *log)
{
    const char *slash = strrchr(json_text(log, "path"), '/');

    return slash ? slash + 1 : "";
}

/* In a folder the files' names say more than the dates, and lead to the files beside them. */
static void draw_log(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct log_list *screen = self;
    const json_t *log = json_array_get(screen->logs, index);
    const struct phrase first =
        screen->folder ? text_format("%s", file_name(log)) : words_date(json_text(log, "started"));
    const struct phrase outcome = words_outcome(log);
    const struct phrase names = words_bare_names(log);

    draw_columns(canvas, row, INK_PLAIN,
                 (const char *[]){first.text, words_game(log), names.text, outcome.text});
}

static void draw(void *self, struct canvas *canvas)
{
    struct log_list *screen = self;
    int count = (int)json_array_size(screen->logs);
    struct rect body = header_draw(canvas, "Replays",
                                   screen->folder ? text_format("%s", screen->folder).text
                                                  : "matches played or hosted here",
                                   screen->export.child ? "adding hosted ones…" : NULL);
    struct rect area = {0, body.y + 2, int_min(body.width, LIST_WIDTH_MAX), body.height - 2};
    int row_width = area.width - (count > area.height ? 5 : 3);

    if (count == 0 && !screen->export.child)
        canvas_centre(canvas, 0, body.height / 2, body.width, INK_PLAIN,
                      "Nothing yet. Every match that you finish is kept here.");
    else if (count > 0)
        draw_columns(
            canvas, (struct rect){area.x + 2, area.y - 1, row_width, 1}, INK_FAINT | BOLD,
            (const char *[]){screen->folder ? "File" : "Date", "Game", "Players", "Result"});
    list_draw(&screen->list, canvas, area, count, draw_log, screen);

    const json_t *log = json_array_get(screen->logs, screen->list.selected);
    const char *cause = json_text(log, "cause");
    footer_draw(
        canvas, INK_PLAIN,
        count ? text_format("%s%s%s", words_players(log).text, *cause ? "; the loser " : "", cause)
                    .text
              : NULL,
        (const struct button[]){{K_ENTER, "Replay", .hidden = !count}, {K_ESCAPE, "Back"}, {0}});
}

static void take_input(void *self, struct input input)
{
    struct log_list *screen = self;
    struct why why;

    if (list_input(&screen->list, input) == LIST_CHOSEN) {
        const char *path = json_text(json_array_get(screen->logs, screen->list.selected), "path");
        if (!replay_show_file(screen->ui, path, &why))
            dialog_notice(screen->ui, "Cannot replay that", why.text);
    } else if (input.key == K_ESCAPE || input.key == 'q') {
        ui_close(screen->ui, screen);
    }
}

static void on_exported(evutil_socket_t unused, short what, void *self)
{
    struct log_list *screen = self;
    json_auto_t *old = screen->logs;

    (void)unused, (void)what;
    logs_export_end(&screen->export, true);
    screen->logs = logs_list(NULL);
    list_follow(&screen->list, screen->logs, "path", json_array_get(old, screen->list.selected));
    ui_redraw(screen->ui);
}

static void release(void *self)
{
    struct log_list *screen = self;

    event_free(screen->exported);
    logs_export_end(&screen->export, false);
    json_decref(screen->logs);
    free(screen);
}

void replay_list_show(struct ui *ui, const char *folder)
{
    static const struct screen_type type = {draw, take_input, .release = release};
    struct log_list *screen = xmalloc(sizeof *screen);

    *screen = (struct log_list){ui, folder, logs_list(folder)};
    if (!folder)
        screen->export = logs_export_begin(NULL);
    screen->exported =
        allocated(event_new(ui_app(ui)->base, screen->export.done, EV_READ, on_exported, screen));
    if (screen->export.child)
        event_add(screen->exported, NULL);
    ui_push(ui, &type, screen);
}
