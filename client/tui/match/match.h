/* The screen of a match. match.c follows the table, draw.c shows it, and input.c takes the keys. */
#pragma once

#include "client/tui/adviser.h"
#include "client/tui/kit/field.h"
#include "client/tui/stage.h"

/* Two people at one keyboard must not see each other's side of a game with secrets. */
enum handover {
    HANDOVER_NONE,
    HANDOVER_DUE,     /* the one who moved is still looking at the result */
    HANDOVER_COVERED, /* the screen is blank until the other is ready */
};

struct match {
    struct ui *ui;
    struct table *table;
    struct stage stage; /* open once the match has started */

    /* The screen may run behind the table, so that each move can be seen. */
    int shown; /* the ply */
    int64_t shown_since;
    bool paused, hurries;

    int side;  /* the seat whose side is shown, or NO_SEAT */
    int asked; /* the side to which a question was put */
    enum handover handover;
    bool waited; /* for an opponent, with any notice about the start out of the way */
    bool ended;  /* the result is on show */

    bool log_focused, chatting;
    struct field chat;
    struct why notice; /* a refusal or a hint, shown until the next input */
    unsigned notice_style;

    const char *tip; /* the last, which stays up while the other side moves */

    struct adviser *hint;
    int hint_ply;
};

/* Brings the screen up to date with the table. Gives the milliseconds until that is due again, or
 * -1. It may be called at any time. */
int match_follow(struct match *match);

bool match_is_playing(const struct match *match); /* someone here has a seat, and can see it */
bool match_is_computers_only(const struct match *match);
bool match_can_hint(const struct match *match);
void match_ask_for_hint(struct match *match);

/* Shows the table's reason for a request that was not sent. */
void match_check(struct match *match, bool sent);

void match_draw(void *self, struct canvas *canvas);
void match_input(void *self, struct input input);
