/* How a computer player is set, as the command lines, the wire and the store all give it. */
#pragma once

#include "common/game.h"

enum {
    BOT_UNSET = -1,
    BOT_LOOKAHEAD_MAX = 8,
    BOT_SKILL_MAX = 10,
    BOT_THINK_MS_MAX = 60000,
    BOT_LEVEL_MAX = 16,
};

/* A number that is set overrides what the level would give. */
struct bot_options {
    char level[BOT_LEVEL_MAX];
    int think_ms, lookahead, skill;
};

#define BOT_OPTIONS_DEFAULT ((struct bot_options){"best", BOT_UNSET, BOT_UNSET, BOT_UNSET})

/* The reason for false lists the game's levels. */
bool bot_options_set_level(struct bot_options *options, const struct game *game, const char *level,
                           struct why *why);

/* From the fields `level`, `think_ms`, `lookahead` and `skill` of an object, and back. */
bool bot_options_read(struct bot_options *options, const struct game *game, const json_t *object,
                      struct why *why);
void bot_options_write(const struct bot_options *options, json_t *object);
