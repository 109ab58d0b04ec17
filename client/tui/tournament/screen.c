#include "client/app/record_offer.h"
#include "client/app/tournament/tournament_words.h"
#include "client/app/words.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "client/tui/tournament/tournament.h"
#include "common/memory.h"
#include "common/os/clock.h"

#include <stdlib.h>

struct tournament_screen {
    struct ui *ui;
    struct client_tournament *tournament; /* NULL once the lobby has taken it over */
    struct tables tables;
    struct why refusal; /* shown until the next input */
    struct phrase cost_of_leaving;
    bool shows_link_first;
    bool enters_when_uncovered; /* once the offer of a record is dealt with */
    json_t *choices;            /* the matches that a dialog lists */
    int subject;                /* the entrant whom a dialog is about */
};

static bool is_unfinished(const struct client_tournament *tournament)
{
    return tournament->state && !json_is(tournament->state, "status", "finished");
}

static bool can_organize(const struct client_tournament *tournament)
{
    return is_unfinished(tournament) && client_tournament_is_organizer(tournament) &&
           !json_flag(tournament->state, "closing");
}

/* What `e` does now, or NULL. */
static const char *way_in(const struct client_tournament *tournament)
{
    if (client_tournament_user_is(tournament, "playing"))
        return "Back to your match";
    if (!is_unfinished(tournament) || json_flag(tournament->state, "closing") ||
        client_tournament_user_is(tournament, "ready") ||
        client_tournament_user_is(tournament, "done"))
        return NULL;
    return client_tournament_user_is(tournament, "") ? "Enter it" : "Come back";
}

static bool can_withdraw(const struct client_tournament *tournament)
{
    return is_unfinished(tournament) && !client_tournament_user_is(tournament, "") &&
           !client_tournament_user_is(tournament, "withdrawn") &&
           !client_tournament_user_is(tournament, "done");
}

static bool can_pause(const struct client_tournament *tournament)
{
    return can_withdraw(tournament) && !client_tournament_user_is(tournament, "paused");
}

static void draw_toolbar(const struct tournament_screen *screen, struct canvas *canvas, int y)
{
    const struct client_tournament *tournament = screen->tournament;
    bool organizes = can_organize(tournament),
         is_open = json_is(tournament->state, "status", "open");

    buttons_draw(canvas, (struct rect){0, y, canvas->width, 1},
                 (const struct button[]){{'1', "Standings", !screen->tables.is_cross},
                                         {'2', "Cross table", screen->tables.is_cross},
                                         {'l', "Link"},
                                         {'s', "Start", .hidden = !organizes || !is_open},
                                         {'b', "Add computer", .hidden = !organizes},
                                         {'x', "Remove", .hidden = !organizes},
                                         {'f', "End", .hidden = !organizes},
                                         {0}});
}

static void draw_footer(const struct tournament_screen *screen, struct canvas *canvas)
{
    const struct client_tournament *tournament = screen->tournament;
    json_auto_t *matches = tables_matches(&screen->tables);
    const json_t *newest = json_array_get(matches, json_array_size(matches) - 1);
    const char *enter = way_in(tournament);
    const struct button buttons[] = {
        {'e', enter ? enter : "", .hidden = !enter},
        {'p', "Pause", .hidden = !can_pause(tournament)},
        {'w', "Withdraw", .hidden = !can_withdraw(tournament)},
        {K_ENTER,
         json_array_size(matches) > 1           ? "Matches"
         : json_is(newest, "status", "running") ? "Watch"
                                                : "Replay",
         .hidden = !newest},
        {'?', "Help"},
        {K_ESCAPE, "Leave"},
        {0},
    };

    if (tournament->link_down)
        footer_draw(canvas, INK_WARN | BOLD, wording("link.down", NULL, NULL).text, buttons);
    else if (*screen->refusal.text)
        footer_draw(canvas, PAPER_ALERT, screen->refusal.text, buttons);
    else
        footer_draw(canvas, INK_PLAIN,
                    newest ? tournament_words_match(tournament, newest).text : "", buttons);
}

