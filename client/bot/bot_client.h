/* The bot's side of the conversation with a server: joining, moving and answering draw offers. It
 * has no socket, and trusts nothing that it is given. */
#pragma once

#include "client/bot/strategy.h"

/* The texts are lent for the client's life. */
struct bot_client_options {
    const char *match;       /* a code to join, or NULL to join by game */
    const struct game *game; /* without a code */
    int games;
    struct bot_options bot; /* the level is checked once the game is known */
    uint64_t seed;
    int64_t effort;           /* if above 0, each move gets this much and no clock is read */
    const char *tournament;   /* a code to enter, in place of the first three */
    const char *entry_secret; /* may be NULL; the same one gets the same entry in it again */
    bool prints_results;
};

struct bot_client_hooks {
    void (*send)(void *context, json_t *request); /* takes it over */
    bool (*interrupted)(void *context);           /* optional: see struct budget */
    void *context;
};

enum bot_client_status {
    BOT_GOING,
    BOT_BUSY, /* the server is; call bot_client_join() in a while */
    BOT_DONE,
    BOT_FAILED,
};

struct bot_client *bot_client_new(const struct bot_client_options *options,
                                  struct bot_client_hooks hooks);
void bot_client_free(struct bot_client *client);

/* Takes each message from the server, and thinks if it asks for a move. After a lost connection it
 * expects what a link gives: `welcome`, and the stream again if it had a seat. */
enum bot_client_status bot_client_handle(struct bot_client *client, json_t *message,
                                         struct why *why);

/* Asks for a seat, or says that it is ready for one, unless it has one. */
void bot_client_join(struct bot_client *client);

/* One line on standard output, for a stream that is over. */
void bot_print_result(const struct transcript *stream, int seat);
