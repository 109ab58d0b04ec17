/* The replay viewer: a log, move by move, as anyone saw it. */
#include "client/app/words.h"
#include "client/tui/board_view.h"
#include "client/tui/kit/dialog.h"

#include "client/tui/replay/review.h"
#include "client/tui/screens.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/text.h"
#include "proto/log_file.h"
#include "proto/log_replay.h"

#include <math.h>
#include <stdlib.h>

enum { AUTOPLAY_MS = 1000, PAGE_PLIES = 10 };

struct replay_screen {
    struct ui *ui;
    struct transcript log;
    int seat;                /* whose knowledge is shown, or NO_SEAT for the whole truth */
    struct transcript known; /* what that seat was told */
    struct board_view view;
    struct review review;
    int64_t next_step; /* of autoplay; 0 when it is off */
};

static int last_ply(const struct replay_screen *replay)
{
    return replay->log.state_count - 1;
}

static void go_to(struct replay_screen *replay, int ply)
{
    bool whole = replay->seat == NO_SEAT;
    struct viewpoint from = {whole ? &replay->log : &replay->known, replay->seat, replay->seat,
                             whole};

    ply = int_clamp(ply, 0, last_ply(replay));
    board_view_show(&replay->view, from, ply, ply == replay->view.scene.ply + 1, NULL, 0);
    pager_scroll(&replay->view.log, replay->view.log.rows);
}

static void next_view(struct replay_screen *replay)
{
    struct why why;

    replay->seat = replay->seat + 1 < SEATS ? replay->seat + 1 : NO_SEAT;
    if (replay->seat != NO_SEAT && !log_as_seen(&replay->log, replay->seat, &replay->known, &why)) {
        dialog_notice(replay->ui, "This log breaks the rules", why.text);
        replay->seat = NO_SEAT;
    }
    go_to(replay, replay->view.scene.ply);
}

static void autoplay(struct replay_screen *replay, struct canvas *canvas)
{
    if (replay->next_step && canvas->now >= replay->next_step) {
        go_to(replay, replay->view.scene.ply + 1);
        replay->next_step =
            replay->view.scene.ply < last_ply(replay) ? canvas->now + AUTOPLAY_MS : 0;
    }
    if (replay->next_step)
        canvas_expire(canvas, (int)(replay->next_step - canvas->now));
}

static void draw_progress(struct replay_screen *replay, struct canvas *canvas, struct rect *side)
{
    const struct review *review = &replay->review;
    int ply = replay->view.scene.ply;
    int graph_rows = review->verdicts ? int_clamp(side->height / 4, 4, 9) | 1 : 0;
    const struct phrase title = review->verdicts
                                    ? text_format("Chances of %s", replay->view.scene.names[0])
                                    : text_format("Move %d of %d", ply, last_ply(replay));

    side->height -= graph_rows + 3;
    struct rect box = {side->x, side->y + side->height, side->width, graph_rows + 3};
    struct rect inside = canvas_box(canvas, box, INK_FAINT, title.text);
    if (review->verdicts)
        review_draw_graph(review, canvas,
                          (struct rect){inside.x, inside.y, inside.width, graph_rows}, ply);
    inside.y += graph_rows;
    review_draw_timeline(review, canvas, inside, ply, last_ply(replay));
    if (review->adviser)
        canvas_format(canvas, inside.x, inside.y + 1, inside.width, INK_WARN, " reviewing %d/%d ",
                      review->reached, last_ply(replay));
}

static void comment(const struct replay_screen *replay, struct guide *guide)
{
    const struct review *review = &replay->review;
    int ply = replay->view.scene.ply;
    const struct verdict *verdict = review->verdicts ? &review->verdicts[ply] : NULL;

    if (*review->failure.text) {
        guide_say(guide, PAPER_ALERT, "No review: %s", review->failure.text);
    } else if (ply == last_ply(replay)) {
        guide_say(guide, PAPER_SELECTED | BOLD, "%s", words_result(&replay->log, NO_SEAT).text);
    } else if (ply > 0 && verdict && verdict->known) {
        bool turning = ply == review->turning_point;
        guide_say(guide, turning ? INK_WARN | BOLD : INK_PLAIN, "%sChance %ld%% → %ld%%. %s%s.",
                  turning ? "Turning point. " : "", lround(100 * verdict[-1].chance),
                  lround(100 * verdict->chance),
                  *verdict->best.text ? "The computer's choice: " : "The computer agrees",
                  verdict->best.text);
    } else if (replay->seat != NO_SEAT) {
        guide_say(guide, INK_PLAIN, "Showing only what %s knew.",
                  replay->view.scene.names[replay->seat]);
    } else {
        guide_say(guide, INK_PLAIN, "Showing the whole truth.");
    }
}

