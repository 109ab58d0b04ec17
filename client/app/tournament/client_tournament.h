/* The user's part in one tournament: following it, playing in it, and organizing it.
 *
 * One connection keeps `state` fresh. While the user is ready, a client_match waits on another, and
 * is handed to the listener when they are paired. After that match they become ready again by
 * themselves. The tokens are kept in the file of seats.
 *
 * Read the struct freely; change it only through these functions. */
#pragma once

#include "client/app/client_match.h"
#include "client/app/tournament/plan.h"
#include "client/app/tournament/tournament_state.h"

enum tournament_news {
    TOURNAMENT_CHANGED,
    TOURNAMENT_OFFER,   /* the user is to be offered a record, before client_tournament_enter() */
    TOURNAMENT_PAIRED,  /* the listener must take over `paired` */
    TOURNAMENT_REFUSED, /* `error` says why, and the tournament goes on */
    TOURNAMENT_FAILED,  /* for good; `error` says why */
};

/* Called from the event loop only. It may close the tournament. */
typedef void tournament_listener(void *context, enum tournament_news news);

struct client_tournament {
    struct app *app;
    struct server_target server;
    struct seat_plan who;
    char code[MATCH_CODE_SIZE]; /* empty while it is being created */

    json_t *state;   /* the newest `tournament` of docs/protocol.md; NULL before the first */
    int64_t told_at; /* by clock_ms(), when that came */
    bool link_down, has_failed;
    struct why error;
    struct client_match *paired;

    struct tournament_internal *internal;
};

/* Someone who has entered it from this computer is ready at once, unless they had paused or
 * withdrawn. With `enters`, so is anyone. A `who` of the kind SEAT_OPEN only looks on. */
struct client_tournament *client_tournament_open(struct app *app,
                                                 const struct server_target *server,
                                                 const char *code, const struct seat_plan *who,
                                                 bool enters, struct why *why);

/* For a match that has failed with `code_is_tournaments`: joining enters, and watching does not. */
struct client_tournament *client_tournament_instead(const struct client_match *match,
                                                    struct why *why);

struct client_tournament *client_tournament_create(struct app *app,
                                                   const struct server_target *server,
                                                   const struct tournament_plan *plan,
                                                   const struct seat_plan *who, struct why *why);

/* Takes up an entry of seats_list_all(). */
struct client_tournament *client_tournament_continue(struct app *app, const json_t *saved,
                                                     struct why *why);

void client_tournament_listen(struct client_tournament *tournament, tournament_listener *listener,
                              void *context);
void client_tournament_close(struct client_tournament *tournament);

/* A sentence on what closing it would mean now, or empty. */
struct phrase client_tournament_cost_of_leaving(const struct client_tournament *tournament);

/* Is the user's own entry in that state, such as "paused"? "" asks whether there is none. */
bool client_tournament_user_is(const struct client_tournament *tournament, const char *state);
bool client_tournament_is_organizer(const struct client_tournament *tournament);

/* `state` has only the newest matches, unless they are all wanted, which is slower. */
void client_tournament_want_all_matches(struct client_tournament *tournament, bool wanted);

/* The matches between two entrants, oldest first, lent; NULL for none. */
const json_t *client_tournament_meetings(const struct client_tournament *tournament, int one,
                                         int other);

/* Enters, comes back from a pause or a withdrawal, or returns to the user's running match. */
void client_tournament_enter(struct client_tournament *tournament);

/* Is the user about to be ready: by an entry that is on its way, or after the rest between matches?
 */
bool client_tournament_is_entering(const struct client_tournament *tournament);
bool client_tournament_is_resting(const struct client_tournament *tournament);

/* The user has done with the last match, so need not rest for TOURNAMENT_REST_MS. */
enum { TOURNAMENT_REST_MS = 10000 };
void client_tournament_end_rest(struct client_tournament *tournament);

/* A refusal of any of these is TOURNAMENT_REFUSED. */
void client_tournament_pause(struct client_tournament *tournament);
void client_tournament_withdraw(struct client_tournament *tournament);
void client_tournament_start(struct client_tournament *tournament);
void client_tournament_finish(struct client_tournament *tournament);
void client_tournament_remove(struct client_tournament *tournament, int entrant);
void client_tournament_add_computer(struct client_tournament *tournament,
                                    const struct bot_options *options);
