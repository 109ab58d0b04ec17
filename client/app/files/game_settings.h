/* The settings with which the user's new matches of one game begin. */
#pragma once

#include "common/bot_options.h"

/* Release it with game_settings_clear(). */
struct game_settings {
    json_t *values;                 /* every setting of the game but a saved grid */
    int lookahead, skill, think_ms; /* of the computer; BOT_UNSET leaves it to the level */
};

/* These two fill one that holds nothing. After a failure it has the defaults. */
void game_settings_default(struct game_settings *settings, const struct game *game);
bool game_settings_load(struct game_settings *settings, const struct game *game, struct why *why);

/* Refuses values that do not fit together, and to replace a file that cannot be read. */
bool game_settings_save(const struct game_settings *settings, const struct game *game,
                        struct why *why);

void game_settings_clear(struct game_settings *settings);
