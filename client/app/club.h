/* What a server's lobby has beside its matches: who is here to be challenged, the challenges that
 * have come, and the tournaments. A 0.1 server has none of them, so there the lists stay empty.
 *
 * It has a connection of its own, on which the user is available except while app->busy. A program
 * has one club at a time. Read the struct freely. */
#pragma once

#include "client/app/client_match.h"
#include "client/app/lobby.h"

enum club_news {
    CLUB_CHANGED,
    CLUB_CHALLENGED, /* `challenges` has one more */
    CLUB_WITHDRAWN,  /* or one less; `withdrawn` is it */
};

/* Called from the event loop only. It must not close the club. */
typedef void club_listener(void *context, enum club_news news);

struct club {
    struct app *app;
    struct lobby *lobby;
    struct seat_plan who;
    json_t *people, *tournaments; /* as docs/protocol.md lists them; NULL until they are known */
    json_t *challenges;           /* the `challenged` messages that stand, oldest first */
    const json_t *withdrawn;

    struct event *refresh;
    bool is_stale, is_available;
    club_listener *listener;
    void *context;
};

/* With no listener it only lists, and the user is not available. */
struct club *club_open(struct app *app, const struct server_target *server,
                       const struct seat_plan *who, club_listener *listener, void *context,
                       struct why *why);
void club_close(struct club *club);

/* One of `people`, lent, by name or as "#NUMBER". A recorded player comes before a guest. */
const json_t *club_find(const struct club *club, const char *name, struct why *why);

/* The match has the user's saved settings. A NULL game is the first that the other plays. */
struct client_match *club_challenge(struct club *club, const json_t *person,
                                    const struct game *game, struct why *why);

/* These answer the oldest challenge. */
struct client_match *club_accept(struct club *club, struct why *why);
bool club_decline(struct club *club, struct why *why);

/* The sentence for a challenge, or with `withdrawn` for its end. */
struct phrase club_words_challenge(const json_t *challenge, bool withdrawn);

/* "BlindSearch, Laserwars" */
struct phrase club_words_games(const json_t *person);