static void draw(void *self, struct canvas *canvas)
{
    struct tournament_screen *screen = self;
    const struct client_tournament *tournament = screen->tournament;
    const json_t *state = tournament->state;
    struct rect text = {2, 2, canvas->width - 4, 2};

    if (!state || tournament->has_failed) {
        header_draw(canvas, "Tournament", tournament->code, NULL);
        text.height = canvas->height - 4;
        canvas_wrap(canvas, text, tournament->has_failed ? INK_BAD | BOLD : INK_FAINT,
                    tournament->has_failed ? tournament->error.text : "Asking the server…");
        footer_draw(canvas, INK_PLAIN, NULL, (const struct button[]){{K_ESCAPE, "Back"}, {0}});
        return;
    }

    struct rect body =
        header_draw(canvas, tournament_words_title(state).text, tournament_words_format(state).text,
                    text_format("%s  %s", tournament->code,
                                tournament_words_status(tournament, clock_ms()).text)
                        .text);
    const struct phrase rules = text_format("%s %s.", tournament_words_tie_breaks(state).text,
                                            tournament_words_rules(state).text);
    int rule_rows =
        screen->tables.is_cross
            ? 1
            : int_min(3, canvas_wrap(NULL, (struct rect){.width = text.width}, 0, rules.text));

    if (json_int(state, "ms_left", -1) >= 0 ||
        json_int(json_object_get(state, "you"), "forfeit_ms", -1) >= 0)
        canvas_expire(canvas, 500);
    draw_toolbar(screen, canvas, body.y);
    canvas_wrap(canvas, text,
                (client_tournament_user_is(tournament, "away") ? INK_WARN : INK_GOOD) | BOLD,
                tournament_words_next(tournament, clock_ms()).text);
    tables_draw(&screen->tables, canvas,
                (struct rect){0, body.y + 3, body.width, body.height - 3 - rule_rows});
    canvas_wrap(canvas,
                (struct rect){text.x, body.y + body.height - rule_rows, text.width, rule_rows},
                INK_FAINT,
                screen->tables.is_cross
                    ? "A row's points against each column; * is being played. < and > page."
                    : rules.text);
    draw_footer(screen, canvas);
}

static void show_link(struct tournament_screen *screen)
{
    const struct client_tournament *tournament = screen->tournament;

    lan_show_link(
        screen->ui, &tournament->server,
        (struct link_offer){
            text_format("To enter %s", tournament_words_title(tournament->state).text).text,
            tournament->code,
            text_format(
                "Its code is %s. %s", tournament->code,
                wording(
                    text_format("tournament.%s.help", json_text(tournament->state, "format")).text,
                    NULL, NULL)
                    .text)
                .text,
            true});
}

static void open_match(void *self, int index)
{
    struct tournament_screen *screen = self;
    struct client_tournament *tournament = screen->tournament;
    const json_t *listed = json_array_get(screen->choices, index);
    const char *code = json_text(listed, "match");
    struct client_match *match = NULL;

    if (!*code)
        why_set(&screen->refusal, "That match was forfeited, so there is nothing to replay.");
    else if (!json_is(listed, "status", "running"))
        lan_show_replay(screen->ui, &tournament->server, code);
    else if (json_is(json_object_get(tournament->state, "you"), "match", code))
        client_tournament_enter(tournament);
    else
        match = client_match_watch(tournament->app, &tournament->server, code, tournament->who.name,
                                   &screen->refusal);
    if (match)
        match_screen_show(screen->ui, match);
}

static void show_table(struct tournament_screen *screen, bool is_cross)
{
    screen->tables.is_cross = is_cross;
    client_tournament_want_all_matches(screen->tournament, is_cross);
}

