/* The one interface behind which a game's rules sit. They have no I/O, clock or global state.
 * A json_t that a function returns belongs to the caller; one passed in is only lent. */
#pragma once

#include "common/action.h"
#include "common/rng.h"
#include "common/settings.h"

enum { SEATS = 2, NO_SEAT = -1, LEGAL_MAX = 1400, LEVELS_MAX = 8, UNRATED = 0 };

/* A seat's number is its viewer. A log shows everything, so it is for finished matches only. */
enum viewer { VIEW_SEAT_0, VIEW_SEAT_1, VIEW_WATCHER, VIEW_LOG, VIEWERS };

/* A seat's number is its win. */
enum result { RESULT_SEAT_0, RESULT_SEAT_1, RESULT_DRAW, RESULT_NONE };

/* All that one viewer has been told. A query gets this and no state, so it cannot leak. */
struct knowledge {
    const json_t *settings;
    const json_t *view;   /* the viewer's newest */
    const json_t *events; /* every event so far, in order; needed only if the game has secrets */
    int turn;             /* the seat to move, or NO_SEAT */
};

/* A strength of a game's computer player. An UNRATED level is a yardstick: it can be chosen, but it
 * is never suggested, and playing it moves no rating. */
struct game_level {
    const char *name;
    int rating;
};

struct game {
    const char *name;  /* on the wire */
    const char *title; /* for people */
    const struct setting *settings;
    const struct preset *presets; /* optional; the first has the defaults */
    size_t state_size;            /* a state holds no pointers, so memcpy copies it */

    /* Stored with each match, which only the same version replays. Raise it only if stored moves
     * would play out differently; a new setting whose default keeps the old rules needs none. */
    int rules_version;

    /* The `reason` of a match that result() has ended. */
    const char *end_reason;

    /* Views differ by viewer, and in a live match only the mover is told the action. */
    bool has_secrets;

    /* Weakest first. The list ends at the first NULL name. */
    struct game_level levels[LEVELS_MAX + 1];

    /* Its computer player takes `lookahead` and `skill`, which override the level. */
    bool has_lookahead;

    /* Lists that end with NULL. */
    const char *const *events;    /* those that act() gives */
    const char *const *chances;   /* those that roll_chance() gives; may be NULL */
    const char *const *unordered; /* keys of lists whose order means nothing; may be NULL */

    /* Optional: rules across settings. It may rewrite them into their exact form. */
    bool (*check_settings)(json_t *settings, struct why *why);

    /* Optional, if `any_bot` matters to start(): rewrites the settings so that, whoever plays,
     * chance works as it would with this value. A fork needs that, to replay with new players. */
    void (*pin_chance)(json_t *settings, bool any_bot);

    /* Only these two roll dice. They change nothing, and what they return is what is stored: the
     * log's view of ply 0, and a list of the events that close a ply (optional). */
    json_t *(*roll_setup)(const json_t *settings, struct rng *rng, struct why *why);
    json_t *(*roll_chance)(const void *state, struct rng *rng);

    /* These check their input and are deterministic. A reason never depends on a secret of the
     * other seat. act() adds to `events`, and leaves the state as it was if it refuses. */
    bool (*start)(void *state, const json_t *settings, bool any_bot, const json_t *setup,
                  struct why *why);
    bool (*act)(void *state, int seat, const char *input, struct action *exact, json_t *events,
                struct why *why);
    bool (*apply_chance)(void *state, const json_t *chance, struct why *why);

    /* Gives their number. An exact action has only letters, digits and spaces. */
    int (*legal)(const void *state, int seat, struct action actions[LEGAL_MAX]);
    json_t *(*view)(const void *state, enum viewer viewer);
    enum result (*result)(const void *state);

    /* Optional: the result at the move limit, which is otherwise a draw. */
    enum result (*result_at_limit)(const void *state);

    /* Aids for a player, such as the sonar or a move's preview. */
    json_t *(*query)(const struct knowledge *known, const json_t *question, struct why *why);
};

/* The table of games: X(name) for each folder of common/games, which defines name_game. The client
 * and the bot expand it for their own tables, so a new game is named here alone. */
#define EACH_GAME(X) X(blindsearch) X(laserwars)

/* Ends with NULL. The first is the default. */
extern const struct game *const games[];

/* In any letter case. The reason for NULL lists the games. */
const struct game *game_find(const char *name, struct why *why);

/* Its place in games[], and so in every table made with EACH_GAME. */
int game_index(const struct game *game);

/* The level of that name, in any letter case, or NULL. */
const struct game_level *game_level_find(const struct game *game, const char *name);

/* Fills `names` with the names of its levels and a closing NULL, and returns it. */
const char *const *game_level_names(const struct game *game, const char *names[LEVELS_MAX + 1]);

/* The level to suggest to someone who beats this one, or NULL if there is none. */
const char *game_level_after(const struct game *game, const char *name);
