/* A match's settings, checked against its game's table. */
#pragma once

#include "common/json.h"

struct game;

enum setting_kind {
    SETTING_NUMBER,
    SETTING_SWITCH, /* true or false; 1 or 0 in the table */
    SETTING_START,  /* a saved position: an object that the game checks, absent by default */
};

/* A table ends with a NULL name. */
struct setting {
    const char *name;
    enum setting_kind kind;
    int min, max, standard;
    const char *help;
    bool is_clock; /* a rated match may have any value of it */
};

/* The referee and the server read these, so every game's table has them. */
/* clang-format off */
#define SETTINGS_OF_EVERY_GAME(standard_max_moves)                                   \
    {"move_seconds", SETTING_NUMBER, 0, 3600, 0,                                     \
     "Seconds for one move, 0 for no limit; when they run out, that move is lost", true}, \
    {"clock_seconds", SETTING_NUMBER, 0, 86400, 0,                                   \
     "Each seat's seconds for the whole match, 0 for no limit; running out loses", true}, \
    {"increment_seconds", SETTING_NUMBER, 0, 3600, 0,                                \
     "Seconds added to a seat's match clock after each of its moves", true},         \
    {"max_moves", SETTING_NUMBER, 2, 5000, standard_max_moves,                       \
     "Moves of both seats together after which the match ends"}
/* clang-format on */

/* A named set of settings for a client to offer. Both lists end with a NULL name. */
struct preset {
    const char *name, *help;
    const struct preset_value {
        const char *name;
        int number;
    } * values; /* those that differ from the defaults; may be NULL */
};

/* Its values, in a new object. */
json_t *preset_settings(const struct preset *preset);

const struct setting *setting_find(const struct game *game, const char *name, struct why *why);

/* A number or a switch from what a person typed. The caller owns the result. */
json_t *setting_parse(const struct setting *setting, const char *text, struct why *why);

/* Adds the NAME=VALUE of a --set to `settings`. */
bool settings_assign(json_t *settings, const struct game *game, const char *word, struct why *why);

/* Every setting of the game, in a new object: those given (which may be NULL), checked, and the
 * defaults of the rest. An unknown name is refused. */
json_t *settings_complete(const struct game *game, const json_t *given, struct why *why);

/* The same for settings that a log or a server reports, where unknown names are ignored. */
json_t *settings_read(const struct game *game, const json_t *given, struct why *why);

/* Those that differ from their defaults, in a new object; NULL if `settings` is. An older server
 * refuses a setting that it does not know, even at its default. */
json_t *settings_changed(const struct game *game, const json_t *settings);

/* Is each at its default, clocks aside? Only such a match can be rated. */
bool settings_are_standard(const struct game *game, const json_t *settings);

/* A number; or 1 or 0 for a switch, and for whether there is a saved position. */
int setting_value(const struct setting *setting, const json_t *settings);

/* The game's setting for a saved position, or NULL if it has none. */
const struct setting *settings_start(const struct game *game);
