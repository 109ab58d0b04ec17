#include "client/tui/match/match.h"

#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "common/json.h"
#include "common/text.h"

static void leave(void *self)
{
    struct match_screen *screen = self;

    ui_close(screen->ui, screen);
}

static void start_another(void *self)
{
    struct match_screen *screen = self;
    const struct client_match *match = screen->match;

    leave(screen);
    new_match_show(screen->ui, server_target_is_private(&match->server) ? NULL : &match->server,
                   match->game, NULL);
}

static void ask(struct match_screen *screen, const char *title, const char *question,
                void (*then)(void *))
{
    screen->asked = screen->side;
    dialog_confirm(screen->ui, title, question, then, screen);
}

/* A clock may have passed the turn to the other person here while the question was up. */
static bool is_still_asked(const struct match_screen *screen)
{
    return match_screen_is_playing(screen) && screen->asked == client_match_seat(screen->match);
}

static void resign(void *self)
{
    struct match_screen *screen = self;

    if (is_still_asked(screen))
        match_screen_check(screen, client_match_resign(screen->match));
}

static void offer_draw(void *self)
{
    struct match_screen *screen = self;

    if (is_still_asked(screen))
        match_screen_check(screen, client_match_offer_draw(screen->match));
}

static void take_back(void *self)
{
    struct match_screen *screen = self;

    match_screen_check(screen, client_match_take_back(screen->match));
}

static void seat_computer(void *self, int index)
{
    struct match_screen *screen = self;
    const struct game *game = screen->match->game;
    struct bot_options options = BOT_OPTIONS_DEFAULT;

    bot_options_set_level(&options, game, game->levels[index].name, NULL);
    why_set(&screen->message, "The computer takes a seat.");
    screen->message_style = INK_GOOD | BOLD;
    match_screen_check(screen, client_match_add_bot(screen->match, &options));
}

static void choose_computer(struct match_screen *screen)
{
    const struct game *game = screen->match->game;
    const char *remembered = ui_app(screen->ui)->preferences.games[game_index(game)].level;
    const struct game_level *level = game_level_find(game, remembered);
    const char *names[LEVELS_MAX + 1];

    dialog_choose(screen->ui, "The computer's level", json_strings(game_level_names(game, names)),
                  level ? (int)(level - game->levels) : 0, seat_computer, screen);
}

static void chat_input(struct match_screen *screen, struct input input)
{
    if (input.key == K_ENTER && *screen->chat.text) {
        bool sent = client_match_chat(screen->match, screen->chat.text);
        match_screen_check(screen, sent);
        if (sent)
            text_field_set(&screen->chat, "");
    }
    if (input.key == K_ENTER || input.key == K_ESCAPE)
        screen->chatting = false;
    else
        text_field_input(&screen->chat, input);
}

static bool log_input(struct match_screen *screen, struct input input)
{
    bool click = input.key == K_CLICK;

    if (input.key == K_END || (click && input.target == TARGET_PAGER)) {
        screen->log_focused = true;
        return true;
    }
    if (!screen->log_focused)
        return false;
    if (pager_input(&screen->view.log, input))
        return true;
    screen->log_focused = false;
    pager_scroll(&screen->view.log, screen->view.log.rows);
    return input.key == K_HOME || input.key == K_ESCAPE || input.key == K_ENTER;
}

static bool handover_input(struct match_screen *screen, struct input input)
{
    /* Only Enter or its button uncovers the board, so a double click cannot skip the cover. */
    if (input.key != K_ENTER && (input.key != K_CLICK || screen->handover != HANDOVER_DUE))
        return false;
    if (screen->handover == HANDOVER_DUE) {
        screen->handover = HANDOVER_COVERED;
        return true;
    }
    screen->handover = HANDOVER_NONE;
    screen->side = client_match_seat(screen->match);
    /* The move that was made meanwhile is played out again for this side. */
    board_view_show_again(&screen->view);
    return true;
}

static bool playing_input(struct match_screen *screen, int key)
{
    struct client_match *match = screen->match;
    bool offered = match->state->draw_offer == !screen->side;

    if (key == 'r')
        ask(screen, "Resign", "Give up, and lose this match?", resign);
    else if (key == 'd')
        ask(screen, "Draw", offered ? "Accept the draw?" : "Offer a draw?", offer_draw);
    else if (key == 'y' && offered)
        match_screen_check(screen, client_match_offer_draw(match));
    else if (key == 'n' && offered)
        match_screen_check(screen, client_match_decline(match));
    else if (key == 'n' && match->state->draw_offer == screen->side)
        match_screen_check(screen, client_match_withdraw_draw(match));
    else if (key == 'c' && match->state->absences[!screen->side].away)
        match_screen_check(screen, client_match_claim(match));
    else if (key == 'h' && match_screen_can_hint(screen))
        dialog_confirm_cost(screen->ui, "Take a hint?", client_match_cost_of_hint(match),
                            match_screen_ask_for_hint, screen);
    else
        return false;
    return true;
}

