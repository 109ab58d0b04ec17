#include "client/tui/match/match.h"

#include "client/app/record_offer.h"
#include "client/tui/screens.h"
#include "client/tui/switches.h"
#include "common/memory.h"
#include "common/os/clock.h"

#include <stdlib.h>

enum { COMPUTERS_PACE_MS = 1200, BEHIND_MAX = 2 };

static int seats_here(const struct client_match *match)
{
    return match->here[0] + match->here[1];
}

static bool is_bot(const struct client_match *match, int seat)
{
    return json_flag(transcript_player(client_match_stream(match, NO_SEAT), seat), "bot");
}

int match_screen_you(const struct match_screen *screen)
{
    return seats_here(screen->match) == SEATS ? NO_SEAT : screen->side;
}

bool match_screen_is_computers_only(const struct match_screen *screen)
{
    return !seats_here(screen->match) && is_bot(screen->match, 0) && is_bot(screen->match, 1);
}

bool match_screen_is_playing(const struct match_screen *screen)
{
    return screen->match->phase == CLIENT_PLAYING && screen->side != NO_SEAT &&
           screen->handover == HANDOVER_NONE;
}

bool match_screen_can_hint(const struct match_screen *screen)
{
    return match_screen_is_playing(screen) && is_bot(screen->match, !screen->side) &&
           !*screen->match->tournament;
}

void match_screen_check(struct match_screen *screen, bool sent)
{
    if (sent)
        return;
    screen->message = screen->match->error;
    screen->message_style = PAPER_ALERT;
}

static void play(void *self, const char *action)
{
    struct match_screen *screen = self;

    match_screen_check(screen, client_match_act(screen->match, action));
}

static void on_hint(void *self, const json_t *line)
{
    struct match_screen *screen = self;
    const char *action = json_text(line, "action");

    if (!json_is(line, "type", "hint") || !scene_allows(&screen->view.scene, action))
        return;
    screen->view.type->suggest(screen->view.board, action);
    client_match_note_aid(screen->match);
    why_set(&screen->message, "Hint: %s. Enter plays it.", action);
    screen->hint_reason = text_format("%s: %s.", action, json_text(line, "reason"));
    screen->message_style = INK_GOOD | BOLD;
    ui_redraw(screen->ui);
}

static void on_hint_ended(void *self, const char *error)
{
    struct match_screen *screen = self;

    if (*error) {
        why_set(&screen->message, "No hint: %s", error);
        screen->message_style = PAPER_ALERT;
    }
    adviser_stop(&screen->hint);
    ui_redraw(screen->ui);
}

void match_screen_ask_for_hint(void *self)
{
    struct match_screen *screen = self;

    if (screen->hint || !screen->view.scene.legal)
        return;
    screen->hint_ply = screen->shown;
    screen->message_style = PAPER_ALERT;
    screen->hint = adviser_start(
        ui_app(screen->ui)->base, ADVICE_HINT, client_match_stream(screen->match, screen->side),
        (struct adviser_handlers){on_hint, on_hint_ended, screen}, &screen->message);
}

static void forget_hint(struct match_screen *screen)
{
    adviser_stop(&screen->hint);
    *screen->hint_reason.text = '\0';
}

/* A board's dialogs hold pointers into it, so they are closed with it. */
static void close_view(struct match_screen *screen)
{
    if (screen->view.board)
        ui_uncover(screen->ui, screen);
    forget_hint(screen);
    board_view_close(&screen->view);
}

static void open_view(struct match_screen *screen)
{
    const struct client_match *match = screen->match;
    const struct transcript *stream = client_match_stream(match, NO_SEAT);

    screen->view.scene =
        (struct scene){.ui = screen->ui,
                       .between_people = !transcript_any_bot(stream) || *match->tournament,
                       .play = play,
                       .context = screen};
    board_view_open(&screen->view, stream);
    if (!screen->begun)
        screen->view.aids.paths = screen->view.aids.threats = client_match_is_for_learning(match);
    screen->begun = true;
    screen->shown = int_clamp(client_match_fork_ply(match), 0, match->ply);
    screen->shown_since = match_screen_is_computers_only(screen) ? clock_ms() : 0;
    screen->side = client_match_seat(match);
    screen->handover =
        seats_here(match) == SEATS && match->game->has_secrets ? HANDOVER_COVERED : HANDOVER_NONE;
    screen->ended = screen->paused = false;
}

