/* The lobby. lobby.c is its frame, lobby_matches.c has its lists of matches, and lobby_club.c the
 * people, their challenges and the tournaments. */
#pragma once

#include "client/app/club.h"
#include "client/app/tournament/client_tournament.h"
#include "client/tui/lan/lan.h"
#include "client/tui/lan/paged_list.h"
#include "common/memory.h"

/* The first tabs are the values of enum match_status. */
enum { TAB_PEOPLE = COUNT_OF(match_status_names), TAB_TOURNAMENTS, TABS };

struct lobby_screen {
    struct paged_list pages;
    struct seat_plan who;
    int tab;
    enum match_status status;  /* of the matches that were last listed */
    struct destination wanted; /* a match to enter once connected, if it has a code */
    bool ends_hosting;
    bool recorded; /* this computer has the key to the user's name here */
    bool offers_record;
    json_t *saved; /* the user's unfinished matches */

    struct own_matches *own_matches;

    struct club *club;   /* NULL until the server has let the user in */
    struct list list;    /* of the tab's people or tournaments */
    json_t *selected;    /* the row that was selected when it was last drawn */
    json_t *challenged;  /* the person whom a dialog is about */
    bool told_elsewhere; /* a banner has told of a challenge */

    struct client_tournament *entered; /* the user has left its screen, and is still to be called */
};

/* The topmost, or NULL. */
struct lobby_screen *lobby_screen_find(const struct ui *ui);

/* Does nothing for NULL. */
void lobby_show_match(struct lobby_screen *screen, struct client_match *match);

/* The user's saved seat or entry on this server with that code, or for NULL with any. */
json_t *lobby_saved_seat(const struct lobby_screen *screen, const char *code);

void lobby_matches_draw(struct lobby_screen *screen, struct canvas *canvas, struct rect area);
void lobby_matches_choose(struct lobby_screen *screen);
void lobby_matches_watch(struct lobby_screen *screen);
void lobby_matches_enter_wanted(struct lobby_screen *screen);
void lobby_matches_ask_for_code(struct lobby_screen *screen);

/* What the footer says of the selected row, and what Enter does with it. NULL for no row. */
const char *lobby_matches_describe(const struct lobby_screen *screen, struct phrase *details);
const char *lobby_club_describe(const struct lobby_screen *screen, struct phrase *details);

/* Connects, or connects again if the user's name or record has changed. */
void lobby_club_open(struct lobby_screen *screen);
void lobby_club_draw(struct lobby_screen *screen, struct canvas *canvas, struct rect area);

/* Takes from the bottom of the area what it needs, for a challenge and for what other tabs have. */
void lobby_club_draw_news(const struct lobby_screen *screen, struct canvas *canvas,
                          struct rect *area);
bool lobby_club_input(struct lobby_screen *screen, struct input input);
