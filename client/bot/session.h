/* The bot's side of the conversation with a server: joining, moving and answering draw offers. It
 * has no socket, and trusts nothing that it is given. */
#pragma once

#include "client/bot/strategy.h"

/* The texts are lent for the session's life. */
struct session_options {
    const char *match;       /* a code to join, or NULL to join by game */
    const struct game *game; /* without a code */
    int games;
    struct bot_options bot; /* the level is checked once the game is known */
    uint64_t seed;
    int64_t effort; /* if above 0, each move gets this much and no clock is read */
};

struct session_hooks {
    void (*send)(void *context, json_t *request);                         /* takes it over */
    void (*finished)(void *context, const struct transcript *, int seat); /* optional */
    bool (*interrupted)(void *context); /* optional: see struct budget */
    void *context;
};

enum session_status {
    SESSION_GOING,
    SESSION_BUSY, /* the server is; call session_join() in a while */
    SESSION_DONE,
    SESSION_FAILED,
};

struct session *session_new(const struct session_options *options, struct session_hooks hooks);
void session_free(struct session *session);

/* Takes each message from the server, and thinks if it asks for a move. After a lost connection it
 * expects what a link gives: `welcome`, and the stream again if it had a seat. */
enum session_status session_handle(struct session *session, json_t *message, struct why *why);

/* Asks for a seat, unless it has one. */
void session_join(struct session *session);
