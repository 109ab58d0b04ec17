/* A server's matches, or one player's finished ones. */
#include "client/app/files/keys.h"
#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "client/app/own_matches.h"
#include "client/app/record_offer.h"
#include "client/app/words.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lan.h"
#include "client/tui/lan/paged_list.h"
#include "client/tui/screens.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <strings.h>

enum { TABS = COUNT_OF(match_status_names) };
enum { CODE_WIDTH = 8, GAME_WIDTH = 13 };

struct lobby_screen {
    struct paged_list pages;
    struct seat_plan who;
    enum match_status status;
    char player[NAME_SIZE];    /* the player whose matches are listed; empty for the lobby */
    struct destination wanted; /* a match to enter once connected, if it has a code */
    bool ends_hosting;
    bool recorded; /* this computer has the key to the user's name here */
    bool offers_record;
    json_t *saved; /* the user's unfinished matches */

    struct own_matches *own_matches;
};

static void look_up_user(struct lobby_screen *screen)
{
    screen->recorded = keys_are_confirmed(&screen->pages.server, screen->who.name) &&
                       screen->who.kind == SEAT_PLAYER;
    json_replace(&screen->saved, seats_list(NULL));
}

static void enter_wanted(struct lobby_screen *screen);
static own_matches_listener on_own_matches;

static void ask_for_page(struct paged_list *pages, const json_t *cursor)
{
    struct lobby_screen *screen = (struct lobby_screen *)pages;
    const struct list_matches_request list = {
        screen->status, *screen->player ? screen->player : NULL, (int)json_integer_value(cursor),
        PAGE_ROWS, .notify = !*screen->player};

    look_up_user(screen);
    if (!*screen->player && !*screen->wanted.code && !screen->own_matches)
        screen->offers_record |= record_offer_take(ui_app(pages->ui), &pages->server, &screen->who);
    screen->offers_record &= !screen->recorded;
    /* By now any password has been typed, and has worked. */
    if (!screen->own_matches && !*screen->player)
        screen->own_matches =
            own_matches_watch(ui_app(pages->ui), &pages->server, on_own_matches, screen);
    lobby_list_matches(pages->lobby, list, paged_list_take_page, pages);
    if (*screen->wanted.code)
        enter_wanted(screen);
}

/* Seats that were saved under other names are skipped, since another window may be playing them. */
static bool is_users(const struct lobby_screen *screen, const json_t *saved)
{
    return json_is(saved, "server_id", screen->pages.server.server_id) &&
           strcasecmp(json_text(json_array_get(json_object_get(saved, "seats"), 0), "name"),
                      screen->who.name) == 0;
}

/* The user's saved seat in this server's match `code`, or for NULL in any of its matches. */
static json_t *saved_seat(const struct lobby_screen *screen, const char *code)
{
    json_t *saved;
    size_t i;

    json_array_foreach (screen->saved, i, saved)
        if (is_users(screen, saved) && (!code || json_is(saved, "match", code)))
            return saved;
    return NULL;
}

static json_t *own_seat(const struct lobby_screen *screen, const json_t *match)
{
    return screen->status != MATCH_FINISHED ? saved_seat(screen, json_text(match, "match")) : NULL;
}

static void draw_match(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct lobby_screen *screen = self;
    const json_t *match = paged_list_row(&screen->pages, index);
    const struct phrase players = words_players(match);
    const struct phrase note = screen->status == MATCH_FINISHED ? words_outcome(match)
                               : screen->status == MATCH_OPEN
                                   ? words_settings(match)
                                   : text_format("%s", own_seat(screen, match) ? "your match" : "");
    int x = row.x + CODE_WIDTH + GAME_WIDTH, end = row.x + row.width;

    canvas_fit(canvas, row.x, row.y, CODE_WIDTH - 1, INK_ACCENT, json_text(match, "match"));
    canvas_fit(canvas, row.x + CODE_WIDTH, row.y, GAME_WIDTH - 1, INK_PLAIN, words_game(match));
    x = canvas_fit(canvas, x, row.y, end - x, BOLD, players.text) + 2;
    x = int_max(x, end - text_width(note.text));
    if (end - x > 3)
        canvas_fit(canvas, x, row.y, end - x, INK_FAINT, note.text);
}

/* The footer's text for the selected match: the details that its row may have cut off. */
static struct phrase describe(const json_t *match)
{
    const struct phrase outcome =
        json_object_get(match, "reason") ? words_outcome(match) : (struct phrase){""};

    return text_format("%s%s%s; %s", words_date(json_text(match, "created")).text,
                       *outcome.text ? "; " : "", outcome.text, words_rules(match).text);
}

