/* How the user likes things, and how far they have come against the computer. */
#pragma once

#include "common/bot_options.h"
#include "proto/message.h"

/* X(symbol, key in the file, title, default). A new one needs no new version of the file. */
#define EACH_SWITCH(X)                               \
    X(SONAR, "sonar", "Sonar", true)                 \
    X(SOUND, "sound", "Sound", true)                 \
    X(ANIMATION, "animation", "Animation", true)     \
    X(TOOLBAR, "toolbar", "Toolbar", true)           \
    X(LASERS, "lasers", "Lasers", true)              \
    X(GRID_LINES, "grid_lines", "Grid lines", false) \
    X(TIPS, "tips", "Tips for a first match", true)

#define AS_SWITCH(symbol, key, title, standard) SWITCH_##symbol,
enum user_switch { EACH_SWITCH(AS_SWITCH) SWITCHES };
#undef AS_SWITCH

#define AS_GAME_NUMBER(name) GAME_NUMBER_##name,
enum { EACH_GAME(AS_GAME_NUMBER) GAME_COUNT };
#undef AS_GAME_NUMBER

extern const char *const switch_titles[SWITCHES];

struct preferences {
    char name[NAME_SIZE]; /* at first, the login name */
    char look[LOOK_SIZE];
    char server[272]; /* the address last typed; may be empty */
    bool on[SWITCHES];

    /* By game_index(). */
    struct progress {
        char level[BOT_LEVEL_MAX]; /* the last one chosen; at first "easy" */
        int wins;                  /* against that level */
        int finished;              /* matches of this game played to their end */
    } games[GAME_COUNT];
};

/* Whole, with the defaults, even if it fails. A missing file is no failure. */
bool preferences_load(struct preferences *preferences, struct why *why);

/* Refuses to replace a file that cannot be read. */
bool preferences_save(const struct preferences *preferences, struct why *why);

/* Remembers a choice, in memory. client_match_create() does this, and saves it. */
void preferences_choose_level(struct preferences *preferences, const struct game *game,
                              const char *level);

/* Counts a win against `level`, in memory. Gives the level to suggest after a few, else NULL. */
const char *preferences_count_win(struct preferences *preferences, const struct game *game,
                                  const char *level);