static void choose_match(struct tournament_screen *screen)
{
    json_auto_t *items = json_array();
    const json_t *match;
    size_t i;

    json_replace(&screen->choices, tables_matches(&screen->tables));
    json_array_foreach (screen->choices, i, match)
        json_array_append_new(items,
                              json_string(tournament_words_match(screen->tournament, match).text));
    if (i == 0 && !screen->tables.is_cross)
        show_table(screen, true);
    else if (i == 1)
        open_match(screen, 0);
    else if (i > 1)
        dialog_choose(screen->ui, "Their matches", json_incref(items), (int)i - 1, open_match,
                      screen);
}

static void enter_as(void *self, int as_guest)
{
    struct tournament_screen *screen = self;

    screen->enters_when_uncovered = true;
    if (!as_guest)
        lan_keep_record(screen->ui, &screen->tournament->server, screen->tournament->who.name);
}

static void offer_record(struct tournament_screen *screen)
{
    dialog_choose(screen->ui, text_format("Enter as %s", screen->tournament->who.name).text,
                  json_pack("[ss]", "Keep my record\tthe name is yours, and has a rating",
                            "As a guest\tnothing is kept"),
                  0, enter_as, screen);
}

static void enter(struct tournament_screen *screen)
{
    struct client_tournament *tournament = screen->tournament;

    if (client_tournament_user_is(tournament, "") &&
        record_offer_take(tournament->app, &tournament->server, &tournament->who))
        offer_record(screen);
    else
        client_tournament_enter(tournament);
}

static void withdraw(void *self)
{
    client_tournament_withdraw(((struct tournament_screen *)self)->tournament);
}

static void finish(void *self)
{
    client_tournament_finish(((struct tournament_screen *)self)->tournament);
}

static void remove_subject(void *self)
{
    struct tournament_screen *screen = self;

    client_tournament_remove(screen->tournament, screen->subject);
}

static void add_computer(void *self, int index)
{
    struct tournament_screen *screen = self;
    const struct game *game = game_find(json_text(screen->tournament->state, "game"), NULL);
    struct bot_options options = BOT_OPTIONS_DEFAULT;

    if (game && bot_options_set_level(&options, game, game->levels[index].name, NULL))
        client_tournament_add_computer(screen->tournament, &options);
}

static void organizer_input(struct tournament_screen *screen, int key)
{
    struct client_tournament *tournament = screen->tournament;
    const struct game *game = game_find(json_text(tournament->state, "game"), NULL);
    const json_t *standing =
        client_tournament_entrant(tournament, screen->subject = screen->tables.row_entrant);
    const char *levels[LEVELS_MAX + 1];

    if (key == 's')
        client_tournament_start(tournament);
    else if (key == 'b' && game)
        dialog_choose(screen->ui, "The computer's level",
                      json_strings(game_level_names(game, levels)), 1, add_computer, screen);
    else if (key == 'x' && standing)
        dialog_confirm(
            screen->ui, "Remove",
            text_format("Permanently remove %s from the tournament? Their results stand.",
                        words_player(standing).text)
                .text,
            remove_subject, screen);
    else if (key == 'f')
        dialog_confirm(screen->ui, "End the tournament",
                       "End it now? Matches that are under way are played out, and count.", finish,
                       screen);
}

static const char *exit_question(void *self)
{
    struct tournament_screen *screen = self;

    if (!screen->tournament)
        return NULL;
    screen->cost_of_leaving = client_tournament_cost_of_leaving(screen->tournament);
    return *screen->cost_of_leaving.text ? screen->cost_of_leaving.text : NULL;
}

static void leave(void *self)
{
    ui_close(((struct tournament_screen *)self)->ui, self);
}

