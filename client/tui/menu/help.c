/* Help: a page for each game, with its rules and keys, one for the keys that they share, and one
 * for a club night. */
#include "client/app/words.h"
#include "client/tui/board.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/kit/pager.h"
#include "client/tui/screens.h"
#include "common/memory.h"
#include "common/version.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_KEYS = GAME_COUNT, PAGE_CLUB, PAGES };
enum { TEXT_WIDTH_MAX = 100, KEY_COLUMN = 16 };

static const struct key_help match_keys[] = {
    {"?  F1", "This help. Whatever is shown with a key can also be clicked."},
    {"Ctrl+N", "A new match."},
    {"q  Ctrl+E", "Leave the match; exit the program. Both say first what that costs."},
    {"r  d", "Resign; offer a draw. After the end, r asks for a rematch."},
    {"y  n", "Accept or decline an offer. n also withdraws your own."},
    {"h", "A hint, against the computer."},
    {"u", "Take back your move, against the computer; also after the end."},
    {"t  M", "Chat, on a LAN; mute your opponent, for you alone, or hear them again."},
    {"c", "Claim the win from an opponent who has been away for a minute."},
    {"i", "While you host, on any screen: how to join, with the QR code."},
    {"v", "After the end, review the match."},
    {"Ctrl+K  Ctrl+J", "Scroll the log."},
    {"End  Home", "Focus the log, where the arrows, PgUp and PgDn scroll; focus the board."},
    {"Ctrl+T", "Toolbar on or off."},
    {"Ctrl+P", "Preferences: sound, animation, sonar and more."},
    {"Ctrl+A", "About highwave."},
    {0},
};

static const struct key_help replay_keys[] = {
    {"←  →", "One move back or on. PgUp and PgDn go ten, Home and End all the way."},
    {"j  Space", "Jump to a move; play by itself."},
    {"v", "Show everything, or only what one seat knew."},
    {"r  t", "Have the computer review the match; go to its turning point. Where there was a "
             "better move, it is drawn on the board."},
    {"u  p", "Try this position again; play on from here, in either seat."},
    {0},
};

static const struct key_help exercise_keys[] = {
    {"Enter", "After a wrong move, try again. After the right one, go on."},
    {"h  n", "Show the solution; skip this one. Either ends a streak of puzzles."},
    {"c", "List the lessons, and choose one."},
    {0},
};

static const struct key_help lobby_keys[] = {
    {"4  a  d", "Who is free to play, where Enter challenges; accept or decline a challenge."},
    {"5  c", "The tournaments; create one. k takes a tournament's code or link too."},
    {"h", "While you host: mute, kick, ban, end a match, announce, and the big screen's link."},
    {0},
};

static const struct key_help tournament_keys[] = {
    {"e", "Enter it, even late; come back after a pause; return to your match. You are called "
          "when you are paired, also in a replay or the server's lobby."},
    {"p  w", "Pause; withdraw. In a round robin, keeping someone waiting for the no-show time "
             "forfeits that match, paused or not."},
    {"1  2  l", "The standings; the cross table; the link and its QR code."},
    {"Enter", "Watch that entrant's match, or replay a cell of the cross table."},
    {"s  b  x  f", "As the organizer: start; add the computer; remove an entrant; end it early."},
    {"H2H  SB", "A win is 1 point and a draw 0.5. Ties are broken by the points won against those "
                "with the same points (H2H), then by the points of the opponents beaten and half "
                "those of the ones drawn with (SB), then by wins."},
    {0},
};

struct help {
    struct ui *ui;
    int page;
    struct pager text;
};

static void add_keys(struct pager *text, const char *heading, const struct key_help *keys)
{
    pager_add(text, BOLD | UNDERLINE, NULL, heading);
    for (; keys->keys; keys++)
        pager_add(text, INK_PLAIN, keys->keys, keys->meaning);
    pager_add(text, INK_PLAIN, NULL, "");
}

static void turn_to(struct help *help, int page)
{
    help->page = (page + PAGES) % PAGES;
    pager_clear(&help->text);
    if (help->page == PAGE_CLUB) {
        add_keys(&help->text, "In a tournament", tournament_keys);
        add_keys(&help->text, "In a lobby", lobby_keys);
        return;
    }
    if (help->page == PAGE_KEYS) {
        add_keys(&help->text, "In any match", match_keys);
        add_keys(&help->text, "In a replay", replay_keys);
        add_keys(&help->text, "In a lesson or a puzzle", exercise_keys);
        return;
    }

    const struct game *game = games[help->page];
    char *rules = xstrdup(game_text(game)->rules), *rest = NULL;
    for (char *line = strtok_r(rules, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        pager_add(&help->text, INK_PLAIN, NULL, line);
        pager_add(&help->text, INK_PLAIN, NULL, "");
    }
    free(rules);
    add_keys(&help->text, "Keys", board_type(game)->keys);
}

static void draw(void *self, struct canvas *canvas)
{
    struct help *help = self;
    struct button tabs[PAGES + 1] = {0};
    struct rect body = header_draw(canvas, "Help", NULL, NULL);
    struct rect text = rect_centred((struct rect){1, 3, body.width - 1, body.height - 2},
                                    TEXT_WIDTH_MAX, body.height);

    for (int page = 0; page < PAGES; page++)
        tabs[page] = (struct button){'1' + page,
                                     page < GAME_COUNT   ? games[page]->title
                                     : page == PAGE_KEYS ? "More keys"
                                                         : "Club night",
                                     page == help->page};
    buttons_draw(canvas, (struct rect){text.x - 1, 1, text.width, 1}, tabs);
    pager_draw(&help->text, canvas, text);
    footer_draw(canvas, INK_PLAIN, NULL,
                (const struct button[]){{K_PAGE_DOWN, "Read on"},
                                        {K_PAGE_UP, "Back up"},
                                        {K_TAB, "Next page"},
                                        {K_ESCAPE, "Close"},
                                        {0}});
}

static void take_input(void *self, struct input input)
{
    struct help *help = self;
    int key = input.key, tab = tab_of_key(key, help->page, PAGES);

    if (tab >= 0)
        turn_to(help, tab);
    else if (key == K_RIGHT || key == K_LEFT || key == K_BACKTAB)
        turn_to(help, help->page + (key == K_RIGHT ? 1 : -1));
    else if (key == K_ESCAPE || key == 'q' || key == '?' || key == K_F1)
        ui_close(help->ui, help);
    else
        pager_input(&help->text, key == ' ' ? (struct input){K_PAGE_DOWN} : input);
}

static void release(void *self)
{
    pager_clear(&((struct help *)self)->text);
    free(self);
}

static void show(struct ui *ui, int page)
{
    static const struct screen_type type = {draw, take_input, .release = release};
    struct help *help = xmalloc(sizeof *help);

    *help = (struct help){ui, .text.margin = KEY_COLUMN};
    turn_to(help, page);
    ui_push(ui, &type, help);
}

void help_show(struct ui *ui, const struct game *game)
{
    show(ui, game ? game_index(game) : 0);
}

void help_show_club(struct ui *ui)
{
    show(ui, PAGE_CLUB);
}

void about_show(struct ui *ui)
{
    char *text = xstrdup("Board games for two, against the computer or across a LAN.\n");

    for (int i = 0; games[i]; i++) {
        char *longer = xformat("%s\n%s", text, board_type(games[i])->credit);
        free(text);
        text = longer;
    }
    dialog_notice(ui, "About highwave " HIGHWAVE_VERSION, text);
    free(text);
}
