/* What the files of a client_tournament share.
 *
 *   follow.c     opening and closing one, and keeping its state fresh
 *   entry.c      the user's tokens, and being ready
 *   organize.c   the organizer's requests */
#pragma once

#include "client/app/lobby.h"
#include "client/app/tournament/client_tournament.h"

struct tournament_internal {
    struct lobby *lobby;
    json_t *creation; /* the request that creates it, until that is answered */
    json_t *saved;    /* its entry in the file of seats, or NULL */
    char token[KEY_LENGTH_MAX + 1], organizer_token[KEY_LENGTH_MAX + 1]; /* each may be empty */

    struct event *refresh;
    json_t *arriving; /* the next `state`, while its older matches are being fetched */
    json_t *meetings; /* its matches by pair */
    bool is_asking, is_stale, wants_all_matches;

    struct client_match *waiting; /* NULL unless the user is ready */
    struct event *rest;           /* runs between a match and being ready again */
    bool enters;                  /* as soon as the tournament is known */
    bool plays_on;                /* the user is to be ready after each match */
    bool skips_rest;
    bool is_stepping_out, comes_back; /* a pause is on its way; the user has changed their mind */

    tournament_listener *listener;
    void *context;
};

/* The listener may close the tournament, so each of these comes last. */
void client_tournament_tell(struct client_tournament *tournament, enum tournament_news news);
void client_tournament_take_answer(void *context, const json_t *answer, const struct why *why);

void client_tournament_refresh(struct client_tournament *tournament);

/* Finds the tokens that this computer has for it on that server, once that has said who it is. */
void entry_load(struct client_tournament *tournament);
void entry_forget(struct client_tournament *tournament);

/* Acts on a new `state`, and gives the news to tell. */
enum tournament_news entry_follow(struct client_tournament *tournament, bool is_first);
void entry_stop_waiting(struct client_tournament *tournament);
void entry_on_rested(evutil_socket_t unused, short what, void *context);
