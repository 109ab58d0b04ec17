#include "client/app/record_offer.h"
#include "client/app/tournament/tournament_words.h"
#include "client/app/words.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "client/tui/tournament/screen.h"

static bool is_unfinished(const struct client_tournament *tournament)
{
    return tournament->state && !json_is(tournament->state, "status", "finished");
}

bool tournament_can_organize(const struct client_tournament *tournament)
{
    return is_unfinished(tournament) && client_tournament_is_organizer(tournament) &&
           !json_flag(tournament->state, "closing");
}

const char *tournament_way_in(const struct client_tournament *tournament)
{
    if (client_tournament_user_is(tournament, "playing"))
        return "Back to your match";
    if (!is_unfinished(tournament) || json_flag(tournament->state, "closing") ||
        client_tournament_user_is(tournament, "ready") ||
        client_tournament_user_is(tournament, "done"))
        return NULL;
    return client_tournament_user_is(tournament, "") ? "Enter it" : "Come back";
}

bool tournament_can_withdraw(const struct client_tournament *tournament)
{
    return is_unfinished(tournament) && !client_tournament_user_is(tournament, "") &&
           !client_tournament_user_is(tournament, "withdrawn") &&
           !client_tournament_user_is(tournament, "done");
}

bool tournament_can_pause(const struct client_tournament *tournament)
{
    return tournament_can_withdraw(tournament) && !client_tournament_user_is(tournament, "paused");
}

void tournament_screen_show_link(struct tournament_screen *screen)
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
        why_set(&screen->message, "That match was forfeited, so there is nothing to replay.");
    else if (!json_is(listed, "status", "running"))
        lan_show_replay(screen->ui, &tournament->server, code);
    else if (json_is(json_object_get(tournament->state, "you"), "match", code))
        client_tournament_enter(tournament);
    else
        match = client_match_watch(tournament->app, &tournament->server, code, tournament->who.name,
                                   &screen->message);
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

void tournament_screen_offer_record(struct tournament_screen *screen)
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
        tournament_screen_offer_record(screen);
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
        tournament_standing(tournament->state, screen->subject = screen->tables.row_entrant);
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

static void close_screen(void *self)
{
    ui_close(((struct tournament_screen *)self)->ui, self);
}

/* It costs nothing if the lobby beneath takes the tournament over. */
static void leave(struct tournament_screen *screen)
{
    const struct phrase cost = client_tournament_cost_of_leaving(screen->tournament);

    if (*cost.text && lan_lobby_keep_tournament(screen->ui, screen->tournament)) {
        screen->tournament = NULL;
        close_screen(screen);
    } else {
        dialog_confirm_cost(screen->ui, "Leave this screen?", cost, close_screen, screen);
    }
}

static void follower_input(struct tournament_screen *screen, int key)
{
    struct client_tournament *tournament = screen->tournament;
    int tab = tab_of_key(key, screen->tables.is_cross, 2);

    if (tab >= 0)
        show_table(screen, tab == 1);
    else if (key == 'l')
        tournament_screen_show_link(screen);
    else if (key == '?' || key == K_F1)
        help_show_club(screen->ui);
    else if (key == 'e' && tournament_way_in(tournament))
        enter(screen);
    else if (key == 'p' && tournament_can_pause(tournament))
        client_tournament_pause(tournament);
    else if (key == 'w' && tournament_can_withdraw(tournament))
        dialog_confirm(screen->ui, "Withdraw",
                       "Leave the tournament? Your results stand, and in a round robin that you "
                       "have begun you forfeit the rest.",
                       withdraw, screen);
    else if (tournament_can_organize(tournament))
        organizer_input(screen, key);
}

void tournament_screen_input(void *self, struct input input)
{
    struct tournament_screen *screen = self;

    *screen->message.text = '\0';
    if (input.key == K_ESCAPE || input.key == 'q')
        leave(screen);
    else if (!screen->tournament->state || screen->tournament->has_failed)
        return;
    else if (tables_input(&screen->tables, input) == LIST_CHOSEN)
        choose_match(screen);
    else
        follower_input(screen, input.key);
}
