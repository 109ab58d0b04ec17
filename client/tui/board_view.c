#include "client/tui/board_view.h"

#include "client/app/words.h"
#include "client/tui/screens.h"
#include "client/tui/switches.h"
#include "common/os/clock.h"

#include <stdlib.h>

enum { LOG_WIDTH_MAX = 84 };

static char *write_ply(void *context, int ply)
{
    const struct board_view *view = context;

    return words_ply(view->scene.stream, ply, view->you);
}

void board_view_read_names(struct board_view *view, const struct transcript *stream)
{
    for (int seat = 0; seat < SEATS; seat++)
        text_clean(view->scene.names[seat], sizeof *view->scene.names,
                   words_name(stream, seat).text);
    board_view_forget_log(view);
}

void board_view_open(struct board_view *view, const struct transcript *stream)
{
    int digits = snprintf(NULL, 0, "%d", json_int(stream->settings, "max_moves", 0));

    board_view_read_names(view, stream);
    view->scene.stream = NULL;
    view->scene.aids = &view->aids;
    view->type = board_type(stream->game);
    view->board = view->type->open(&view->scene);
    view->log =
        (struct pager){.follows = true, .margin = digits + 1, .write = write_ply, .context = view};
}

void board_view_close(struct board_view *view)
{
    json_replace(&view->scene.state, NULL);
    json_replace(&view->scene.legal, NULL);
    free(view->board);
    view->board = NULL;
    board_view_forget_log(view);
    pager_clear(&view->log);
    speaker_stop(&view->speaker);
}

void board_view_forget_log(struct board_view *view)
{
    pager_truncate(&view->log, 0);
    view->plies_logged = view->notes_logged = 0;
}

void board_view_sound(struct board_view *view, enum sound sound)
{
    struct ui *ui = view->scene.ui;

    /* A bell for every quiet move would only annoy. */
    if (sound != SOUND_NONE && switch_is_on(ui, SWITCH_SOUND) &&
        !speaker_play(&view->speaker, sound) && sound != SOUND_MOVE)
        ui_bell(ui);
}

/* The text is lazy: a jump may pass thousands of moves, and wording each one is slow. */
static void log_next_ply(struct board_view *view)
{
    int ply = ++view->plies_logged;
    bool second_seat = ply % SEATS == 0;
    bool stressed = view->you == NO_SEAT ? second_seat : second_seat != view->you;

    pager_add_lazy(&view->log, stressed ? BOLD : INK_PLAIN,
                   text_format("%*d", view->log.margin - 1, ply).text, ply);
}

static void update_log(struct board_view *view, const struct match_note *notes, int note_count)
{
    /* Only a replay goes back, and it has no notes. */
    if (view->plies_logged > view->scene.ply) {
        view->plies_logged = view->scene.ply;
        pager_truncate(&view->log, view->plies_logged);
    }
    for (;;) {
        if (view->notes_logged < note_count &&
            notes[view->notes_logged].ply <= view->plies_logged) {
            const struct match_note *note = &notes[view->notes_logged++];
            pager_add(&view->log, note->chat ? INK_ACCENT : INK_WARN, note->chat ? " »" : " •",
                      note->text);
        } else if (view->plies_logged < view->scene.ply) {
            log_next_ply(view);
        } else {
            return;
        }
    }
}

void board_view_show_again(struct board_view *view)
{
    view->scene.animation_start = switch_is_on(view->scene.ui, SWITCH_ANIMATION) ? clock_ms() : 0;
}

void board_view_show(struct board_view *view, struct viewpoint from, int ply, bool live,
                     const struct match_note *notes, int note_count)
{
    struct scene *scene = &view->scene;
    bool new_ply = !scene->stream || ply != scene->ply;
    bool new_source = from.stream != scene->stream || from.you != view->you;

    if (new_source)
        board_view_forget_log(view);
    if (new_ply || new_source || from.seat != scene->seat || from.reveals != scene->reveals) {
        json_replace(&scene->state, transcript_state(from.stream, ply));
        scene->stream = from.stream;
        scene->ply = ply;
        scene->seat = from.seat;
        scene->reveals = from.reveals;
        view->you = from.you;
        if (new_ply)
            scene->animation_start = 0;
        enum sound sound = view->type->update(view->board);
        if (new_ply && live) {
            board_view_show_again(view);
            board_view_sound(view, sound);
        }
    }
    update_log(view, notes, note_count);
}

void board_view_draw_header(const struct board_view *view, struct canvas *canvas, const char *extra)
{
    const struct scene *scene = &view->scene;
    const struct phrase count =
        text_format("move %d/%d%s%s", scene->ply, json_int(scene->stream->settings, "max_moves", 0),
                    *extra ? "  " : "", extra);

    header_draw(canvas, scene->stream->game->title, words_players(scene->stream->start).text,
                count.text);
}

struct rect board_view_draw_board(struct board_view *view, struct canvas *canvas,
                                  const struct button *toolbar)
{
    struct rect area = rect_body(canvas);

    if (switch_is_on(view->scene.ui, SWITCH_TOOLBAR)) {
        buttons_draw(canvas, (struct rect){0, area.y++, area.width, 1}, toolbar);
        area.height--;
    }
    area = view->type->draw(view->board, canvas, area);
    area.width = int_min(area.width, LOG_WIDTH_MAX);
    return area;
}

void board_view_draw_log(struct board_view *view, struct canvas *canvas, struct rect area,
                         bool focused)
{
    const char *title = view->log.scrolled_away ? "Log, scrolled back" : "Log";

    ui_place_banner(view->scene.ui, canvas, &area);

    struct rect inside = canvas_box(canvas, area, focused ? INK_ACCENT | BOLD : INK_FAINT, title);

    /* The scrollbar lies on the box's right edge. */
    pager_draw(&view->log, canvas,
               (struct rect){inside.x - 1, inside.y, inside.width + 3, inside.height});
}

void board_view_draw_loss(const struct board_view *view, struct canvas *canvas,
                          struct rect *sidebar)
{
    const struct transcript *stream = view->scene.stream;
    const struct phrase loss = words_loss(stream, view->you);

    if (*loss.text && view->scene.ply == stream->state_count - 1)
        card_draw(canvas, sidebar, INK_WARN, "How it ended", loss.text, NULL);
}

bool board_view_input(struct board_view *view, struct input input)
{
    struct ui *ui = view->scene.ui;
    bool wheel = input.key == K_WHEEL_UP || input.key == K_WHEEL_DOWN;

    if (input.key == '?' || input.key == K_F1)
        help_show(ui, view->board ? view->scene.stream->game : NULL);
    else if (input.key == CONTROL('A'))
        about_show(ui);
    else if (input.key == CONTROL('P'))
        preferences_show(ui);
    else if (input.key == CONTROL('T'))
        switch_flip(ui, SWITCH_TOOLBAR);
    else if (input.key == CONTROL('K') || input.key == CONTROL('J') ||
             (wheel && input.target == TARGET_PAGER))
        pager_input(&view->log, input);
    else
        return false;
    return true;
}
