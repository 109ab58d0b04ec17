/* A match that is yet to be made: the game, its settings, and who sits where. */
#pragma once

#include "client/app/files/preferences.h"
#include "common/bot_options.h"

enum seat_kind {
    SEAT_PLAYER,   /* here; recorded if this computer has that name's key (keys.h), else a guest */
    SEAT_GUEST,    /* here, and never recorded */
    SEAT_COMPUTER, /* a bot that the server starts */
    SEAT_OPEN,     /* left for someone on the LAN */
};

struct seat_plan {
    enum seat_kind kind;
    char name[NAME_SIZE]; /* may be empty for a computer, which the server then names */
    char look[LOOK_SIZE]; /* may be empty */
    struct bot_options bot;
};

/* Release it with setup_clear(). */
struct setup {
    const struct game *game;
    json_t *settings; /* its own; every setting, with the saved grid if there is one */
    struct seat_plan seats[SEATS];
    bool toss;      /* chance decides which of the two plans gets seat 0 and moves first */
    bool unlisted;  /* only those with its code can join or watch */
    int challenged; /* the available player for whom the open seat is kept, or 0 */
    char challenged_name[NAME_SIZE];
};

/* The looks that our clients draw. Ends with NULL. */
extern const char *const ship_looks[];

/* The user, under their remembered name and look. */
struct seat_plan seat_plan_of_user(const struct preferences *preferences);

bool seat_plan_is_here(const struct seat_plan *plan);

/* Each checks what was typed, and changes nothing if it refuses. */
bool seat_plan_set_name(struct seat_plan *plan, const char *name, struct why *why);
bool seat_plan_set_look(struct seat_plan *plan, const char *look, struct why *why);

/* The user in seat 0 against the computer at the remembered level, with the saved settings. Both
 * plans have `bot` filled in. False if the settings' file cannot be read: the set-up is then whole,
 * with the defaults. */
bool setup_init(struct setup *setup, const struct game *game, const struct preferences *preferences,
                struct why *why);
void setup_clear(struct setup *setup);

/* One setting from what was typed, checked against its own range only. */
bool setup_set(struct setup *setup, const char *name, const char *text, struct why *why);

/* One of the game's presets, in any letter case. It replaces every setting but the clock, and that
 * too if it has one. The reason for false lists them. */
bool setup_use_preset(struct setup *setup, const char *name, struct why *why);

/* A saved grid by name or path (see grids.h), which must be playable. NULL is a random grid. */
bool setup_use_grid(struct setup *setup, const char *name_or_path, struct why *why);

/* Do the settings fit together? client_match_create() asks this too. */
bool setup_check(const struct setup *setup, struct why *why);
