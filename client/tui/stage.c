#include "client/tui/stage.h"

#include "client/app/words.h"
#include "client/tui/screens.h"
#include "client/tui/switches.h"
#include "common/memory.h"
#include "common/os/clock.h"

#include <stdlib.h>
#include <string.h>

enum { LOG_WIDTH_MAX = 84 };

static char *write_ply(void *context, int ply)
{
    const struct stage *stage = context;

    return words_ply(stage->scene.stream, ply, stage->you);
}

void stage_open(struct stage *stage, const struct transcript *stream)
{
    int digits = snprintf(NULL, 0, "%d", json_int(stream->settings, "max_moves", 0));

    for (int seat = 0; seat < SEATS; seat++)
        stage->scene.names[seat] = words_name(stream, seat);
    stage->scene.stream = NULL;
    stage->type = board_type(stream->game);
    stage->board = stage->type->open(&stage->scene);
    stage->log =
        (struct pager){.follows = true, .margin = digits + 1, .write = write_ply, .context = stage};
}

void stage_close(struct stage *stage)
{
    for (int seat = 0; seat < SEATS; seat++) {
        free(stage->scene.names[seat]);
        stage->scene.names[seat] = NULL;
    }
    json_decref(stage->scene.state);
    json_decref(stage->scene.legal);
    stage->scene.state = stage->scene.legal = NULL;
    free(stage->board);
    stage->board = NULL;
    stage_forget_log(stage);
    pager_clear(&stage->log);
    speaker_stop(&stage->speaker);
}

void stage_forget_log(struct stage *stage)
{
    pager_truncate(&stage->log, 0);
    stage->plies_told = stage->notes_told = 0;
}

void stage_sound(struct stage *stage, enum sound sound)
{
    struct ui *ui = stage->scene.ui;

    /* A bell for every quiet move would only annoy. */
    if (sound != SOUND_NONE && switch_is_on(ui, SWITCH_SOUND) &&
        !speaker_play(&stage->speaker, sound) && sound != SOUND_MOVE)
        ui_bell(ui);
}

/* A jump may pass thousands of moves, and each takes a while to put into words. */
static void tell_next_ply(struct stage *stage)
{
    int ply = ++stage->plies_told;
    char *number = xformat("%*d", stage->log.margin - 1, ply);
    bool second_seat = ply % SEATS == 0;
    bool stressed = stage->you == NO_SEAT ? second_seat : second_seat != stage->you;

    pager_put_off(&stage->log, stressed ? BOLD : INK_PLAIN, number, ply);
    free(number);
}

static void tell(struct stage *stage, const struct table_note *notes, int note_count)
{
    /* Only a replay goes back, and it has no notes. */
    if (stage->plies_told > stage->scene.ply) {
        stage->plies_told = stage->scene.ply;
        pager_truncate(&stage->log, stage->plies_told);
    }
    for (;;) {
        if (stage->notes_told < note_count && notes[stage->notes_told].ply <= stage->plies_told) {
            const struct table_note *note = &notes[stage->notes_told++];
            pager_add(&stage->log, note->chat ? INK_ACCENT : INK_WARN, note->chat ? " »" : " •",
                      note->text);
        } else if (stage->plies_told < stage->scene.ply) {
            tell_next_ply(stage);
        } else {
            return;
        }
    }
}

void stage_show_again(struct stage *stage)
{
    stage->scene.arrived = switch_is_on(stage->scene.ui, SWITCH_ANIMATION) ? clock_ms() : 0;
}

void stage_show(struct stage *stage, struct viewpoint from, int ply, bool live,
                const struct table_note *notes, int note_count)
{
    struct scene *scene = &stage->scene;
    bool new_ply = !scene->stream || ply != scene->ply;
    bool new_source = from.stream != scene->stream || from.you != stage->you;

    if (new_source)
        stage_forget_log(stage);
    if (new_ply || new_source || from.seat != scene->seat || from.reveals != scene->reveals) {
        json_decref(scene->state);
        scene->state = transcript_state(from.stream, ply);
        scene->stream = from.stream;
        scene->ply = ply;
        scene->seat = from.seat;
        scene->reveals = from.reveals;
        stage->you = from.you;
        if (new_ply)
            scene->arrived = 0;
        enum sound sound = stage->type->arrive(stage->board);
        if (new_ply && live) {
            stage_show_again(stage);
            stage_sound(stage, sound);
        }
    }
    tell(stage, notes, note_count);
}

void stage_draw_header(const struct stage *stage, struct canvas *canvas, const char *extra)
{
    const struct scene *scene = &stage->scene;
    const struct game *game = scene->stream->game;
    char *players = words_players(scene->stream->start);
    char *count =
        xformat("move %d/%d%s%s", scene->ply, json_int(scene->stream->settings, "max_moves", 0),
                *extra ? "  " : "", extra);

    header_draw(canvas, game->title, players, count);
    free(count);
    free(players);
}

struct rect stage_draw_board(struct stage *stage, struct canvas *canvas,
                             const struct button *toolbar)
{
    struct rect area = {0, 1, canvas->width, canvas->height - 3};

    if (switch_is_on(stage->scene.ui, SWITCH_TOOLBAR)) {
        buttons_draw(canvas, (struct rect){0, area.y++, area.width, 1}, toolbar);
        area.height--;
    }
    area = stage->type->draw(stage->board, canvas, area);
    area.width = int_min(area.width, LOG_WIDTH_MAX);
    return area;
}

void stage_draw_log(struct stage *stage, struct canvas *canvas, struct rect area, bool focused)
{
    const char *title = stage->log.scrolled_away ? "Log, scrolled back" : "Log";
    struct rect inside = canvas_box(canvas, area, focused ? INK_ACCENT | BOLD : INK_FAINT, title);

    /* The scrollbar lies on the box's right edge. */
    pager_draw(&stage->log, canvas,
               (struct rect){inside.x - 1, inside.y, inside.width + 3, inside.height});
}

bool stage_input(struct stage *stage, struct input input)
{
    struct ui *ui = stage->scene.ui;
    bool wheel = input.key == K_WHEEL_UP || input.key == K_WHEEL_DOWN;

    if (input.key == '?' || input.key == K_F1)
        help_show(ui, stage->board ? stage->scene.stream->game : NULL);
    else if (input.key == CONTROL('A'))
        about_show(ui);
    else if (input.key == CONTROL('P'))
        preferences_show(ui);
    else if (input.key == CONTROL('T'))
        switch_flip(ui, SWITCH_TOOLBAR);
    else if (input.key == CONTROL('K') || input.key == CONTROL('J') ||
             (wheel && input.target == TARGET_PAGER))
        pager_input(&stage->log, input);
    else
        return false;
    return true;
}
