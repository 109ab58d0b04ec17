/* What the host can do about the people on the server. */
#include "client/app/moderation.h"
#include "client/app/words.h"
#include "client/net/destination.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/kit/list.h"
#include "client/tui/lan/lan.h"
#include "client/tui/lan/rows.h"
#include "common/memory.h"

#include <stdlib.h>

enum { NAME_WIDTH = 32, ADDRESS_WIDTH = 17 };
enum host_tab { HOST_PEOPLE, HOST_BANS, HOST_MATCHES, HOST_TABS };

static const int ban_minutes[] = {10, 60, 6 * 60, 24 * 60, 7 * 24 * 60};

struct host_screen {
    struct ui *ui;
    struct moderation *moderation;
    enum host_tab tab;
    struct list list;
    json_t *selected;      /* the row that was selected when it was last drawn */
    json_t *subject;       /* the one that a dialog is about */
    struct phrase message; /* shown until the next input */
    bool was_refused;
};

static json_t *rows_of(const struct host_screen *screen)
{
    return screen->tab == HOST_PEOPLE ? screen->moderation->people
           : screen->tab == HOST_BANS ? screen->moderation->bans
                                      : screen->moderation->matches;
}

static void draw_row(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct host_screen *screen = self;
    const json_t *listed = json_array_get(rows_of(screen), index);
    int x = row.x + NAME_WIDTH + ADDRESS_WIDTH;

    if (screen->tab == HOST_BANS) {
        canvas_fit(canvas, row.x, row.y, row.width, INK_PLAIN, moderation_words_ban(listed).text);
        return;
    }
    if (screen->tab == HOST_MATCHES) {
        canvas_format(canvas, row.x, row.y, row.width, INK_PLAIN, "%s  %s: %s",
                      json_text(listed, "match"), words_game(listed), words_players(listed).text);
        return;
    }
    row_draw_player(canvas, (struct rect){row.x, row.y, NAME_WIDTH - 1, 1}, BOLD, listed);
    canvas_fit(canvas, row.x + NAME_WIDTH, row.y, ADDRESS_WIDTH - 1, INK_FAINT,
               json_text(listed, "address"));
    canvas_fit(canvas, x, row.y, row.x + row.width - x,
               json_flag(listed, "muted") ? INK_WARN : INK_PLAIN,
               moderation_words_person(listed).text);
}

static void follow_selected(struct host_screen *screen)
{
    if (screen->tab != HOST_PEOPLE) {
        list_follow(&screen->list, rows_of(screen), screen->tab == HOST_BANS ? "ban" : "match",
                    screen->selected);
        return;
    }

    int place = moderation_find(screen->moderation, screen->selected);
    if (place >= 0)
        screen->list.selected = place;
}

static void draw_rows(struct host_screen *screen, struct canvas *canvas, struct rect area)
{
    static const char *const if_empty[] = {"", "Nobody is banned.",
                                           "No public match is under way."};
    json_t *rows = rows_of(screen);

    follow_selected(screen);
    list_draw(&screen->list, canvas, area, (int)json_array_size(rows), draw_row, screen);
    json_replace(&screen->selected, json_incref(json_array_get(rows, screen->list.selected)));
    if (!screen->selected)
        canvas_text(canvas, 2, area.y, INK_FAINT,
                    rows ? if_empty[screen->tab] : "Asking the server…");
}

static bool is_someone_else(const json_t *row)
{
    return json_object_get(row, "connection") && !json_flag(row, "you") &&
           !json_flag(row, "own_bot");
}