static const char *main_action(const struct lobby_screen *screen, const json_t *match)
{
    static const char *const actions[TABS] = {"Join", "Watch", "Replay"};

    return own_seat(screen, match) ? "Continue" : actions[screen->status];
}

static void draw_footer(const struct lobby_screen *screen, struct canvas *canvas)
{
    const json_t *match = paged_list_selected(&screen->pages);
    bool past = *screen->player;
    const struct phrase details = match ? describe(match) : (struct phrase){""};
    const struct button buttons[] = {
        {K_ENTER, main_action(screen, match), .hidden = !match},
        {'w', "Watch", .hidden = !match || screen->status != MATCH_OPEN},
        {'c', "Create", .hidden = past},
        {'k', "Code", .hidden = past},
        {'n', "Name", .hidden = past},
        {'p', "Players", .hidden = past},
        {'i', "Invite", .hidden = screen->pages.server.kind != SERVER_HOSTED},
        {K_ESCAPE, screen->ends_hosting ? "Stop" : "Back"},
        {0},
    };

    paged_list_draw_footer(&screen->pages, canvas, details.text, buttons);
}

static void draw(void *self, struct canvas *canvas)
{
    static const char *const empty[TABS] = {
        "Nobody is waiting for an opponent. Press c to open a match; others' appear here at once.",
        "No match is being played.", "No match has finished yet."};
    struct lobby_screen *screen = self;
    const struct server_target *server = &screen->pages.server;
    const struct phrase user =
        text_format("you are %s%s", screen->who.name, screen->recorded ? "" : " (guest)");
    const struct phrase title = *screen->player
                                    ? text_format("Matches of %s", screen->player)
                                    : text_format(screen->ends_hosting ? "Hosting" : "Lobby");
    struct rect body = header_draw(canvas, title.text,
                                   *server->server_name ? server->server_name
                                                        : address_text(&server->address).text,
                                   *screen->player ? NULL : user.text);

    if (!*screen->player)
        buttons_draw(
            canvas, (struct rect){0, body.y, body.width, 1},
            (const struct button[]){{'1', "Open", screen->status == MATCH_OPEN},
                                    {'2', "Running", screen->status == MATCH_RUNNING},
                                    {'3', "Finished", screen->status == MATCH_FINISHED},
                                    {'z', "Puzzles"},
                                    {'o', "Continue yours", .hidden = !saved_seat(screen, NULL)},
                                    {0}});
    paged_list_draw_pages(&screen->pages, canvas, body.y);

    struct rect rows = {0, body.y + 2, body.width, body.height - 2};
    if (screen->offers_record)
        card_draw(canvas, &rows, INK_ACCENT, "Keep your record?",
                  record_offer_text(screen->who.name).text,
                  (const struct button[]){{'r', "Keep my record"}, {'g', "Stay a guest"}, {0}});
    paged_list_draw_rows(&screen->pages, canvas, rows, draw_match, empty[screen->status]);
    draw_footer(screen, canvas);
}

static void show_match(struct lobby_screen *screen, struct client_match *match)
{
    if (!match)
        return;
    screen->pages.error.text[0] = '\0';
    match_screen_show(screen->pages.ui, match);
}

static struct client_match *join(struct lobby_screen *screen, const char *code, struct why *why)
{
    return client_match_join(ui_app(screen->pages.ui), &screen->pages.server, code, NULL,
                             &screen->who, why);
}

static struct client_match *watch(struct lobby_screen *screen, const char *code)
{
    return client_match_watch(ui_app(screen->pages.ui), &screen->pages.server, code,
                              screen->who.name, &screen->pages.error);
}

static void enter_wanted(struct lobby_screen *screen)
{
    char *code = screen->wanted.code;

    show_match(screen, screen->wanted.only_watch ? watch(screen, code)
                                                 : join(screen, code, &screen->pages.error));
    *code = '\0';
}

/* Uses this connection's address and password, since the saved ones may be out of date. */
static struct client_match *continue_match(struct lobby_screen *screen, json_t *saved)
{
    seats_set_server(saved, &screen->pages.server);
    return client_match_continue(ui_app(screen->pages.ui), saved, &screen->pages.error);
}

static void on_own_matches(void *self, const char *started)
{
    struct lobby_screen *screen = self;

    look_up_user(screen);
    ui_redraw(screen->pages.ui);
    if (!started || !ui_is_top(screen->pages.ui, screen) || !saved_seat(screen, started))
        return;
    why_set(&screen->pages.error, "Your match %s has started. Press o to play it.", started);
    ui_bell(screen->pages.ui);
}

