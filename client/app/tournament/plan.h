/* A tournament that is yet to be made. */
#pragma once

#include "proto/request_tournament.h"

/* Release it with tournament_plan_clear(). */
struct tournament_plan {
    const struct game *game;
    enum tournament_format format;
    char name[NAME_SIZE]; /* may be empty */
    json_t *options;      /* the value of each of tournament_options */
    json_t *settings;     /* of its matches */
};

/* What a tournament has beside its matches' settings. It ends with a NULL name. */
extern const struct setting tournament_options[];

/* A round robin in which the user plays too, with the settings that bound a match. */
void tournament_plan_init(struct tournament_plan *plan, const struct game *game);
void tournament_plan_clear(struct tournament_plan *plan);

/* The settings start again. */
void tournament_plan_set_game(struct tournament_plan *plan, const struct game *game);

/* Does that option or setting apply, and can it be typed? */
bool tournament_plan_has(const struct tournament_plan *plan, const struct setting *setting);
int tournament_plan_value(const struct tournament_plan *plan, const struct setting *setting);

/* The "name", an option or a setting, from what was typed. */
bool tournament_plan_set(struct tournament_plan *plan, const char *name, const char *text,
                         struct why *why);

/* NULL if the settings do not fit together. The caller owns it. */
json_t *tournament_plan_request(const struct tournament_plan *plan, struct why *why);
