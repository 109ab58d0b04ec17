/* The lobby's frame: its tabs, its keys, and entering and leaving it. */
#include "client/app/files/keys.h"
#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "client/app/own_matches.h"
#include "client/app/record_offer.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lobby_screen.h"
#include "client/tui/screens.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>

static void look_up_user(struct lobby_screen *screen)
{
    screen->recorded = keys_are_confirmed(&screen->pages.server, screen->who.name) &&
                       screen->who.kind == SEAT_PLAYER;
    json_replace(&screen->saved, seats_list_all(NULL));
}

static own_matches_listener on_own_matches;

static void ask_for_page(struct paged_list *pages, const json_t *cursor)
{
    struct lobby_screen *screen = (struct lobby_screen *)pages;
    const struct list_matches_request list = {screen->status, NULL, (int)json_integer_value(cursor),
                                              PAGE_ROWS, .notify = true};

    look_up_user(screen);
    if (!*screen->wanted.code && !screen->own_matches)
        screen->offers_record |= record_offer_take(ui_app(pages->ui), &pages->server, &screen->who);
    screen->offers_record &= !screen->recorded;
    /* By now any password has been typed, and has worked. */
    if (!screen->own_matches)
        screen->own_matches =
            own_matches_watch(ui_app(pages->ui), &pages->server, on_own_matches, screen);
    lobby_club_open(screen);
    lobby_list_matches(pages->lobby, list, paged_list_take_page, pages);
    if (*screen->wanted.code)
        lobby_matches_enter_wanted(screen);
}

static bool lists_matches(const struct lobby_screen *screen)
{
    return screen->tab < TAB_PEOPLE;
}

static int tab_count(const struct lobby_screen *screen)
{
    return screen->pages.server.revision < 2 ? TAB_PEOPLE : TABS;
}

static void draw_footer(const struct lobby_screen *screen, struct canvas *canvas)
{
    struct phrase details = {""};
    const char *action =
        (lists_matches(screen) ? lobby_matches_describe : lobby_club_describe)(screen, &details);
    const struct button buttons[] = {
        {K_ENTER, action ? action : "", .hidden = !action},
        {'w', "Watch", .hidden = !action || screen->tab != MATCH_OPEN},
        {'c', "Create", .hidden = screen->tab == TAB_PEOPLE},
        {'k', "Code"},
        {'n', "Name"},
        {'p', "Players"},
        {'i', "Invite", .hidden = screen->pages.server.kind != SERVER_HOSTED},
        {K_ESCAPE, screen->ends_hosting ? "Stop" : "Back"},
        {0},
    };

    paged_list_draw_footer(&screen->pages, canvas, details.text, buttons);
}

static void draw_toolbar(const struct lobby_screen *screen, struct canvas *canvas, struct rect body)
{
    bool is_old = tab_count(screen) < TABS;

    buttons_draw(
        canvas, (struct rect){0, body.y, body.width, 2},
        (const struct button[]){{'1', "Open", screen->tab == MATCH_OPEN},
                                {'2', "Running", screen->tab == MATCH_RUNNING},
                                {'3', "Finished", screen->tab == MATCH_FINISHED},
                                {'4', "People", screen->tab == TAB_PEOPLE, is_old},
                                {'5', "Tournaments", screen->tab == TAB_TOURNAMENTS, is_old},
                                {'z', "Puzzles"},
                                {'h', "Host's tools", .hidden = !*screen->pages.server.host_key},
                                {'o', "Continue yours", .hidden = !lobby_saved_seat(screen, NULL)},
                                {0}});
}

static void draw(void *self, struct canvas *canvas)
{
    struct lobby_screen *screen = self;
    const struct phrase user =
        text_format("you are %s%s", screen->who.name, screen->recorded ? "" : " (guest)");
    struct rect body = header_draw(canvas, screen->ends_hosting ? "Hosting" : "Lobby",
                                   server_target_name(&screen->pages.server).text, user.text);
    struct rect rows = {0, body.y + 2, body.width, body.height - 2};
    bool is_up = screen->club && screen->pages.lobby && screen->pages.lobby->status != LINK_FAILED;

    if (screen->club) /* Before the welcome, no tab would work. */
        draw_toolbar(screen, canvas, body);
    if (is_up && screen->offers_record)
        card_draw(canvas, &rows, INK_ACCENT, "Keep your record?",
                  record_offer_text(screen->who.name).text,
                  (const struct button[]){{'r', "Keep my record"}, {'g', "Stay a guest"}, {0}});
    if (is_up)
        lobby_club_draw_news(screen, canvas, &rows);
    ui_place_banner(screen->pages.ui, canvas, &rows);
    if (is_up && !lists_matches(screen)) {
        lobby_club_draw(screen, canvas, rows);
    } else {
        paged_list_draw_pages(&screen->pages, canvas, body.y + 1);
        lobby_matches_draw(screen, canvas, rows);
    }
    draw_footer(screen, canvas);
}

static void on_own_matches(void *self, const char *started)
{
    struct lobby_screen *screen = self;

    look_up_user(screen);
    ui_redraw(screen->pages.ui);
    if (!started || !ui_is_top(screen->pages.ui, screen) || !lobby_saved_seat(screen, started))
        return;
    why_set(&screen->pages.error, "Your match %s has started. Press o to play it.", started);
    ui_bell(screen->pages.ui);
}

static bool accept_name(void *self, const char *text, struct why *why)
{
    struct lobby_screen *screen = self;

    if (!seat_plan_set_name(&screen->who, text, why))
        return false;
    preferences_set_name(&ui_app(screen->pages.ui)->preferences, text, &screen->pages.error);
    return true;
}

