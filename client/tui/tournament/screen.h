/* What the files of a tournament's screen share. screen.c follows the news, draw.c draws the frame
 * around the tables, and input.c takes the keys. */
#pragma once

#include "client/tui/tournament/tables.h"

struct tournament_screen {
    struct ui *ui;
    struct client_tournament *tournament; /* NULL once the lobby has taken it over */
    struct tables tables;
    struct why message; /* shown until the next input */
    bool shows_link_first;
    bool enters_when_uncovered; /* once the offer of a record is dealt with */
    json_t *choices;            /* the matches that a dialog lists */
    int subject;                /* the entrant whom a dialog is about */
};

void tournament_screen_draw(void *self, struct canvas *canvas);
void tournament_screen_input(void *self, struct input input);
void tournament_screen_show_link(struct tournament_screen *screen);
void tournament_screen_offer_record(struct tournament_screen *screen);

/* Which keys work now. */
bool tournament_can_organize(const struct client_tournament *tournament);
bool tournament_can_withdraw(const struct client_tournament *tournament);
bool tournament_can_pause(const struct client_tournament *tournament);

/* What `e` does now, or NULL. */
const char *tournament_way_in(const struct client_tournament *tournament);
