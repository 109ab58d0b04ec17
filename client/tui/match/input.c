#include "client/tui/match/match.h"

#include "client/tui/kit/dialog.h"
#include "client/tui/screens.h"
#include "common/text.h"

static void leave(void *self)
{
    struct match *match = self;

    ui_close(match->ui, match);
}

static void start_another(void *self)
{
    struct match *match = self;
    const struct table *table = match->table;

    leave(match);
    new_match_show(match->ui, venue_is_private(&table->venue) ? NULL : &table->venue, table->game);
}

static void after_warning(struct match *match, const char *title, void (*then)(void *))
{
    const char *cost = table_cost_of_leaving(match->table);

    if (cost)
        dialog_confirm(match->ui, title, cost, then, match);
    else
        then(match);
}

static void ask(struct match *match, const char *title, const char *question, void (*then)(void *))
{
    match->asked = match->side;
    dialog_confirm(match->ui, title, question, then, match);
}

/* A clock may have passed the turn to the other person here while the question was up. */
static bool is_still_asked(const struct match *match)
{
    return match_is_playing(match) && match->asked == table_seat(match->table);
}

static void resign(void *self)
{
    struct match *match = self;

    if (is_still_asked(match))
        match_check(match, table_resign(match->table));
}

static void offer_draw(void *self)
{
    struct match *match = self;

    if (is_still_asked(match))
        match_check(match, table_offer_draw(match->table));
}

static void seat_computer(void *self, int index)
{
    struct match *match = self;
    const struct game *game = match->table->game;
    struct bot_options options = BOT_OPTIONS_DEFAULT;

    text_clean(options.level, sizeof options.level, game->levels[index]);
    why_set(&match->notice, "The computer takes a seat.");
    match->notice_style = INK_GOOD | BOLD;
    match_check(match, table_add_bot(match->table, &options));
}

static void choose_computer(struct match *match)
{
    const struct game *game = match->table->game;
    const char *remembered = ui_app(match->ui)->preferences.games[game_index(game)].level;
    int level = 0;

    while (game->levels[level + 1] && !text_equal(game->levels[level], remembered))
        level++;
    dialog_choose(match->ui, "The computer's level", game->levels, level, seat_computer, match);
}

static void chat_input(struct match *match, struct input input)
{
    if (input.key == K_ENTER && *match->chat.text) {
        bool sent = table_chat(match->table, match->chat.text);
        match_check(match, sent);
        if (sent)
            field_set(&match->chat, "");
    }
    if (input.key == K_ENTER || input.key == K_ESCAPE)
        match->chatting = false;
    else
        field_input(&match->chat, input);
}

static bool log_input(struct match *match, struct input input)
{
    bool click = input.key == K_CLICK;

    if (input.key == K_END || (click && input.target == TARGET_PAGER)) {
        match->log_focused = true;
        return true;
    }
    if (!match->log_focused)
        return false;
    if (pager_input(&match->stage.log, input))
        return true;
    match->log_focused = false;
    pager_scroll(&match->stage.log, match->stage.log.rows);
    return input.key == K_HOME || input.key == K_ESCAPE || input.key == K_ENTER;
}

static bool handover_input(struct match *match, struct input input)
{
    /* Only the button uncovers, so that a double click cannot go straight through. */
    if (input.key != K_ENTER && (input.key != K_CLICK || match->handover != HANDOVER_DUE))
        return false;
    if (match->handover == HANDOVER_DUE) {
        match->handover = HANDOVER_COVERED;
        return true;
    }
    match->handover = HANDOVER_NONE;
    match->side = table_seat(match->table);
    /* The move that was made meanwhile is played out again for this side. */
    stage_show_again(&match->stage);
    return true;
}

static bool playing_input(struct match *match, int key)
{
    struct table *table = match->table;
    bool offered = table->draw_offer == !match->side;

    if (key == 'r')
        ask(match, "Resign", "Give up, and lose this match?", resign);
    else if (key == 'd')
        ask(match, "Draw", offered ? "Accept the draw?" : "Offer a draw?", offer_draw);
    else if (key == 'y' && offered)
        match_check(match, table_offer_draw(table));
    else if (key == 'n' && offered)
        match_check(match, table_decline_draw(table));
    else if (key == 'c' && table->away[!match->side])
        match_check(match, table_claim(table));
    else if (key == 'h' && match_can_hint(match))
        match_ask_for_hint(match);
    else
        return false;
    return true;
}

static bool ending_input(struct match *match, int key)
{
    struct table *table = match->table;

    if (key == 'r' && match->side != NO_SEAT) {
        match_check(match, table_rematch(table));
    } else if (key == 'v' && table->log.over) {
        replay_show_review(match->ui, &table->log);
    } else if (key == 'n' && table->next_level) {
        leave(match);
        new_match_quick(match->ui, table->game, table->next_level);
    } else {
        return false;
    }
    return true;
}

/* Whoever plays faster than the animations is not kept waiting. */
static void hurry(struct match *match)
{
    match->hurries = true;
    match_follow(match);
    match->hurries = false;
}

static bool onlooker_input(struct match *match, int key)
{
    if (key == ' ')
        match->paused = !match->paused;
    else if (key == K_ENTER)
        hurry(match);
    return key == ' ' || key == K_ENTER;
}

static bool started_input(struct match *match, struct input input)
{
    struct stage *stage = &match->stage;

    if (match->handover == HANDOVER_COVERED)
        return handover_input(match, input);
    if (log_input(match, input))
        return true;
    if (input.key == 't' && !venue_is_private(&match->table->venue))
        return match->chatting = true;
    if (stage->type->input(stage->board, input))
        return true;
    if (match->handover == HANDOVER_DUE)
        return handover_input(match, input);
    if (match->ended)
        return ending_input(match, input.key);
    if (match_is_computers_only(match))
        return onlooker_input(match, input.key);
    return match_is_playing(match) && playing_input(match, input.key);
}

void match_input(void *self, struct input input)
{
    struct match *match = self;
    const struct table *table = match->table;

    if (table_seat(table) != NO_SEAT)
        hurry(match);
    match_follow(match);
    *match->notice.text = '\0';
    match->chatting &= match->stage.board && match->handover != HANDOVER_COVERED;
    if (match->chatting) {
        chat_input(match, input);
        return;
    }
    if (stage_input(&match->stage, input) || (match->stage.board && started_input(match, input)))
        return;
    if (input.key == K_ESCAPE || input.key == 'q')
        after_warning(match, "Leave this match?", leave);
    else if (input.key == CONTROL('N'))
        after_warning(match, "Leave for a new match?", start_another);
    else if (input.key == 'b' && table->phase == TABLE_WAITING && table->game &&
             !venue_is_private(&table->venue))
        choose_computer(match);
}
