/* Flags and steps that several subcommands have. */
#pragma once

#include "client/app/client_match.h"
#include "common/os/command_line.h"

struct person_flags {
    const char *name, *look;
    bool guest, plain;
};

struct match_flags {
    struct person_flags person;
    struct word_list settings;
    const char *preset, *grid, *level, *seat;
    int lookahead, skill, think_ms;
    bool watch;
};

#define MATCH_FLAGS_UNSET \
    ((struct match_flags){.lookahead = BOT_UNSET, .skill = BOT_UNSET, .think_ms = BOT_UNSET})

/* clang-format off */
#define PLAIN_FLAG(target) \
    {"plain", NULL, "lines of text instead of the full screen", .on = &(target)}

#define PASSWORD_FLAG(target) \
    {"password-file", "FILE", "the server's password is its first line", .text = &(target)}

#define PERSON_FLAGS(flags)                                                                       \
    {"name", "NAME", "yours; recorded if you have added that player", .text = &(flags).name},     \
    {"guest", NULL, "play unrecorded even so", .on = &(flags).guest},                             \
    {"look", "LOOK", "your ship: arrow, dart, rocket or saucer", .text = &(flags).look},          \
    PLAIN_FLAG((flags).plain)

#define MATCH_FLAGS(flags)                                                                        \
    {"preset", "NAME", "a named set of settings, such as gentle; a wrong name lists them",        \
     .text = &(flags).preset},                                                                    \
    {"set", "NAME=VALUE", "a setting of the game, as often as you like; a wrong name lists them", \
     .list = &(flags).settings},                                                                  \
    {"grid", "GRID", "a saved grid's name, or a file", .text = &(flags).grid},                    \
    {"level", "LEVEL", "the computer's: random, easy, medium, hard or best",                      \
     .text = &(flags).level},                                                                     \
    {"lookahead", "N", "Laserwars: how many moves past its own the computer looks",               \
     .number = &(flags).lookahead, 0, BOT_LOOKAHEAD_MAX},                                         \
    {"skill", "N", "Laserwars: 0 is the computer's best; more is more mistakes",                  \
     .number = &(flags).skill, 0, BOT_SKILL_MAX},                                                 \
    {"think-ms", "MS", "the most time that it takes for a move",                                  \
     .number = &(flags).think_ms, 1, BOT_THINK_MS_MAX},                                           \
    {"seat", "SEAT", "yours: 0 (which moves first), 1 or random", .text = &(flags).seat},         \
    PERSON_FLAGS((flags).person)
/* clang-format on */

bool person_of_flags(const struct app *app, const struct person_flags *flags,
                     struct seat_plan *plan, struct why *why);

/* Was any of the computer's options given? */
bool match_flags_name_a_bot(const struct match_flags *flags);

/* Builds a match of the user against `other`, with the computer's options from the flags. With
 * --watch, a seat of the kind `substitute` replaces the user. `game` may be NULL. Returns
 * COMMAND_GO_ON and a setup that the caller clears, or else the exit status. */
int setup_of_flags(struct app *app, const struct command_line *command, const char *game,
                   const struct match_flags *flags, const struct seat_plan *other,
                   enum seat_kind substitute, struct setup *setup);

bool wants_full_screen(const struct person_flags *flags);

/* Plays on the full screen or in plain text. If `match` is NULL, reports `why` instead. */
int run_match(struct app *app, struct client_match *match, const struct person_flags *flags,
              const struct why *why);
