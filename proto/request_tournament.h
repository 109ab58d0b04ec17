/* The requests about tournaments. They keep to the rules in request.h. */
#pragma once

#include "proto/request.h"

/* The numbers are stored. */
enum tournament_format { FORMAT_ROUND_ROBIN = 0, FORMAT_TIMED = 1, FORMATS };
extern const char *const tournament_format_names[FORMATS];

enum {
    TOURNAMENT_GAMES_MAX = 100,
    TOURNAMENT_MINUTES_MAX = 24 * 60,
    NO_SHOW_SECONDS_USUAL = 120,
    NO_SHOW_SECONDS_MAX = 3600,
    TOURNAMENT_PAGE_MAX = 2000, /* matches in one answer */
};

/* The writer omits a number that is zero. The reader gives `games` only to a round robin, and
 * `minutes` only to a timed one. */
struct create_tournament_request {
    const struct game *game;
    enum tournament_format format;
    const char *name, *once;
    json_t *settings; /* lent; may be NULL */
    int games, minutes, no_show_seconds;
    bool private;
};
json_t *create_tournament_request_write(struct create_tournament_request create);
bool create_tournament_request_read(const json_t *body, struct create_tournament_request *create,
                                    struct why *why);

/* Every request that names a tournament. The writer omits a number that is zero. */
struct tournament_request {
    const char *tournament, *token;
    const char *host_key;    /* in place of the organizer's token */
    const char *look, *once; /* `enter_tournament` */
    int entrant;             /* `remove_entrant`; from 1 */
    int before, limit;       /* `get_tournament`, as is `notify` */
    bool notify;
};
json_t *tournament_request_write(enum request_type type, struct tournament_request asked);
bool tournament_request_read(const json_t *body, struct tournament_request *asked, struct why *why);

/* Its readers are the one above and, once the game is known, add_bot_request_read(). */
json_t *add_entrant_request_write(struct tournament_request asked, struct add_bot_request bot);

json_t *list_tournaments_request_write(bool notify);
bool list_tournaments_request_read(const json_t *body, bool *notify, struct why *why);

/* The settings from which a tournament of that game starts, so that every match ends in good time.
 * The caller owns them. */
json_t *tournament_settings(const struct game *game);
