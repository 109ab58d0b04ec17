/* A match between computer players with no server and no clock. */
#pragma once

#include "client/bot/strategy.h"
#include "common/referee.h"

struct bout {
    struct referee *referee;
    struct rng rng;
    struct transcript streams[VIEWERS];
};

/* `settings` is JSON as json_of() takes it. */
void bout_begin(struct bout *bout, const struct game *game, const char *settings, uint64_t seed);
void bout_move(struct bout *bout, const char *action);

/* Plays it to its end, and gives the result. */
enum result bout_play_out(struct bout *bout, const struct bot_options options[SEATS], int effort);

void bout_end(struct bout *bout);

struct bot_options level(const char *name);