static void choose(struct lobby_screen *screen, const json_t *match)
{
    const char *code = json_text(match, "match");

    if (own_seat(screen, match)) {
        show_match(screen, continue_match(screen, own_seat(screen, match)));
    } else if (screen->status == MATCH_OPEN) {
        show_match(screen, join(screen, code, &screen->pages.error));
    } else if (screen->status == MATCH_RUNNING) {
        show_match(screen, watch(screen, code));
    } else {
        lan_show_replay(screen->pages.ui, &screen->pages.server, code);
    }
}

static bool accept_join_code(void *self, const char *text, struct why *why)
{
    struct client_match *match = join(self, text, why);

    show_match(self, match);
    return match != NULL;
}

static bool accept_watch_code(void *self, const char *text, struct why *why)
{
    struct client_match *match = watch(self, text);
    struct paged_list *pages = self;

    *why = pages->error;
    pages->error.text[0] = '\0';
    show_match(self, match);
    return match != NULL;
}

static void ask_for_code(void *self, int watching)
{
    dialog_prompt(((struct paged_list *)self)->ui,
                  &(struct prompt){watching ? "Watch" : "Join", "The match's code, or its link:",
                                   .accept = watching ? accept_watch_code : accept_join_code,
                                   .context = self});
}

/* The screens that set a match up take the user's name from the preferences in memory. */
static void share_name(const struct lobby_screen *screen)
{
    struct preferences *preferences = &ui_app(screen->pages.ui)->preferences;

    text_clean(preferences->name, sizeof preferences->name, screen->who.name);
}

static bool accept_name(void *self, const char *text, struct why *why)
{
    struct lobby_screen *screen = self;

    if (!seat_plan_set_name(&screen->who, text, why))
        return false;
    preferences_set_name(&ui_app(screen->pages.ui)->preferences, text, &screen->pages.error);
    return true;
}

static void lobby_input(struct lobby_screen *screen, int key)
{
    struct ui *ui = screen->pages.ui;
    const json_t *match = paged_list_selected(&screen->pages);

    if ((key >= '1' && key < '1' + TABS) || key == K_TAB) {
        screen->status =
            key == K_TAB ? (screen->status + 1) % TABS : (enum match_status)(key - '1');
        paged_list_restart(&screen->pages);
    } else if (key == 'w' && match) {
        show_match(screen, watch(screen, json_text(match, "match")));
    } else if (key == 'o' && saved_seat(screen, NULL)) {
        continue_show(ui);
    } else if (key == 'c') {
        new_match_show(ui, &screen->pages.server, NULL, NULL);
    } else if (key == 'k') {
        dialog_choose(ui, "A match by its code", json_pack("[ss]", "Join it", "Watch it"), 0,
                      ask_for_code, screen);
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

static const char *exit_question(void *self)
{
    const struct lobby_screen *screen = self;

    return screen->ends_hosting ? hosting_cost_of_stopping(ui_app(screen->pages.ui)) : NULL;
}

static void close_screen(void *self)
{
    ui_close(((struct paged_list *)self)->ui, self);
}

static void leave(struct lobby_screen *screen)
{
    const char *cost = exit_question(screen);

    if (screen->ends_hosting)
        dialog_confirm(screen->pages.ui, "Stop hosting?",
                       cost ? cost : "Nobody else is playing here now.", close_screen, screen);
    else
        close_screen(screen);
}

static void input(void *self, struct input input)
{
    struct lobby_screen *screen = self;
    enum list_event event = paged_list_input(&screen->pages, input);

    if (event == LIST_CHOSEN && paged_list_selected(&screen->pages))
        choose(screen, paged_list_selected(&screen->pages));
    else if (event != LIST_IGNORED)
        return;
    else if (input.key == K_ESCAPE)
        leave(screen);
    else if (!*screen->player)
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
    paged_list_release(&screen->pages);
    if (screen->ends_hosting)
        hosting_stop(ui_app(screen->pages.ui));
    json_decref(screen->saved);
    free(screen);
}

static struct lobby_screen *show(struct ui *ui, const struct server_target *server,
                                 const struct seat_plan *who)
{
    static const struct screen_type type = {draw, input, uncovered, exit_question, release};
    struct lobby_screen *screen = xmalloc(sizeof *screen);

    *screen = (struct lobby_screen){
        .pages = {.ui = ui, .ask = ask_for_page, .rows_key = "matches", .identity_key = "match"},
        .who = *who};
    share_name(screen);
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

void lan_show_player_matches(struct ui *ui, const struct server_target *server, const char *player)
{
    const struct seat_plan user = seat_plan_of_user(&ui_app(ui)->preferences);
    struct lobby_screen *screen = show(ui, server, &user);

    screen->status = MATCH_FINISHED;
    text_clean(screen->player, sizeof screen->player, player);
}
