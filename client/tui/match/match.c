#include "client/tui/match/match.h"

#include "client/tui/screens.h"
#include "client/tui/switches.h"
#include "common/memory.h"
#include "common/os/clock.h"

#include <stdlib.h>

enum { COMPUTERS_PACE_MS = 1200, BEHIND_MAX = 2 };

static int seats_here(const struct table *table)
{
    return table->here[0] + table->here[1];
}

static bool is_bot(const struct table *table, int seat)
{
    return json_flag(transcript_player(table_stream(table, NO_SEAT), seat), "bot");
}

bool match_is_computers_only(const struct match *match)
{
    return !seats_here(match->table) && is_bot(match->table, 0) && is_bot(match->table, 1);
}

bool match_is_playing(const struct match *match)
{
    return match->table->phase == TABLE_PLAYING && match->side != NO_SEAT &&
           match->handover == HANDOVER_NONE;
}

bool match_can_hint(const struct match *match)
{
    return match_is_playing(match) && is_bot(match->table, !match->side);
}

void match_check(struct match *match, bool sent)
{
    if (sent)
        return;
    match->notice = match->table->error;
    match->notice_style = PAPER_ALERT;
}

static void play(void *self, const char *action)
{
    struct match *match = self;

    match_check(match, table_act(match->table, action));
}

static void on_hint(void *self, const json_t *line)
{
    struct match *match = self;
    const char *action = json_text(line, "action");

    if (!json_is(line, "type", "hint") || !scene_allows(&match->stage.scene, action))
        return;
    match->stage.type->suggest(match->stage.board, action);
    why_set(&match->notice, "Hint: %s. It is lined up for you.", action);
    match->notice_style = INK_GOOD | BOLD;
    ui_redraw(match->ui);
}

static void on_hint_ended(void *self, const char *complaint)
{
    struct match *match = self;

    if (*complaint) {
        why_set(&match->notice, "No hint: %s", complaint);
        match->notice_style = PAPER_ALERT;
    }
    adviser_stop(&match->hint);
    ui_redraw(match->ui);
}

void match_ask_for_hint(struct match *match)
{
    if (match->hint || !match->stage.scene.legal)
        return;
    match->hint_ply = match->shown;
    match->notice_style = PAPER_ALERT;
    match->hint =
        adviser_start(ui_app(match->ui)->base, ADVICE_HINT, table_stream(match->table, match->side),
                      (struct adviser_handlers){on_hint, on_hint_ended, match}, &match->notice);
}

/* A board's own dialogs point into it, so they must go with it. */
static void close_stage(struct match *match)
{
    if (match->stage.board)
        ui_uncover(match->ui, match);
    adviser_stop(&match->hint);
    stage_close(&match->stage);
}

static void open_stage(struct match *match)
{
    const struct table *table = match->table;
    const struct transcript *stream = table_stream(table, NO_SEAT);

    match->stage.scene = (struct scene){.ui = match->ui,
                                        .between_people = !transcript_any_bot(stream),
                                        .play = play,
                                        .context = match};
    stage_open(&match->stage, stream);
    match->shown = 0;
    match->shown_since = match_is_computers_only(match) ? clock_ms() : 0;
    match->side = table_seat(table);
    match->handover =
        seats_here(table) == SEATS && table->game->has_secrets ? HANDOVER_COVERED : HANDOVER_NONE;
    match->ended = match->paused = false;
}

/* Gives the milliseconds until the next ply may be shown, or -1 if none is waiting. */
static int advance(struct match *match, bool *live)
{
    int behind = match->table->ply - match->shown, pace = 0;
    int64_t now = clock_ms();

    if (match_is_computers_only(match))
        pace = COMPUTERS_PACE_MS;
    else if (match->stage.scene.arrived && seats_here(match->table) < SEATS)
        pace = match->table->game->has_secrets ? ANIMATION_MS : ANIMATION_MS / 2;
    if (behind <= 0 || (match->paused && !match->hurries))
        return -1;

    bool jumps = match->hurries || (behind > BEHIND_MAX && !match_is_computers_only(match));
    if (!jumps && now < match->shown_since + pace)
        return (int)(match->shown_since + pace - now);
    match->shown += jumps ? behind : 1;
    match->shown_since = now;
    *live = !jumps || behind == 1;
    return match->shown < match->table->ply ? pace : -1;
}

static void follow_side(struct match *match)
{
    const struct table *table = match->table;

    if (table->phase != TABLE_PLAYING)
        match->handover = HANDOVER_NONE;
    else if (seats_here(table) < SEATS || !table->game->has_secrets)
        match->side = table_seat(table);
    else if (match->handover != HANDOVER_COVERED)
        match->handover = match->side == table_seat(table) ? HANDOVER_NONE : HANDOVER_DUE;
}

