/* Following a server as its big screen does: the most interesting live match, then the next, with
 * the standings between them. A match with secrets plays again quickly once it has ended.
 *
 * It decides what is on show and for how long. Read the struct freely. */
#pragma once

#include "client/app/lobby.h"
#include "client/app/tournament/client_tournament.h"

enum featured_scene {
    FEATURED_BETWEEN, /* no match */
    FEATURED_LIVE,    /* show only what both players know */
    FEATURED_REPLAY,  /* with everything revealed */
    FEATURED_RESULT,
    FEATURED_FAILED, /* for good; the lobby's `error` says why */
};

/* Called from the event loop whenever there is something new to show. It must not close it. */
typedef void featured_listener(void *context);

struct featured {
    struct app *app;
    struct lobby *lobby;
    enum featured_scene scene;
    struct client_match *match; /* it may still be connecting between matches; else NULL then */
    int ply;                    /* the one on show */
    int count;                  /* of the matches that have been on show */
    struct client_tournament *tournament; /* NULL if there is none to show */

    char name[NAME_SIZE];
    struct event *step, *ask;
    int64_t moved_at;
    bool is_resting, is_asking, is_stale;
    featured_listener *listener;
    void *context;
};

struct featured *featured_open(struct app *app, const struct server_target *server,
                               const char *name, featured_listener *listener, void *context,
                               struct why *why);
void featured_close(struct featured *featured);

/* What to draw `ply` from, in any scene that has a match. */
const struct transcript *featured_stream(const struct featured *featured);