static void draw(void *self, struct canvas *canvas)
{
    struct host_screen *screen = self;
    struct rect body =
        header_draw(canvas, "Host's tools", screen->moderation->lobby->server.server_name, NULL);

    buttons_draw(canvas, (struct rect){0, body.y, body.width, 1},
                 (const struct button[]){{'1', "People", screen->tab == HOST_PEOPLE},
                                         {'2', "Bans", screen->tab == HOST_BANS},
                                         {'3', "Matches", screen->tab == HOST_MATCHES},
                                         {'a', "Announce"},
                                         {'p', "These tools on a phone"},
                                         {'t', "Big screen"},
                                         {0}});
    draw_rows(screen, canvas, (struct rect){0, body.y + 2, body.width, body.height - 4});
    if (screen->tab == HOST_BANS)
        canvas_wrap(canvas, (struct rect){2, body.y + body.height - 2, body.width - 4, 2},
                    INK_FAINT, wording("host.tunnel", NULL, NULL).text);

    const json_t *row = screen->selected;
    bool other = is_someone_else(row), is_down = screen->moderation->lobby->status == LINK_DOWN;
    footer_draw(canvas, screen->was_refused || is_down ? PAPER_ALERT : INK_GOOD | BOLD,
                is_down ? wording("link.down", NULL, NULL).text : screen->message.text,
                (const struct button[]){
                    {'l', "Lift the ban", .hidden = screen->tab != HOST_BANS || !row},
                    {'m', json_flag(row, "muted") ? "Unmute" : "Mute", .hidden = !other},
                    {'k', "Kick", .hidden = !other},
                    {'b', "Ban", .hidden = !other},
                    {'e', "End match", .hidden = !*json_text(row, "match")},
                    {'c', "End one by its code", .hidden = screen->tab != HOST_MATCHES},
                    {'n', "Clear a name"},
                    {K_ESCAPE, "Back"},
                    {0}});
}

static void on_news(void *self, const char *said, const json_t *answer)
{
    struct host_screen *screen = self;

    ui_redraw(screen->ui);
    if (said) {
        screen->message = text_format("%s", said);
        screen->was_refused = !answer;
    }
    if (message_is(answer, "host_link_issued") && ui_is_top(screen->ui, screen))
        lan_show_link(screen->ui, &screen->moderation->lobby->server,
                      (struct link_offer){"The host's tools on a phone",
                                          text_format("/host/%s", json_text(answer, "ticket")).text,
                                          MODERATION_LINK_HELP});
}

static void act(struct host_screen *screen, enum request_type type, struct host_request request)
{
    struct why why;

    screen->was_refused = !moderation_act(
        screen->moderation, type, request,
        type == REQUEST_KICK || type == REQUEST_MUTE ? screen->subject : NULL, &why);
    screen->message = text_format("%s", screen->was_refused ? why.text : "");
}

static void kick(void *self)
{
    act(self, REQUEST_KICK, (struct host_request){0});
}

static void ban(void *self, int index)
{
    act(self, REQUEST_KICK, (struct host_request){.ban_minutes = ban_minutes[index]});
}

static void choose_ban(struct host_screen *screen)
{
    json_t *items = json_array();

    for (size_t i = 0; i < COUNT_OF(ban_minutes); i++)
        json_array_append_new(items, json_string(text_duration(60 * (int64_t)ban_minutes[i]).text));
    dialog_choose(screen->ui,
                  text_format("Ban %s, and all at %s, for", json_text(screen->subject, "name"),
                              json_text(screen->subject, "address"))
                      .text,
                  items, 1, ban, screen);
}

/* In this order: no result, a win for each seat, a draw. */
static void end_match(void *self, int index)
{
    struct host_screen *screen = self;

    act(screen, REQUEST_END_MATCH,
        (struct host_request){.match = json_text(screen->subject, "match"),
                              .winner = index >= 1 && index <= SEATS ? index - 1 : NO_SEAT,
                              .counts = index > 0});
}

static void choose_result(struct host_screen *screen)
{
    const char *code = json_text(screen->subject, "match");
    json_t *items = json_pack("[s]", "With no result\tno record changes");

    for (int seat = 0; seat < SEATS; seat++) {
        const json_t *person = moderation_seated(screen->moderation, code, seat);
        json_array_append_new(items,
                              json_sprintf("%s wins\tit counts", person ? words_player(person).text
                                                                 : seat ? "The second seat"
                                                                        : "The first seat"));
    }
    json_array_append_new(items, json_string("A draw\tit counts"));
    dialog_choose(screen->ui, text_format("End match %s", code).text, items, 0, end_match, screen);
}