static void watch_rematch(struct match_screen *screen)
{
    const struct client_match *old = screen->match;
    struct client_match *next = client_match_watch(old->app, &old->server, old->state->rematch,
                                                   old->app->preferences.name, &screen->message);

    if (!next)
        return;
    leave(screen);
    match_screen_show(screen->ui, next);
}

static bool ending_input(struct match_screen *screen, int key)
{
    struct client_match *match = screen->match;

    if (key == K_ENTER && screen->returns_at) {
        leave(screen);
    } else if (key == 'r' && screen->side != NO_SEAT) {
        match_screen_check(screen, client_match_rematch(match));
    } else if (key == 'n' && match->state->rematch_offer != NO_SEAT) {
        match_screen_check(screen, client_match_decline(match));
    } else if (key == 'w' && *match->state->rematch) {
        watch_rematch(screen);
    } else if (key == 'v' && match->log.over) {
        replay_show_review(screen->ui, &match->log, &match->server, match_screen_you(screen));
    } else if (key == 'k' && screen->offers_record) {
        screen->offers_record = false;
        lan_keep_record(screen->ui, &match->server, client_match_person(match)->name);
    } else if (key == 'n' && match->next_level) {
        leave(screen);
        new_match_quick(screen->ui, match->game, match->next_level);
    } else {
        return false;
    }
    return true;
}

/* Jumps to the newest ply, so that a fast player never waits for an animation. */
static void skip_delays(struct match_screen *screen)
{
    screen->skips_delays = true;
    match_screen_follow(screen);
    screen->skips_delays = false;
}

static bool onlooker_input(struct match_screen *screen, int key)
{
    if (key == ' ')
        screen->paused = !screen->paused;
    else if (key == K_ENTER)
        skip_delays(screen);
    return key == ' ' || key == K_ENTER;
}

static bool started_input(struct match_screen *screen, struct input input)
{
    struct board_view *view = &screen->view;

    if (screen->handover == HANDOVER_COVERED)
        return handover_input(screen, input);
    if (log_input(screen, input))
        return true;
    if (input.key == 't' && !server_target_is_private(&screen->match->server))
        return screen->chatting = true;
    if (input.key == 'M') {
        match_screen_check(screen, client_match_mute(screen->match, !screen->match->muted));
        board_view_forget_log(view);
        return true;
    }
    if (view->type->input(view->board, input))
        return true;
    if (screen->handover == HANDOVER_DUE)
        return handover_input(screen, input);
    if (input.key == 'u' && screen->side != NO_SEAT) {
        dialog_confirm_cost(screen->ui, "Take back your move?",
                            client_match_cost_of_taking_back(screen->match), take_back, screen);
        return true;
    }
    if (screen->ended)
        return ending_input(screen, input.key);
    if (match_screen_is_computers_only(screen))
        return onlooker_input(screen, input.key);
    return match_screen_is_playing(screen) && playing_input(screen, input.key);
}

void match_screen_input(void *self, struct input input)
{
    struct match_screen *screen = self;
    const struct client_match *match = screen->match;

    if (client_match_seat(match) != NO_SEAT)
        skip_delays(screen);
    match_screen_follow(screen);
    *screen->message.text = '\0';
    screen->chatting &= screen->view.board && screen->handover != HANDOVER_COVERED;
    if (screen->chatting) {
        chat_input(screen, input);
        return;
    }
    if (board_view_input(&screen->view, input) ||
        (screen->view.board && started_input(screen, input)))
        return;
    if (input.key == K_ESCAPE || input.key == 'q')
        dialog_confirm_cost(screen->ui, "Leave this match?", client_match_cost_of_leaving(match),
                            leave, screen);
    else if (input.key == CONTROL('N'))
        dialog_confirm_cost(screen->ui, "Leave for a new match?",
                            client_match_cost_of_leaving(match), start_another, screen);
    else if (input.key == 'b' && match->game && client_match_is_for_anyone(match))
        choose_computer(screen);
}
