#include "client/tui/tournament/screen.h"

#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lan.h"
#include "client/tui/screens.h"
#include "common/memory.h"

#include <stdlib.h>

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
    tournament_screen_show_link(screen);
}

static void on_news(void *self, enum tournament_news news)
{
    struct tournament_screen *screen = self;
    const struct client_tournament *tournament = screen->tournament;

    ui_redraw(screen->ui);
    if (news == TOURNAMENT_PAIRED)
        call_to_match(screen->ui, tournament->paired, !ui_is_top(screen->ui, screen));
    else if (news == TOURNAMENT_REFUSED)
        screen->message = tournament->error;
    else if (news == TOURNAMENT_FAILED)
        ui_fail(screen->ui, screen, tournament->error.text);
    if (news == TOURNAMENT_OFFER)
        tournament_screen_offer_record(screen);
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

static struct phrase exit_question(void *self)
{
    const struct tournament_screen *screen = self;

    return screen->tournament ? client_tournament_cost_of_leaving(screen->tournament)
                              : (struct phrase){""};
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
    static const struct screen_type type = {tournament_screen_draw, tournament_screen_input,
                                            uncovered, exit_question, release};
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