/* Gives the milliseconds until the next ply may be shown, or -1 if none is waiting. */
static int advance(struct match_screen *screen, bool *live)
{
    int behind = screen->match->ply - screen->shown, pace = 0;
    int64_t now = clock_ms();

    if (match_screen_is_computers_only(screen))
        pace = COMPUTERS_PACE_MS;
    else if (screen->view.scene.animation_start && seats_here(screen->match) < SEATS)
        pace = screen->match->game->has_secrets ? ANIMATION_MS : ANIMATION_MS / 2;
    if (behind <= 0 || (screen->paused && !screen->skips_delays))
        return -1;

    bool jumps =
        screen->skips_delays || (behind > BEHIND_MAX && !match_screen_is_computers_only(screen));
    if (!jumps && now < screen->shown_since + pace)
        return (int)(screen->shown_since + pace - now);
    screen->shown += jumps ? behind : 1;
    screen->shown_since = now;
    *live = !jumps || behind == 1;
    return screen->shown < screen->match->ply ? pace : -1;
}

static void follow_side(struct match_screen *screen)
{
    const struct client_match *match = screen->match;

    if (match->phase != CLIENT_PLAYING)
        screen->handover = HANDOVER_NONE;
    else if (seats_here(match) < SEATS || !match->game->has_secrets)
        screen->side = client_match_seat(match);
    else if (screen->handover != HANDOVER_COVERED)
        screen->handover = screen->side == client_match_seat(match) ? HANDOVER_NONE : HANDOVER_DUE;
}

/* Once there is a log, an onlooker is shown everything, and so is a player at the end. */
static struct viewpoint viewpoint_of(const struct match_screen *screen)
{
    const struct client_match *match = screen->match;
    bool reveals = match->log.over && match->log.state_count > screen->shown &&
                   (screen->side == NO_SEAT || screen->shown == match->ply);
    bool shared = seats_here(match) == SEATS && (reveals || !match->game->has_secrets);

    return (struct viewpoint){reveals ? &match->log : client_match_stream(match, screen->side),
                              screen->side, shared ? NO_SEAT : screen->side, reveals};
}

static void sound_result(struct match_screen *screen)
{
    int winner = message_seat_of(client_match_stream(screen->match, screen->side)->over, "winner");

    if (winner == NO_SEAT || !seats_here(screen->match))
        board_view_sound(&screen->view, SOUND_CHIME);
    else
        board_view_sound(&screen->view, screen->match->here[winner] ? SOUND_WIN : SOUND_LOSS);
}

/* Shows the result and plays its sound, once the last move's animation has ended. */
static int follow_ending(struct match_screen *screen)
{
    int left = (int)(screen->shown_since + ANIMATION_MS - clock_ms());

    if (screen->ended || screen->match->phase != CLIENT_OVER || screen->shown < screen->match->ply)
        return -1;
    if (screen->view.scene.animation_start && left > 0 && !screen->skips_delays)
        return left;
    screen->ended = true;
    sound_result(screen);
    return -1;
}

