/* How the user likes things, and how far they have come in each game. */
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

enum { LESSONS_MAX = 32, LESSON_NAME_SIZE = 32 };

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
        int streak, best_streak;   /* of puzzles solved in a row */
        int lesson_count;
        char lessons[LESSONS_MAX][LESSON_NAME_SIZE]; /* the names of those that are done */
    } games[GAME_COUNT];
};

bool progress_has_lesson(const struct progress *progress, const char *name);

/* Has the user yet to finish a match, a lesson or a puzzle of that game? */
bool progress_is_none(const struct progress *progress);

/* Whole, with the defaults, even if it fails. A missing file is no failure. */
bool preferences_load(struct preferences *preferences, struct why *why);

/* Each of the rest changes one thing, in memory and in the file, and leaves the file's other keys
 * as they are. So several clients can run at once, and a name that was set only in memory, as by
 * --name, is never saved. A file that cannot be read is not replaced. */
bool preferences_set_name(struct preferences *preferences, const char *name, struct why *why);
bool preferences_set_server(struct preferences *preferences, const char *address, struct why *why);
bool preferences_flip(struct preferences *preferences, enum user_switch which, struct why *why);

/* Notes that a record was offered on that server. False if it had been before. */
bool preferences_note_offer(const char *server_id);

void preferences_choose_level(struct preferences *preferences, const struct game *game,
                              const char *level);

void preferences_count_lesson(struct preferences *preferences, const struct game *game,
                              const char *name);
void preferences_count_puzzle(struct preferences *preferences, const struct game *game,
                              bool solved);

/* `beaten_level` is empty unless the user beat the computer. After a few wins against one level,
 * this gives the next one to suggest; else NULL. */
const char *preferences_count_match(struct preferences *preferences, const struct game *game,
                                    const char *beaten_level);