/* A private match that nobody is connected to is in no list. */
static bool take_code(void *self, const char *text, struct why *why)
{
    struct host_screen *screen = self;
    char code[MATCH_CODE_SIZE];

    if (!destination_parse_code(text, code, why))
        return false;
    json_replace(&screen->subject, json_pack("{ss}", "match", code));
    choose_result(screen);
    return true;
}

static bool announce(void *self, const char *text, struct why *why)
{
    if (!*text)
        return refuse(why, "Type what everyone is to read.");
    act(self, REQUEST_ANNOUNCE, (struct host_request){.text = text});
    return true;
}

static bool clear_name(void *self, const char *text, struct why *why)
{
    if (!name_check(text, why))
        return false;
    act(self, REQUEST_CLEAR_NAME, (struct host_request){.name = text});
    return true;
}

static void act_on_row(struct host_screen *screen, int key)
{
    const json_t *row = screen->subject;

    if (key == 'l' && screen->tab == HOST_BANS && row)
        act(screen, REQUEST_LIFT_BAN, (struct host_request){.ban = json_int(row, "ban", 0)});
    else if (key == 'e' && *json_text(row, "match"))
        choose_result(screen);
    else if (key == 'c' && screen->tab == HOST_MATCHES)
        dialog_prompt(screen->ui, &(struct prompt){"End a match", "Its code:", .accept = take_code,
                                                   .context = screen});
    else if (key == 'm' && is_someone_else(row))
        act(screen, REQUEST_MUTE, (struct host_request){.undo = json_flag(row, "muted")});
    else if (key == 'k' && is_someone_else(row))
        dialog_confirm(
            screen->ui, "Kick",
            text_format("Disconnect %s? Without a ban they can come back.", words_player(row).text)
                .text,
            kick, screen);
    else if (key == 'b' && is_someone_else(row))
        choose_ban(screen);
}

static void take_input(void *self, struct input input)
{
    struct host_screen *screen = self;
    struct ui *ui = screen->ui;
    int key = input.key, tab = tab_of_key(key, screen->tab, HOST_TABS);

    *screen->message.text = '\0';
    json_replace(&screen->subject, json_incref(screen->selected));
    if (tab >= 0) {
        screen->tab = tab;
        json_replace(&screen->selected, NULL);
        screen->list.selected = 0;
    } else if (list_input(&screen->list, input) != LIST_IGNORED) {
        json_replace(&screen->selected,
                     json_incref(json_array_get(rows_of(screen), screen->list.selected)));
    } else if (key == K_ESCAPE || key == 'q') {
        ui_close(ui, screen);
    } else if (key == 'a') {
        dialog_prompt(ui, &(struct prompt){"Announce", "To everyone who is connected:",
                                           .max_points = CHAT_POINTS_MAX, .accept = announce,
                                           .context = screen});
    } else if (key == 'n') {
        dialog_prompt(
            ui, &(struct prompt){
                    "Clear a name",
                    "The name to replace with a neutral one, in matches, chat, records and "
                    "tournaments:",
                    is_someone_else(screen->subject) ? json_text(screen->subject, "name") : NULL,
                    NAME_POINTS_MAX, .accept = clear_name, .context = screen});
    } else if (key == 'p') {
        act(screen, REQUEST_ISSUE_HOST_LINK, (struct host_request){0});
    } else if (key == 't') {
        lan_show_link(ui, &screen->moderation->lobby->server,
                      (struct link_offer){"The big screen", "tv", MODERATION_BIG_SCREEN_HELP});
    } else {
        act_on_row(screen, key);
    }
}

static void release(void *self)
{
    struct host_screen *screen = self;

    moderation_close(screen->moderation);
    json_decref(screen->selected);
    json_decref(screen->subject);
    free(screen);
}

void lan_show_host_tools(struct ui *ui, const struct server_target *server)
{
    static const struct screen_type type = {draw, take_input, .release = release};
    struct host_screen *screen = xmalloc(sizeof *screen);
    struct why why;

    *screen = (struct host_screen){ui, moderation_open(ui_app(ui), server, on_news, screen, &why)};
    if (screen->moderation) {
        ui_push(ui, &type, screen);
        return;
    }
    free(screen);
    dialog_notice(ui, "Host's tools", why.text);
}
