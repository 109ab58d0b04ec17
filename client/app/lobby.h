/* A connection to a server outside any match: its lists of matches and players, and its records. */
#pragma once

#include "client/app/app.h"
#include "client/net/link.h"

enum lobby_news {
    LOBBY_LINK,    /* `status` has changed; on LINK_UP, ask again for what is on show */
    LOBBY_CHANGED, /* since the last request with "notify"; or a sign-out, or a challenge's news */
};

/* Both are called from the event loop only, and may close the lobby. */
typedef void lobby_listener(void *context, enum lobby_news news);

/* Gets the answer, lent; or NULL and the reason. */
typedef void lobby_answer(void *context, const json_t *answer, const struct why *why);

/* Read it freely. */
struct lobby {
    struct server_target server;
    enum link_status status;
    struct why error;      /* why the link is down or has failed */
    bool wants_password;   /* it failed for a wrong or missing one */
    const json_t *message; /* during a callback, the one that caused it, or NULL */
    struct lobby_internal *internal;
};

/* `listener` may be NULL. */
struct lobby *lobby_open(struct app *app, const struct server_target *server,
                         lobby_listener *listener, void *context, struct why *why);

/* The same under a name other than the remembered one. */
struct lobby *lobby_open_as(struct app *app, const struct server_target *server, const char *name,
                            lobby_listener *listener, void *context, struct why *why);

/* Requests that are still unanswered are forgotten. */
void lobby_close(struct lobby *lobby);

/* Takes over a request of docs/protocol.md. One made before the link is up waits for it. */
void lobby_ask(struct lobby *lobby, json_t *request, lobby_answer *answer, void *context);

/* The same for one of request_host.h, to which it adds the target's `host_key`. */
void lobby_ask_as_host(struct lobby *lobby, json_t *request, lobby_answer *answer, void *context);

/* The same for requests that involve a key, which these look up, or make and keep (keys.h). */
void lobby_sign_in(struct lobby *lobby, const char *name, lobby_answer *answer, void *context);
void lobby_add_player(struct lobby *lobby, const char *name, lobby_answer *answer, void *context);
void lobby_delete_player(struct lobby *lobby, const char *name, lobby_answer *answer,
                         void *context);
void lobby_issue_code(struct lobby *lobby, const char *name, lobby_answer *answer, void *context);
void lobby_redeem_code(struct lobby *lobby, const char *name, const char *code,
                       lobby_answer *answer, void *context);

/* A player's list has their private matches too, if their key is here. */
void lobby_list_matches(struct lobby *lobby, struct list_matches_request list, lobby_answer *answer,
                        void *context);
