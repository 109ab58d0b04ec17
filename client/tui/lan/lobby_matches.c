/* The lobby's lists of matches, and the ways into one. */
#include "client/app/files/seats.h"
#include "client/app/words.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lobby_screen.h"
#include "client/tui/screens.h"

#include <strings.h>

enum { CODE_WIDTH = 8, GAME_WIDTH = 13 };

/* Seats that were saved under other names are skipped, since another window may be playing them. */
static bool is_users(const struct lobby_screen *screen, const json_t *saved)
{
    return json_is(saved, "server_id", screen->pages.server.server_id) &&
           strcasecmp(seats_name(saved), screen->who.name) == 0;
}

json_t *lobby_saved_seat(const struct lobby_screen *screen, const char *code)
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
    return screen->status != MATCH_FINISHED ? lobby_saved_seat(screen, json_text(match, "match"))
                                            : NULL;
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

const char *lobby_matches_describe(const struct lobby_screen *screen, struct phrase *details)
{
    static const char *const actions[] = {"Join", "Watch", "Replay"};
    const json_t *match = paged_list_selected(&screen->pages);

    if (!match)
        return NULL;
    *details = describe(match);
    return own_seat(screen, match) ? "Continue" : actions[screen->status];
}

void lobby_matches_draw(struct lobby_screen *screen, struct canvas *canvas, struct rect area)
{
    static const char *const empty[] = {
        "Nobody is waiting for an opponent. Press c to open a match; others' appear here at once.",
        "No match is being played.", "No match has finished yet."};

    paged_list_draw_rows(&screen->pages, canvas, area, draw_match, empty[screen->status]);
}

void lobby_show_match(struct lobby_screen *screen, struct client_match *match)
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

void lobby_matches_enter_wanted(struct lobby_screen *screen)
{
    char *code = screen->wanted.code;

    lobby_show_match(screen, screen->wanted.only_watch ? watch(screen, code)
                                                       : join(screen, code, &screen->pages.error));
    *code = '\0';
}

/* Uses this connection's address and password, since the saved ones may be out of date. */
static struct client_match *continue_match(struct lobby_screen *screen, json_t *saved)
{
    seats_set_server(saved, &screen->pages.server);
    return client_match_continue(ui_app(screen->pages.ui), saved, &screen->pages.error);
}

void lobby_matches_choose(struct lobby_screen *screen)
{
    const json_t *match = paged_list_selected(&screen->pages);
    const char *code = json_text(match, "match");

    if (!match)
        return;
    if (own_seat(screen, match)) {
        lobby_show_match(screen, continue_match(screen, own_seat(screen, match)));
    } else if (screen->status == MATCH_OPEN) {
        lobby_show_match(screen, join(screen, code, &screen->pages.error));
    } else if (screen->status == MATCH_RUNNING) {
        lobby_show_match(screen, watch(screen, code));
    } else {
        lan_show_replay(screen->pages.ui, &screen->pages.server, code);
    }
}

static bool accept_join_code(void *self, const char *text, struct why *why)
{
    struct client_match *match = join(self, text, why);

    lobby_show_match(self, match);
    return match != NULL;
}

static bool accept_watch_code(void *self, const char *text, struct why *why)
{
    struct client_match *match = watch(self, text);
    struct paged_list *pages = self;

    *why = pages->error;
    pages->error.text[0] = '\0';
    lobby_show_match(self, match);
    return match != NULL;
}

static void ask_for_code(void *self, int watching)
{
    dialog_prompt(((struct paged_list *)self)->ui,
                  &(struct prompt){watching ? "Watch" : "Join", "Its code, or its link:",
                                   .accept = watching ? accept_watch_code : accept_join_code,
                                   .context = self});
}

void lobby_matches_ask_for_code(struct lobby_screen *screen)
{
    dialog_choose(screen->pages.ui, "A match or tournament by its code",
                  json_pack("[ss]", "Join it", "Watch it"), 0, ask_for_code, screen);
}

void lobby_matches_watch(struct lobby_screen *screen)
{
    const json_t *match = paged_list_selected(&screen->pages);

    if (match)
        lobby_show_match(screen, watch(screen, json_text(match, "match")));
}
