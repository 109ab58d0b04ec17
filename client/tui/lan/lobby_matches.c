/* The lobby's lists of matches, and the ways into one. */
#include "client/app/files/seats.h"
#include "client/app/words.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/lan/lobby_screen.h"
#include "client/tui/lan/rows.h"
#include "client/tui/screens.h"

#include <strings.h>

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
    const struct phrase note = screen->status == MATCH_FINISHED ? words_outcome(match)
                               : screen->status == MATCH_OPEN
                                   ? words_settings(match)
                                   : text_format("%s", own_seat(screen, match) ? "your match" : "");

    row_draw_match(canvas, row, match, note.text);
}

const char *lobby_matches_describe(const struct lobby_screen *screen, struct phrase *details)
{
    static const char *const actions[] = {"Join", "Watch", "Replay"};
    const json_t *match = paged_list_selected(&screen->pages);

    if (!match)
        return NULL;
    *details = row_describe_match(match);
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

static struct client_match *watch(struct lobby_screen *screen, const char *code, struct why *why)
{
    return client_match_watch(ui_app(screen->pages.ui), &screen->pages.server, code,
                              screen->who.name, why);
}

void lobby_matches_enter_wanted(struct lobby_screen *screen)
{
    char *code = screen->wanted.code;

    lobby_show_match(
        screen, (screen->wanted.only_watch ? watch : join)(screen, code, &screen->pages.error));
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
        lobby_show_match(screen, watch(screen, code, &screen->pages.error));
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
    struct client_match *match = watch(self, text, why);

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
        lobby_show_match(screen, watch(screen, json_text(match, "match"), &screen->pages.error));
}