static void show_tab(struct lobby_screen *screen, int tab)
{
    screen->tab = tab;
    screen->list.selected = 0;
    json_replace(&screen->selected, NULL);
    if (!lists_matches(screen))
        return;
    screen->status = (enum match_status)tab;
    paged_list_restart(&screen->pages);
}

static void lobby_input(struct lobby_screen *screen, int key)
{
    struct ui *ui = screen->pages.ui;
    int tab = tab_of_key(key, screen->tab, tab_count(screen));

    if (tab >= 0) {
        show_tab(screen, tab);
    } else if (key == 'w' && lists_matches(screen)) {
        lobby_matches_watch(screen);
    } else if (key == 'h' && *screen->pages.server.host_key) {
        lan_show_host_tools(ui, &screen->pages.server);
    } else if (key == 'c' && screen->tab == TAB_TOURNAMENTS) {
        new_tournament_show(ui, &screen->pages.server, &screen->who);
    } else if (key == 'o' && lobby_saved_seat(screen, NULL)) {
        continue_show(ui);
    } else if (key == 'c') {
        new_match_show(ui, &screen->pages.server, NULL, NULL);
    } else if (key == 'k') {
        lobby_matches_ask_for_code(screen);
    } else if (key == 'n') {
        dialog_prompt(ui, &(struct prompt){
                              "Name", "Your name in the matches that you join:", screen->who.name,
                              NAME_POINTS_MAX, .accept = accept_name, .context = screen});
    } else if (key == 'r' && screen->offers_record) {
        lan_keep_record(ui, &screen->pages.server, screen->who.name);
    } else if (key == 'g') {
        screen->offers_record = false;
    } else if (key == 'z') {
        study_choice_show(ui, &screen->pages.server, STUDY_PUZZLES);
    } else if (key == 'p') {
        lan_show_players(ui, &screen->pages.server);
    }
}

static struct phrase exit_question(void *self)
{
    struct lobby_screen *screen = self;
    const char *hosting =
        screen->ends_hosting ? hosting_cost_of_stopping(ui_app(screen->pages.ui)) : NULL;

    if (hosting)
        return text_format("%s", hosting);
    return screen->entered ? client_tournament_cost_of_leaving(screen->entered)
                           : (struct phrase){""};
}

static void close_screen(void *self)
{
    ui_close(((struct paged_list *)self)->ui, self);
}

static void leave(struct lobby_screen *screen)
{
    const struct phrase cost = exit_question(screen);

    if (screen->ends_hosting)
        dialog_confirm(screen->pages.ui, "Stop hosting?",
                       *cost.text ? cost.text : "Nobody else is playing here now.", close_screen,
                       screen);
    else
        dialog_confirm_cost(screen->pages.ui, "Leave this server?", cost, close_screen, screen);
}

static void take_input(void *self, struct input input)
{
    struct lobby_screen *screen = self;

    if (lobby_club_input(screen, input))
        return;

    enum list_event event = paged_list_input(&screen->pages, input);
    if (event == LIST_CHOSEN && lists_matches(screen))
        lobby_matches_choose(screen);
    else if (event != LIST_IGNORED)
        return;
    else if (input.key == K_ESCAPE)
        leave(screen);
    else
        lobby_input(screen, input.key);
}

static void uncovered(void *self)
{
    struct lobby_screen *screen = self;

    text_clean(screen->who.name, sizeof screen->who.name,
               ui_app(screen->pages.ui)->preferences.name);
    /* There may be new seats to ask about, so the refresh starts the watch again. */
    own_matches_stop(screen->own_matches);
    screen->own_matches = NULL;
    paged_list_refresh(&screen->pages);
}

static void release(void *self)
{
    struct lobby_screen *screen = self;

    own_matches_stop(screen->own_matches);
    club_close(screen->club);
    client_tournament_close(screen->entered);
    json_decref(screen->selected);
    json_decref(screen->challenged);
    paged_list_release(&screen->pages);
    if (screen->ends_hosting)
        hosting_stop(ui_app(screen->pages.ui));
    json_decref(screen->saved);
    free(screen);
}

static const struct screen_type type = {draw, take_input, uncovered, exit_question, release};

struct lobby_screen *lobby_screen_find(const struct ui *ui)
{
    return ui_find(ui, &type);
}

static struct lobby_screen *show(struct ui *ui, const struct server_target *server,
                                 const struct seat_plan *who)
{
    struct lobby_screen *screen = xmalloc(sizeof *screen);
    struct preferences *preferences = &ui_app(ui)->preferences;

    *screen = (struct lobby_screen){
        .pages = {.ui = ui, .ask = ask_for_page, .rows_key = "matches", .identity_key = "match"},
        .who = *who,
        .list.click_selects = true};
    /* The screens that set a match up take the user's name from the preferences in memory. */
    text_clean(preferences->name, sizeof preferences->name, who->name);
    ui_push(ui, &type, screen);
    paged_list_open(&screen->pages, server);
    return screen;
}

void lan_show_lobby(struct ui *ui, const struct server_target *server, const struct seat_plan *who,
                    const struct destination *wanted)
{
    show(ui, server, who)->wanted = wanted ? *wanted : (struct destination){0};
}

void lan_show_own_lobby(struct ui *ui, const struct seat_plan *who)
{
    show(ui, &ui_app(ui)->hosting->server, who)->ends_hosting = true;
    ui_set_shortcut(ui, 'i', lan_toggle_invitation);
}