/* Once there is a log, an onlooker is shown everything, and so is a player at the end. */
static struct viewpoint viewpoint_of(const struct match *match)
{
    const struct table *table = match->table;
    bool reveals = table->log.over && table->log.state_count > match->shown &&
                   (match->side == NO_SEAT || match->shown == table->ply);
    bool shared = seats_here(table) == SEATS && (reveals || !table->game->has_secrets);

    return (struct viewpoint){reveals ? &table->log : table_stream(table, match->side), match->side,
                              shared ? NO_SEAT : match->side, reveals};
}

static void sound_result(struct match *match)
{
    int winner = json_int(table_stream(match->table, match->side)->over, "winner", NO_SEAT);

    if (winner == NO_SEAT || !seats_here(match->table))
        stage_sound(&match->stage, SOUND_CHIME);
    else
        stage_sound(&match->stage, match->table->here[winner] ? SOUND_WIN : SOUND_LOSS);
}

/* The fanfare waits for the last move's own sound. */
static int follow_ending(struct match *match)
{
    int left = (int)(match->shown_since + ANIMATION_MS - clock_ms());

    if (match->ended || match->table->phase != TABLE_OVER || match->shown < match->table->ply)
        return -1;
    if (match->stage.scene.arrived && left > 0 && !match->hurries)
        return left;
    match->ended = true;
    sound_result(match);
    return -1;
}

int match_follow(struct match *match)
{
    struct table *table = match->table;
    struct scene *scene = &match->stage.scene;
    bool live = false;

    if (table->phase != TABLE_PLAYING && table->phase != TABLE_OVER) {
        match->waited |= table->phase == TABLE_WAITING && ui_is_top(match->ui, match);
        close_stage(match);
        return -1;
    }
    if (!match->stage.board)
        open_stage(match);
    int wait = advance(match, &live);
    follow_side(match);

    json_decref(scene->legal);
    scene->plays = match_is_playing(match);
    scene->legal = scene->plays && match->shown == table->ply
                       ? json_incref((json_t *)table_legal(table))
                       : NULL;
    stage_show(&match->stage, viewpoint_of(match), match->shown, live, table->notes,
               table->note_count);
    if (!scene->legal || match->hint_ply != match->shown)
        adviser_stop(&match->hint);
    if (live)
        *match->notice.text = '\0';
    return wait >= 0 ? wait : follow_ending(match);
}

static void on_note(struct match *match)
{
    const struct table *table = match->table;

    /* The oldest has gone, so the log cannot simply be added to. */
    if (table->note_count == TABLE_NOTES_MAX)
        stage_forget_log(&match->stage);
    if (match->stage.board && table->note_count > 0 && table->notes[table->note_count - 1].chat)
        stage_sound(&match->stage, SOUND_CHIME);
}

/* Whoever waited for an opponent may have looked away, or at another screen. */
static void on_start(struct match *match)
{
    close_stage(match);
    *match->notice.text = '\0';
    if (venue_is_private(&match->table->venue))
        return;
    if (match->waited)
        ui_uncover(match->ui, match);
    if (switch_is_on(match->ui, SWITCH_SOUND))
        ui_bell(match->ui);
}

static void on_news(void *self, enum table_news news)
{
    struct match *match = self;
    const struct table *table = match->table;

    if (news == NEWS_STARTED) {
        on_start(match);
    } else if (news == NEWS_NOTE) {
        on_note(match);
    } else if (news == NEWS_REFUSED) {
        match_check(match, false);
    } else if (news == NEWS_FAILED) {
        ui_fail(match->ui, match, table->error.text);
    } else if (news == NEWS_LOGGED && table->log_path) {
        char *line = xformat("The match's log is saved as %s", table->log_path);
        ui_set_farewell(match->ui, line);
        free(line);
    }
    ui_redraw(match->ui);
}

static const char *exit_question(void *self)
{
    return table_cost_of_leaving(((struct match *)self)->table);
}

static void release(void *self)
{
    struct match *match = self;

    adviser_stop(&match->hint);
    stage_close(&match->stage);
    table_close(match->table);
    free(match);
}

void match_show(struct ui *ui, struct table *table)
{
    static const struct screen_type type = {match_draw, match_input, .exit_question = exit_question,
                                            .release = release};
    struct match *match = xmalloc(sizeof *match);

    *match = (struct match){ui, table, .stage.scene.ui = ui, .chat.max_points = CHAT_POINTS_MAX};
    table_listen(table, on_news, match);
    ui_push(ui, &type, match);
}
