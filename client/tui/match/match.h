/* The screen of a match. match.c follows the match, draw.c shows it, and input.c takes the keys. */
#pragma once

#include "client/tui/adviser.h"
#include "client/tui/board_view.h"
#include "client/tui/kit/field.h"

/* Two people at one keyboard must not see each other's side of a game with secrets. */
enum handover {
    HANDOVER_NONE,
    HANDOVER_DUE,     /* the one who moved is still looking at the result */
    HANDOVER_COVERED, /* the screen is blank until the other is ready */
};

struct match_screen {
    struct ui *ui;
    struct client_match *match;
    struct board_view view; /* open once the match has started */

    /* The screen may run behind the match, so that each move can be seen. */
    int shown; /* the ply */
    int64_t shown_since;
    bool paused, skips_delays;

    int side;  /* the seat whose side is shown, or NO_SEAT */
    int asked; /* the side for which a confirmation is open */
    enum handover handover;
    bool waited; /* this screen was on top while it waited for an opponent */
    bool begun;  /* a match has been on show, so the aids are as the user left them */
    bool ended;  /* the result is on show */
    bool offers_record;
    int64_t returns_at; /* to the tournament, once its match is over; else 0 */

    bool log_focused, chatting;
    struct text_field chat;
    struct why message; /* a refusal or a hint, shown until the next input */
    unsigned message_style;

    const char *tip; /* the latest tip, which stays while the other side moves */

    struct adviser *hint;
    int hint_ply;
    struct phrase hint_reason; /* on show for as long as that ply is */
};

/* Brings the screen up to date with the match. Gives the milliseconds until that is due again, or
 * -1. It may be called at any time. */
int match_screen_follow(struct match_screen *screen);

/* The seat that the result calls "you": NO_SEAT unless just one is played here. */
int match_screen_you(const struct match_screen *screen);

/* Does someone here have a seat, with the board uncovered? */
bool match_screen_is_playing(const struct match_screen *screen);
bool match_screen_is_computers_only(const struct match_screen *screen);
bool match_screen_can_hint(const struct match_screen *screen);
void match_screen_ask_for_hint(void *self);

/* If a request was not sent, shows the match's error. */
void match_screen_check(struct match_screen *screen, bool sent);

void match_screen_draw(void *self, struct canvas *canvas);
void match_screen_input(void *self, struct input input);