int match_screen_follow(struct match_screen *screen)
{
    struct client_match *match = screen->match;
    struct scene *scene = &screen->view.scene;
    bool live = false;

    if (match->phase != CLIENT_PLAYING && match->phase != CLIENT_OVER) {
        screen->waited |= match->phase == CLIENT_WAITING && ui_is_top(screen->ui, screen);
        close_view(screen);
        return -1;
    }
    if (!screen->view.board)
        open_view(screen);
    int wait = advance(screen, &live);
    follow_side(screen);

    scene->plays = match_screen_is_playing(screen);
    bool may_move = scene->plays && screen->shown == match->ply;
    json_replace(&scene->legal, may_move ? json_incref((json_t *)client_match_legal(match)) : NULL);
    board_view_show(&screen->view, viewpoint_of(screen), screen->shown, live, match->notes,
                    match->note_count);
    if (!scene->legal || screen->hint_ply != screen->shown)
        forget_hint(screen);
    if (live)
        *screen->message.text = '\0';
    return wait >= 0 ? wait : follow_ending(screen);
}

static void on_note(struct match_screen *screen)
{
    const struct client_match *match = screen->match;

    /* The oldest note was dropped, so the log has to be rebuilt. */
    if (match->note_count == NOTES_MAX)
        board_view_forget_log(&screen->view);
    if (screen->view.board && match->note_count > 0 && match->notes[match->note_count - 1].chat)
        board_view_sound(&screen->view, SOUND_CHIME);
}

/* Brings the match to the front and rings, since a user who waited may be looking elsewhere. */
static void on_start(struct match_screen *screen)
{
    close_view(screen);
    *screen->message.text = '\0';
    if (server_target_is_private(&screen->match->server))
        return;
    if (screen->waited)
        ui_uncover(screen->ui, screen);
    if (switch_is_on(screen->ui, SWITCH_SOUND))
        ui_bell(screen->ui);
}

static void show_tournament(struct match_screen *screen)
{
    struct client_tournament *tournament = client_tournament_instead(screen->match, NULL);

    if (!tournament)
        return;
    ui_close(screen->ui, screen);
    tournament_screen_show(screen->ui, tournament);
}

static void on_news(void *self, enum match_news news)
{
    struct match_screen *screen = self;
    const struct client_match *match = screen->match;

    if (news == NEWS_STARTED) {
        on_start(screen);
    } else if (news == NEWS_REWOUND) {
        close_view(screen);
    } else if (news == NEWS_RENAMED && screen->view.board) {
        board_view_read_names(&screen->view, client_match_stream(match, NO_SEAT));
    } else if (news == NEWS_OVER && match->entry) {
        screen->returns_at = clock_ms() + TOURNAMENT_REST_MS;
    } else if (news == NEWS_OVER && seats_here(match) == 1) {
        screen->offers_record =
            record_offer_take(match->app, &match->server, client_match_person(match));
    } else if (news == NEWS_URGENT) {
        ui_uncover(screen->ui, screen);
        ui_bell(screen->ui);
    } else if (news == NEWS_NOTE) {
        on_note(screen);
    } else if (news == NEWS_REFUSED) {
        match_screen_check(screen, false);
    } else if (news == NEWS_FAILED && match->code_is_tournaments) {
        show_tournament(screen);
    } else if (news == NEWS_FAILED) {
        ui_fail(screen->ui, screen, match->error.text);
    } else if (news == NEWS_LOGGED && match->log_path) {
        char *line = xformat("The match's log is saved as %s", match->log_path);
        ui_set_exit_message(screen->ui, line);
        free(line);
    }
    ui_redraw(screen->ui);
}

static struct phrase exit_question(void *self)
{
    return client_match_cost_of_leaving(((struct match_screen *)self)->match);
}

static void release(void *self)
{
    struct match_screen *screen = self;

    adviser_stop(&screen->hint);
    board_view_close(&screen->view);
    client_match_close(screen->match);
    free(screen);
}

void match_screen_show(struct ui *ui, struct client_match *match)
{
    static const struct screen_type type = {match_screen_draw, match_screen_input,
                                            .exit_question = exit_question, .release = release};
    struct match_screen *screen = xmalloc(sizeof *screen);

    *screen =
        (struct match_screen){ui, match, .view.scene.ui = ui, .chat.max_points = CHAT_POINTS_MAX};
    client_match_listen(match, on_news, screen);
    ui_push(ui, &type, screen);
}
