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
    bool leads;  /* to the worst move of `learner` when the review ends, unless a key comes first */
    int learner; /* a seat, or NO_SEAT */
    struct server_target server; /* that ran the match; zeroed if that is not known */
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

/* The review's verdict on the move that follows the position on show, or NULL. */
static const struct verdict *next_verdict(const struct replay_screen *replay)
{
    const struct verdict *verdicts = replay->review.verdicts;
    int next = replay->view.scene.ply + 1;

    return verdicts && next <= last_ply(replay) && verdicts[next].known ? &verdicts[next] : NULL;
}

/* Advice for one seat would give its secrets away in the other's view. */
static void follow_review(struct replay_screen *replay)
{
    struct scene *scene = &replay->view.scene;

    if (replay->leads && !replay->review.adviser) {
        go_to(replay, review_worst_move(&replay->review, replay->learner) - 1);
        replay->leads = false;
    }
    const struct verdict *next = next_verdict(replay);
    scene->advice =
        next && replay->seat != (scene->ply + 1) % SEATS ? next->best : (struct action){0};
}

static struct phrase progress_title(const struct replay_screen *replay)
{
    const struct verdict *next = next_verdict(replay);
    const char *name = replay->view.scene.names[0];

    if (next)
        return text_format("%ld%% → %ld%% for %s", lround(100 * next[-1].chance),
                           lround(100 * next->chance), name);
    return replay->review.verdicts
               ? text_format("Chances of %s", name)
               : text_format("Move %d of %d", replay->view.scene.ply, last_ply(replay));
}

static void draw_progress(struct replay_screen *replay, struct canvas *canvas, struct rect *sidebar)
{
    const struct review *review = &replay->review;
    int ply = replay->view.scene.ply;
    int graph_rows = review->verdicts ? int_clamp(sidebar->height / 5, 3, 9) | 1 : 0;

    sidebar->height -= graph_rows + 3;
    struct rect box = {sidebar->x, sidebar->y + sidebar->height, sidebar->width, graph_rows + 3};
    struct rect inside = canvas_box(canvas, box, INK_FAINT, progress_title(replay).text);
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
    const struct verdict *next = next_verdict(replay);

    if (*review->failure.text) {
        guide_say(guide, PAPER_ALERT, "No review: %s", review->failure.text);
    } else if (ply == last_ply(replay)) {
        guide_say(guide, PAPER_SELECTED | BOLD, "%s", words_result(&replay->log, NO_SEAT).text);
    } else if (next && replay->seat != (ply + 1) % SEATS) {
        const char *remark = *next->best.text ? next->mistake : "the computer agrees";
        guide_say(guide, *next->mistake ? INK_WARN | BOLD : INK_PLAIN, "Here %s played %s%s%s.",
                  replay->view.scene.names[ply % SEATS],
                  *next->played.text ? next->played.text : "nothing in time", *remark ? ": " : "",
                  remark);
    } else if (replay->seat != NO_SEAT) {
        guide_say(guide, INK_PLAIN, "Showing only what %s knew.",
                  replay->view.scene.names[replay->seat]);
    } else {
        guide_say(guide, INK_PLAIN, "Showing everything.");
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
    follow_review(replay);
    const struct button toolbar[] = {
        {'v', view, .hidden = !replay->log.game->has_secrets},
        {'r', "Review", .hidden = review->verdicts && !*review->failure.text},
        {'t', "Turning point", .hidden = !review->turning_point},
        {'p', "Play from here"},
        {CONTROL('P'), "Preferences", .hidden = replay->log.game->has_secrets},
        {'?', "Help"},
        {K_ESCAPE, "Close"},
        {0},
    };
    board_view_draw_header(&replay->view, canvas, "replay");
    struct rect sidebar = board_view_draw_board(&replay->view, canvas, toolbar);
    draw_progress(replay, canvas, &sidebar);
    if (*replay->view.scene.advice.text)
        review_draw_advice(review, canvas, &sidebar, replay->view.scene.ply);
    board_view_draw_loss(&replay->view, canvas, &sidebar);
    board_view_draw_log(&replay->view, canvas, sidebar, false);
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

/* Nobody can play on from the move that ended a match, so that one is played again. */
static int playable_ply(const struct replay_screen *replay)
{
    const struct scene *scene = &replay->view.scene;

    return scene->ply - (scene->ply > 0 && message_seat_of(scene->state, "turn") == NO_SEAT);
}

/* A server before revision 2 has no forks. */
static void play_as(void *self, int seat)
{
    struct replay_screen *replay = self;
    struct app *app = ui_app(replay->ui);
    struct server_target server = replay->server;
    struct why why;
    bool found = (server.revision >= 2 && !server_target_is_private(&server)) ||
                 app_solo(app, &server, &why);
    struct client_match *match =
        found ? client_match_fork(app, &server, &replay->log, playable_ply(replay), seat, &why)
              : NULL;

    replay->next_step = 0;
    if (match)
        match_screen_show(replay->ui, match);
    else
        dialog_notice(replay->ui, "Cannot play from here", why.text);
}

static void choose_seat(struct replay_screen *replay)
{
    json_t *seats = json_array();
    int ply = playable_ply(replay);

    replay->next_step = 0;
    for (int seat = 0; seat < SEATS; seat++)
        json_array_append_new(seats, json_sprintf("In the seat of %s\t%s%s",
                                                  replay->view.scene.names[seat],
                                                  game_text(replay->log.game)->seat_names[seat],
                                                  seat == ply % SEATS ? ", to move" : ""));
    dialog_choose(replay->ui, text_format("Play the computer from move %d", ply).text, seats,
                  ply % SEATS, play_as, replay);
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
        return replay->review.turning_point - 1;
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

    replay->leads = false;
    if (ply >= 0) {
        replay->next_step = 0;
        go_to(replay, ply);
    } else if (input.key == ' ') {
        if (replay->view.scene.ply == last_ply(replay))
            go_to(replay, 0);
        replay->next_step = replay->next_step ? 0 : clock_ms();
    } else if (input.key == 'p') {
        choose_seat(replay);
    } else if (input.key == 'u') {
        play_as(replay, playable_ply(replay) % SEATS);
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

static struct replay_screen *show_copy(struct ui *ui, const struct transcript *log,
                                       const struct server_target *server)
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
    if (server)
        replay->server = *server;
    return replay;
}

void replay_show(struct ui *ui, const struct transcript *log, const struct server_target *server)
{
    show_copy(ui, log, server);
}

void replay_show_review(struct ui *ui, const struct transcript *log,
                        const struct server_target *server, int seat)
{
    struct replay_screen *replay = show_copy(ui, log, server);

    replay->leads = true;
    replay->learner = seat;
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
