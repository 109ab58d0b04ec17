/* Choosing which game's lessons or puzzles to do. */
#include "client/tui/board.h"
#include "client/tui/kit/list.h"
#include "client/tui/screens.h"
#include "common/memory.h"

#include <stdlib.h>

enum { LIST_WIDTH = 70 };

/* Puzzles have a second row for each game, for the puzzle of the day. */
struct choice_screen {
    struct ui *ui;
    enum study_kind kind;
    bool on_lan;
    struct server_target server;
    struct list list;
};

static enum study_kind kind_of_row(const struct choice_screen *screen, int index)
{
    return index < GAME_COUNT ? screen->kind : STUDY_DAILY;
}

static void draw_row(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct choice_screen *screen = self;
    const struct game *game = games[index % GAME_COUNT];
    enum study_kind kind = kind_of_row(screen, index);

    canvas_format(canvas, row.x, row.y, 1, INK_ACCENT | BOLD, "%d", index + 1);
    canvas_format(canvas, row.x + 3, row.y, row.width - 3, BOLD, "%s: %s", game->title,
                  kind == STUDY_DAILY ? "the puzzle of the day" : board_type(game)->summary);
    const struct phrase score =
        study_describe_progress(&ui_app(screen->ui)->preferences, game, kind);
    canvas_text(canvas, row.x + row.width - text_width(score.text), row.y, INK_FAINT, score.text);
}

static void draw(void *self, struct canvas *canvas)
{
    struct choice_screen *screen = self;
    bool lessons = screen->kind == STUDY_LESSONS;
    int count = screen->list.count;
    struct rect body = header_draw(canvas, lessons ? "Lessons" : "Puzzles",
                                   screen->on_lan ? screen->server.server_name : NULL, NULL);

    list_draw(&screen->list, canvas, rect_centred(body, LIST_WIDTH, count), count, draw_row,
              screen);
    footer_draw(canvas, INK_PLAIN,
                lessons
                    ? "A few positions to play, with one idea in each. About five minutes a game."
                : screen->list.selected < GAME_COUNT
                    ? "They get harder as your streak grows. A mistake starts it again."
                    : "The same for everyone on this server today. It leaves your streak alone.",
                (const struct button[]){{K_ENTER, "Begin"}, {K_ESCAPE, "Back"}, {0}});
}

static void take_input(void *self, struct input input)
{
    struct choice_screen *screen = self;
    bool by_number = input.key >= '1' && input.key < '1' + screen->list.count;

    if (by_number)
        screen->list.selected = input.key - '1';
    if (by_number || list_input(&screen->list, input) == LIST_CHOSEN)
        study_show(screen->ui, screen->on_lan ? &screen->server : NULL,
                   games[screen->list.selected % GAME_COUNT],
                   kind_of_row(screen, screen->list.selected));
    else if (input.key == K_ESCAPE || input.key == 'q')
        ui_close(screen->ui, screen);
}

void study_choice_show(struct ui *ui, const struct server_target *server, enum study_kind kind)
{
    static const struct screen_type type = {draw, take_input, .release = free};
    struct choice_screen *screen = xmalloc(sizeof *screen);

    *screen = (struct choice_screen){ui, kind, server != NULL,
                                     server ? *server : (struct server_target){0},
                                     .list.count = (kind == STUDY_LESSONS ? 1 : 2) * GAME_COUNT};
    ui_push(ui, &type, screen);
}
