/* The lobby's people, their challenges, and its tournaments. */
#include "client/app/tournament/tournament_words.h"
#include "client/app/words.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lobby_screen.h"
#include "client/tui/lan/rows.h"
#include "client/tui/screens.h"
#include "common/os/clock.h"

enum { NAME_WIDTH = 50, CODE_WIDTH = 8, NEWS_WIDTH = 3 };

static void on_news(void *self, enum club_news news)
{
    struct lobby_screen *screen = self;
    struct ui *ui = screen->pages.ui;
    const json_t *challenges = screen->club->challenges;

    ui_redraw(ui);
    if (screen->club->lobby->status == LINK_FAILED)
        screen->pages.error = screen->club->lobby->error;
    if (news == CLUB_CHALLENGED)
        ui_bell(ui);
    if (news == CLUB_CHANGED || (ui_is_top(ui, screen) && !screen->told_elsewhere))
        return;
    screen->told_elsewhere = news == CLUB_CHALLENGED;
    ui_show_banner(
        ui,
        news == CLUB_WITHDRAWN
            ? club_words_challenge(screen->club->withdrawn, true).text
            : text_format("%s Answer it in the lobby.",
                          club_words_challenge(
                              json_array_get(challenges, json_array_size(challenges) - 1), false)
                              .text)
                  .text);
}

void lobby_club_open(struct lobby_screen *screen)
{
    const struct club *club = screen->club;
    struct seat_plan who = screen->who;

    who.kind = screen->recorded ? SEAT_PLAYER : SEAT_GUEST;
    if (club && club->lobby->status != LINK_FAILED && club->who.kind == who.kind &&
        text_equal(club->who.name, who.name))
        return;
    club_close(screen->club);
    screen->club =
        club_open(ui_app(screen->pages.ui), &screen->pages.server, &who, on_news, screen, NULL);
}

static struct client_tournament *take_entered(struct lobby_screen *screen)
{
    struct client_tournament *tournament = screen->entered;

    screen->entered = NULL;
    return tournament;
}

static void on_tournament_news(void *self, enum tournament_news news)
{
    struct lobby_screen *screen = self;
    struct ui *ui = screen->pages.ui;

    ui_redraw(ui);
    if (news == TOURNAMENT_PAIRED)
        tournament_screen_show_paired(ui, take_entered(screen));
    else if (news != TOURNAMENT_CHANGED)
        ui_show_banner(ui, screen->entered->error.text);
}

bool lan_lobby_keep_tournament(struct ui *ui, struct client_tournament *tournament)
{
    struct lobby_screen *screen = lobby_screen_find(ui);

    if (!screen || !text_equal(screen->pages.server.server_id, tournament->server.server_id) ||
        (screen->entered && *client_tournament_cost_of_leaving(screen->entered).text))
        return false;
    client_tournament_close(screen->entered);
    screen->entered = tournament;
    client_tournament_want_all_matches(tournament, false);
    client_tournament_listen(tournament, on_tournament_news, screen);
    return true;
}

void lan_lobby_drop_tournament(struct ui *ui, const char *code)
{
    struct lobby_screen *screen = lobby_screen_find(ui);

    if (screen && screen->entered && text_equal(screen->entered->code, code))
        client_tournament_close(take_entered(screen));
}

static json_t *rows_of(const struct lobby_screen *screen)
{
    return !screen->club               ? NULL
           : screen->tab == TAB_PEOPLE ? screen->club->people
                                       : screen->club->tournaments;
}

static void draw_person(void *self, struct canvas *canvas, struct rect row, int index)
{
    const json_t *person = json_array_get(rows_of(self), index);

    row_draw_player(canvas, (struct rect){row.x, row.y, NAME_WIDTH - 1, 1}, BOLD, person);
    canvas_fit(canvas, row.x + NAME_WIDTH, row.y, row.width - NAME_WIDTH, INK_FAINT,
               club_words_games(person).text);
}

static void draw_tournament(void *self, struct canvas *canvas, struct rect row, int index)
{
    const json_t *listed = json_array_get(rows_of(self), index);

    canvas_fit(canvas, row.x, row.y, CODE_WIDTH - 1, INK_ACCENT, json_text(listed, "tournament"));
    canvas_fit(canvas, row.x + CODE_WIDTH, row.y, row.width - CODE_WIDTH,
               json_is(listed, "status", "finished") ? INK_PLAIN : BOLD,
               tournament_words_listed(listed).text);
}

void lobby_club_draw(struct lobby_screen *screen, struct canvas *canvas, struct rect area)
{
    bool people = screen->tab == TAB_PEOPLE;
    const json_t *rows = rows_of(screen);

    list_follow(&screen->list, rows, people ? "player" : "tournament", screen->selected);
    list_draw(&screen->list, canvas, area, (int)json_array_size(rows),
              people ? draw_person : draw_tournament, screen);
    json_replace(&screen->selected, json_incref(json_array_get(rows, screen->list.selected)));
    if (!screen->selected)
        canvas_wrap(
            canvas, (struct rect){2, area.y + 1, area.width - 4, area.height - 1}, INK_FAINT,
            !rows    ? "Asking the server…"
            : people ? "Nobody else is free to be challenged. Those who are appear here at once."
                     : "There is no tournament yet. Press c to create one.");
}

