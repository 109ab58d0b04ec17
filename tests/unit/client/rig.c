#include "tests/unit/client/rig.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/folder.h"
#include "common/text.h"

#include <ftw.h>
#include <locale.h>

struct rig *rig_open(void)
{
    struct rig *rig = xcalloc(1, sizeof *rig);
    struct why why;

    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    rig->folder = allocated(folder_make_temporary(&why));
    setenv("XDG_DATA_HOME", rig->folder, true);
    setenv("XDG_CONFIG_HOME", rig->folder, true);
    setenv("XDG_STATE_HOME", rig->folder, true);
    app_open(&rig->app);
    rig->app.preferences.on[SWITCH_SOUND] = rig->app.preferences.on[SWITCH_ANIMATION] = false;
    rig->ui = ui_new(&rig->app);
    rig->width = CANVAS_WIDTH_MIN;
    rig->height = CANVAS_HEIGHT_MIN;
    return rig;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void rig_close(struct rig *rig)
{
    ui_free(rig->ui);
    board_view_close(&rig->view);
    transcript_clear(&rig->log);
    app_close(&rig->app);
    canvas_release(&rig->canvas);
    nftw(rig->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(rig->referee);
    free(rig->folder);
    free(rig->text);
    free(rig);
}

static json_t *legal_actions(const struct referee *referee)
{
    struct action actions[LEGAL_MAX];
    int count = referee->game->legal(referee->state, referee_turn(referee), actions);
    json_t *legal = json_array();

    for (int i = 0; i < count; i++)
        json_array_append_new(legal, json_string(actions[i].text));
    return legal;
}

static void show_ply(struct rig *rig, const struct ply *ply)
{
    json_auto_t *state = message_state(rig->referee, ply, VIEW_LOG);
    struct scene *scene = &rig->view.scene;
    int turn = referee_turn(rig->referee);
    struct why why;

    assert_true(transcript_add(&rig->log, state, &why));
    json_decref(scene->legal);
    scene->plays = turn != NO_SEAT;
    scene->legal = scene->plays ? legal_actions(rig->referee) : NULL;
    board_view_show(&rig->view, (struct viewpoint){&rig->log, turn, NO_SEAT, !scene->plays},
                    rig->referee->ply, true, NULL, 0);
}

void rig_act(struct rig *rig, const char *action)
{
    struct rng rng = rng_seeded(rig->referee->ply);
    struct ply ply = {0};
    struct why why;

    if (!referee_play(rig->referee, action, &rng, &ply, &why))
        fail_msg("%s: %s", action, why.text);
    rig->played = ply.action;
    show_ply(rig, &ply);
    ply_clear(&ply);
}

static void play(void *rig, const char *action)
{
    rig_act(rig, action);
}

static void draw_board(void *self, struct canvas *canvas)
{
    struct board_view *view = &((struct rig *)self)->view;
    struct guide guide = {0};

    board_view_draw_header(view, canvas, "");
    board_view_draw_log(view, canvas, board_view_draw_board(view, canvas, guide.keys), false);
    if (view->scene.legal)
        view->type->guide(view->board, &guide);
    footer_draw(canvas, guide.style, guide.message, guide.keys);
}

static void board_input(void *self, struct input input)
{
    struct board_view *view = &((struct rig *)self)->view;

    view->type->input(view->board, input);
}

void rig_play(struct rig *rig, const char *name, const char *given, const char *setup)
{
    static const struct screen_type type = {draw_board, board_input};
    struct why why;
    struct rng rng = rng_seeded(1);
    const struct game *game = allocated((void *)game_find(name, &why));
    json_auto_t *some = json_of(given), *settings = allocated(settings_complete(game, some, &why));
    json_auto_t *view = setup ? json_of(setup) : game->roll_setup(settings, &rng, &why);
    json_auto_t *start = message_start("TEST42", game, "2027-01-09T20:15:00Z", settings,
                                       json_of("[{'name':'ada'},{'name':'太郎'}]"));

    if (!(rig->referee = referee_new(game, settings, false, view, &why)))
        fail_msg("%s", why.text);
    assert_true(transcript_add(&rig->log, start, &why));
    rig->view.scene = (struct scene){rig->ui, .play = play, .context = rig};
    board_view_open(&rig->view, &rig->log);
    show_ply(rig, &(struct ply){0});
    ui_push(rig->ui, &type, rig);
}

const char *canvas_as_text(const struct canvas *canvas, char **keep)
{
    char *end = *keep = xrealloc(*keep, (4 * CELL_POINTS * canvas->width + 1) * canvas->height + 1);

    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const int32_t *points = canvas_cell(canvas, x, y)->points;
            for (int i = 0; i < CELL_POINTS && points[i]; i++)
                end += text_encode(points[i], end);
        }
        *end++ = '\n';
    }
    *end = '\0';
    return *keep;
}

static void draw(struct rig *rig)
{
    canvas_begin(&rig->canvas, rig->width, rig->height, clock_ms());
    ui_draw(rig->ui, &rig->canvas);
}

const char *rig_screen(struct rig *rig)
{
    draw(rig);
    return canvas_as_text(&rig->canvas, &rig->text);
}

void rig_press(struct rig *rig, int key)
{
    draw(rig);
    ui_input(rig->ui, (struct input){key});
}

void rig_type(struct rig *rig, const char *text)
{
    while (*text)
        rig_press(rig, text_next(&text));
}

void rig_click_at(struct rig *rig, int x, int y)
{
    draw(rig);
    ui_input(rig->ui, canvas_pointer(&rig->canvas, K_CLICK, x, y));
}

void rig_click(struct rig *rig, const char *text)
{
    assert_shown(rig, text);

    const char *row = rig->text;
    int y = 0;
    *(char *)allocated(strstr(rig->text, text)) = '\0';
    for (const char *end; (end = strchr(row, '\n')); row = end + 1)
        y++;
    rig_click_at(rig, text_width(row), y);
}

void rig_click_region(struct rig *rig, int target, int value)
{
    draw(rig);
    for (int i = 0; i < rig->width * rig->height; i++)
        if (rig->canvas.cells[i].target == target && rig->canvas.cells[i].value == value) {
            rig_click_at(rig, i % rig->width, i / rig->width);
            return;
        }
    fail_msg("region %d of kind %d is not on the screen", value, target);
}