static void follower_input(struct tournament_screen *screen, int key)
{
    struct client_tournament *tournament = screen->tournament;

    if (key == '1' || key == '2' || key == K_TAB)
        show_table(screen, key == K_TAB ? !screen->tables.is_cross : key == '2');
    else if (key == 'l')
        show_link(screen);
    else if (key == '?' || key == K_F1)
        help_show_club(screen->ui);
    else if (key == 'e' && way_in(tournament))
        enter(screen);
    else if (key == 'p' && can_pause(tournament))
        client_tournament_pause(tournament);
    else if (key == 'w' && can_withdraw(tournament))
        dialog_confirm(screen->ui, "Withdraw",
                       "Leave the tournament? Your results stand, and in a round robin that you "
                       "have begun you forfeit the rest.",
                       withdraw, screen);
    else if (can_organize(tournament))
        organizer_input(screen, key);
}

static void take_input(void *self, struct input input)
{
    struct tournament_screen *screen = self;
    bool leaves = input.key == K_ESCAPE || input.key == 'q';

    *screen->refusal.text = '\0';
    if (leaves && exit_question(screen) &&
        lan_lobby_keep_tournament(screen->ui, screen->tournament)) {
        screen->tournament = NULL;
        leave(screen);
        return;
    }
    if (leaves && exit_question(screen))
        dialog_confirm(screen->ui, "Leave this screen?", screen->cost_of_leaving.text, leave,
                       screen);
    else if (leaves)
        leave(screen);
    else if (!screen->tournament->state || screen->tournament->has_failed)
        return;
    else if (tables_input(&screen->tables, input) == LIST_CHOSEN)
        choose_match(screen);
    else
        follower_input(screen, input.key);
}

/* Keys that were meant for another screen must not make a move, so there a notice comes first. */
static void call_to_match(struct ui *ui, struct client_match *match, bool was_elsewhere)
{
    match_screen_show(ui, match);
    if (was_elsewhere)
        dialog_notice(ui, "You are called", "Your next match in the tournament has begun.");
    ui_bell(ui);
}

/* Whoever has just created it needs the link first. */
static void show_link_once(struct tournament_screen *screen)
{
    if (!screen->shows_link_first || !screen->tournament->state)
        return;
    screen->shows_link_first = false;
    show_link(screen);
}

static void on_news(void *self, enum tournament_news news)
{
    struct tournament_screen *screen = self;
    const struct client_tournament *tournament = screen->tournament;

    ui_redraw(screen->ui);
    if (news == TOURNAMENT_PAIRED)
        call_to_match(screen->ui, tournament->paired, !ui_is_top(screen->ui, screen));
    else if (news == TOURNAMENT_REFUSED)
        screen->refusal = tournament->error;
    else if (news == TOURNAMENT_FAILED)
        ui_fail(screen->ui, screen, tournament->error.text);
    if (news == TOURNAMENT_OFFER)
        offer_record(screen);
    else if (ui_is_top(screen->ui, screen))
        show_link_once(screen);
}

static void uncovered(void *self)
{
    struct tournament_screen *screen = self;

    if (screen->enters_when_uncovered)
        client_tournament_enter(screen->tournament);
    screen->enters_when_uncovered = false;
    client_tournament_end_rest(screen->tournament);
    show_link_once(screen);
}

static void release(void *self)
{
    struct tournament_screen *screen = self;

    client_tournament_close(screen->tournament);
    json_decref(screen->choices);
    free(screen);
}

void tournament_screen_show(struct ui *ui, struct client_tournament *tournament)
{
    static const struct screen_type type = {draw, take_input, uncovered, exit_question, release};
    struct tournament_screen *screen = xmalloc(sizeof *screen);

    *screen = (struct tournament_screen){
        ui, tournament, {tournament}, .shows_link_first = !*tournament->code};
    lan_lobby_drop_tournament(ui, tournament->code);
    client_tournament_listen(tournament, on_news, screen);
    ui_push(ui, &type, screen);
}

void tournament_screen_show_paired(struct ui *ui, struct client_tournament *tournament)
{
    tournament_screen_show(ui, tournament);
    call_to_match(ui, tournament->paired, true);
}