const char *lobby_club_describe(const struct lobby_screen *screen, struct phrase *details)
{
    if (!screen->selected)
        return NULL;
    if (screen->tab == TAB_TOURNAMENTS)
        return "Open";
    *details = text_format("A challenge has the rules that you saved under Settings.");
    return "Challenge";
}

static void draw_line(struct canvas *canvas, struct rect *area, int tab, const char *text)
{
    const struct rect row = {0, area->y + --area->height, area->width, 1};

    canvas_format(canvas, 1, row.y, 1, INK_ACCENT | BOLD, "%d", tab + 1);
    canvas_fit(canvas, NEWS_WIDTH, row.y, row.width - NEWS_WIDTH - 1, INK_PLAIN, text);
    canvas_region(canvas, row, TARGET_KEY, '1' + tab);
}

void lobby_club_draw_news(const struct lobby_screen *screen, struct canvas *canvas,
                          struct rect *area)
{
    const struct club *club = screen->club;
    const json_t *challenge = json_array_get(club->challenges, 0), *person;
    const json_t *tournament = json_array_get(club->tournaments, 0);
    struct phrase names = text_format("Free to play:");
    size_t i;

    if (challenge)
        card_draw(canvas, area, INK_WARN | BOLD, "A challenge",
                  club_words_challenge(challenge, false).text,
                  (const struct button[]){{'a', "Accept"}, {'d', "Decline"}, {0}});
    json_array_foreach (club->people, i, person) {
        const struct phrase longer =
            text_format("%s%s %s", names.text, i ? "," : "", words_player(person).text);
        bool fits = text_width(longer.text) < area->width - NEWS_WIDTH - 12;
        names = fits ? longer
                     : text_format("%s %s%zu more", names.text, i ? "and " : "",
                                   json_array_size(club->people) - i);
        if (!fits)
            break;
    }
    if (screen->entered)
        draw_line(canvas, area, TAB_TOURNAMENTS,
                  tournament_words_next(screen->entered, clock_ms()).text);
    else if (tournament && !json_is(tournament, "status", "finished") &&
             screen->tab != TAB_TOURNAMENTS)
        draw_line(canvas, area, TAB_TOURNAMENTS, tournament_words_listed(tournament).text);
    if (json_array_size(club->people) && screen->tab != TAB_PEOPLE)
        draw_line(canvas, area, TAB_PEOPLE, names.text);
}

static void challenge_to(void *self, int index)
{
    struct lobby_screen *screen = self;
    const char *name =
        json_string_value(json_array_get(json_object_get(screen->challenged, "games"), index));
    const struct game *game = game_find(name ? name : "", &screen->pages.error);

    if (game && screen->club)
        lobby_show_match(
            screen, club_challenge(screen->club, screen->challenged, game, &screen->pages.error));
}

static void choose_game(struct lobby_screen *screen)
{
    json_t *titles = json_array(), *name;
    size_t i;

    json_replace(&screen->challenged, json_incref(screen->selected));
    json_array_foreach (json_object_get(screen->challenged, "games"), i, name) {
        json_auto_t *named = json_pack("{sO}", "game", name);
        json_array_append_new(titles, json_string(words_game(named)));
    }
    dialog_choose(screen->pages.ui,
                  text_format("Challenge %s to", words_player(screen->challenged).text).text,
                  titles, 0, challenge_to, screen);
}

static void open_tournament(struct lobby_screen *screen)
{
    const char *code = json_text(screen->selected, "tournament");
    struct client_tournament *tournament =
        screen->entered && text_equal(screen->entered->code, code)
            ? take_entered(screen)
            : client_tournament_open(ui_app(screen->pages.ui), &screen->pages.server, code,
                                     &screen->who, false, &screen->pages.error);

    if (tournament)
        tournament_screen_show(screen->pages.ui, tournament);
}

bool lobby_club_input(struct lobby_screen *screen, struct input input)
{
    struct club *club = screen->club;

    if (!club || club->lobby->status != LINK_UP)
        return false;
    if (input.key == 'a' && json_array_size(club->challenges)) {
        ui_show_banner(screen->pages.ui, NULL);
        lobby_show_match(screen, club_accept(club, &screen->pages.error));
        return true;
    }
    if (input.key == 'd')
        return club_decline(club, NULL);

    enum list_event event =
        screen->tab >= TAB_PEOPLE ? list_input(&screen->list, input) : LIST_IGNORED;
    if (event == LIST_MOVED)
        json_replace(&screen->selected,
                     json_incref(json_array_get(rows_of(screen), screen->list.selected)));
    else if (event == LIST_CHOSEN && screen->selected)
        (screen->tab == TAB_PEOPLE ? choose_game : open_tournament)(screen);
    return event != LIST_IGNORED;
}