static void draw(void *self, struct canvas *canvas)
{
    struct replay_screen *replay = self;
    const struct review *review = &replay->review;
    struct guide guide = {0};
    static const char *const views[] = {"View: first seat", "View: second seat"};
    const char *view = replay->seat == NO_SEAT ? "View: all" : views[replay->seat];

    autoplay(replay, canvas);
    const struct button toolbar[] = {
        {'v', view, .hidden = !replay->log.game->has_secrets},
        {'r', "Review", .hidden = review->verdicts && !*review->failure.text},
        {'t', "Turning point", .hidden = !review->turning_point},
        {CONTROL('P'), "Preferences"},
        {'?', "Help"},
        {K_ESCAPE, "Close"},
        {0},
    };
    board_view_draw_header(&replay->view, canvas, "replay");
    struct rect side = board_view_draw_board(&replay->view, canvas, toolbar);
    draw_progress(replay, canvas, &side);
    board_view_draw_log(&replay->view, canvas, side, false);
    comment(replay, &guide);
    footer_draw(canvas, guide.style, guide.message,
                (const struct button[]){{K_HOME, "Start"},
                                        {K_LEFT, "Back"},
                                        {K_RIGHT, "Forward"},
                                        {K_END, "Finish"},
                                        {'j', "Jump"},
                                        {' ', replay->next_step ? "Pause" : "Play"},
                                        {CONTROL('T'), "Toolbar"},
                                        {0}});
}

static bool jump(void *self, const char *text, struct why *why)
{
    struct replay_screen *replay = self;
    long ply;

    if (!text_to_typed_long(text, 0, last_ply(replay), &ply))
        return refuse(why, "Type a number from 0 to %d.", last_ply(replay));
    go_to(replay, (int)ply);
    return true;
}

/* The ply that this input leads to, or -1. */
static int destination(const struct replay_screen *replay, struct input input)
{
    int ply = replay->view.scene.ply;

    switch (input.key) {
    case K_LEFT:
        return int_max(0, ply - 1);
    case K_RIGHT:
    case K_ENTER:
        return ply + 1;
    case K_PAGE_UP:
        return int_max(0, ply - PAGE_PLIES);
    case K_PAGE_DOWN:
        return ply + PAGE_PLIES;
    case K_HOME:
        return 0;
    case K_END:
        return last_ply(replay);
    case 't':
        return replay->review.turning_point ? replay->review.turning_point : -1;
    case K_CLICK:
        return input.target == TARGET_PLY ? input.value : -1;
    default:
        return -1;
    }
}

static void take_input(void *self, struct input input)
{
    struct replay_screen *replay = self;
    int ply = destination(replay, input);

    if (ply >= 0) {
        replay->next_step = 0;
        go_to(replay, ply);
    } else if (input.key == ' ') {
        if (replay->view.scene.ply == last_ply(replay))
            go_to(replay, 0);
        replay->next_step = replay->next_step ? 0 : clock_ms();
    } else if (input.key == 'j') {
        dialog_prompt(replay->ui, &(struct prompt){"Jump", "To which move?", .accept = jump,
                                                   .context = replay, .numeric = true});
    } else if (input.key == 'v' && replay->log.game->has_secrets) {
        next_view(replay);
    } else if (input.key == 'r' && !replay->review.adviser) {
        review_start(&replay->review, replay->ui, &replay->log);
    } else if (input.key == K_ESCAPE || input.key == 'q') {
        ui_close(replay->ui, replay);
    } else if (!board_view_input(&replay->view, input)) {
        replay->view.type->input(replay->view.board, input);
    }
}

static void release(void *self)
{
    struct replay_screen *replay = self;

    review_clear(&replay->review);
    board_view_close(&replay->view);
    transcript_clear(&replay->known);
    transcript_clear(&replay->log);
    free(replay);
}

/* Takes over the log. */
static struct replay_screen *show(struct ui *ui, struct transcript log)
{
    static const struct screen_type type = {draw, take_input, .release = release};
    struct replay_screen *replay = xmalloc(sizeof *replay);

    *replay = (struct replay_screen){ui, log, NO_SEAT, .view.scene = {ui, .between_people = true}};
    board_view_open(&replay->view, &replay->log);
    go_to(replay, 0);
    ui_push(ui, &type, replay);
    return replay;
}

void replay_show(struct ui *ui, const struct transcript *log, bool review)
{
    struct transcript copy = {0};

    transcript_add(&copy, log->start, NULL);
    for (int ply = 0; ply < log->state_count; ply++) {
        json_auto_t *state = transcript_state(log, ply);
        transcript_add(&copy, state, NULL);
    }
    if (log->over)
        transcript_add(&copy, log->over, NULL);
    struct replay_screen *replay = show(ui, copy);
    if (review)
        review_start(&replay->review, ui, &replay->log);
}

bool replay_show_file(struct ui *ui, const char *path, struct why *why)
{
    struct transcript log = {0};

    if (!log_read(path, &log, why)) {
        transcript_clear(&log);
        return false;
    }
    show(ui, log);
    return true;
}
