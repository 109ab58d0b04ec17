/* Every request that a client can make, with its writer beside its reader. docs/protocol.md says
 * what each means. A writer gives JSON that the caller owns, or NULL for text that is not UTF-8,
 * and leaves out a NULL text. A reader checks the fields' form, and lends its texts from the body.
 */
#pragma once

#include "common/bot_options.h"
#include "proto/message.h"

#define EACH_REQUEST(X)                     \
    X(ACT, act)                             \
    X(PING, ping)                           \
    X(HELLO, hello)                         \
    X(CREATE, create)                       \
    X(JOIN, join)                           \
    X(RESIGN, resign)                       \
    X(RESUME, resume)                       \
    X(WATCH, watch)                         \
    X(LEAVE, leave)                         \
    X(CHAT, chat)                           \
    X(OFFER_DRAW, offer_draw)               \
    X(ANSWER_DRAW, answer_draw)             \
    X(WITHDRAW_DRAW, withdraw_draw)         \
    X(CLAIM, claim)                         \
    X(REMATCH, rematch)                     \
    X(DECLINE_REMATCH, decline_rematch)     \
    X(BE_AVAILABLE, be_available)           \
    X(LIST_AVAILABLE, list_available)       \
    X(CHALLENGE, challenge)                 \
    X(DECLINE, decline)                     \
    X(GET_FEATURED, get_featured)           \
    X(ADD_BOT, add_bot)                     \
    X(QUERY, query)                         \
    X(LIST_LESSONS, list_lessons)           \
    X(PLAY_EXERCISE, play_exercise)         \
    X(GET_HINT, get_hint)                   \
    X(GET_REVIEW, get_review)               \
    X(GET_PUZZLE, get_puzzle)               \
    X(CANCEL_JOB, cancel_job)               \
    X(NOTE_AID, note_aid)                   \
    X(FORK, fork)                           \
    X(CREATE_TOURNAMENT, create_tournament) \
    X(ENTER_TOURNAMENT, enter_tournament)   \
    X(PAUSE_ENTRY, pause_entry)             \
    X(WITHDRAW_ENTRY, withdraw_entry)       \
    X(START_TOURNAMENT, start_tournament)   \
    X(ADD_ENTRANT, add_entrant)             \
    X(REMOVE_ENTRANT, remove_entrant)       \
    X(FINISH_TOURNAMENT, finish_tournament) \
    X(GET_TOURNAMENT, get_tournament)       \
    X(LIST_TOURNAMENTS, list_tournaments)   \
    X(LIST_GAMES, list_games)               \
    X(LIST_MATCHES, list_matches)           \
    X(LIST_MY_MATCHES, list_my_matches)     \
    X(STATUS, status)                       \
    X(ADD_PLAYER, add_player)               \
    X(SIGN_IN, sign_in)                     \
    X(LIST_CONNECTIONS, list_connections)   \
    X(MUTE, mute)                           \
    X(KICK, kick)                           \
    X(LIST_BANS, list_bans)                 \
    X(LIFT_BAN, lift_ban)                   \
    X(END_MATCH, end_match)                 \
    X(ANNOUNCE, announce)                   \
    X(CLEAR_NAME, clear_name)               \
    X(ISSUE_HOST_LINK, issue_host_link)     \
    X(REDEEM_HOST_LINK, redeem_host_link)   \
    X(DELETE_PLAYER, delete_player)         \
    X(ISSUE_CODE, issue_code)               \
    X(REDEEM_CODE, redeem_code)             \
    X(LIST_PLAYERS, list_players)

#define AS_ENUMERATOR(symbol, name) REQUEST_##symbol,
enum request_type { EACH_REQUEST(AS_ENUMERATOR) REQUEST_TYPES };
#undef AS_ENUMERATOR

enum { PAGE_USUAL = 20, PAGE_MAX = 50, PLAYERS_MAX = 1000, ANY_PLY = -1 };

/* A request with only its "type", which is all that some requests have. */
json_t *request_new(enum request_type type);

/* REQUEST_TYPES if the type is missing or unknown. */
enum request_type request_type_of(const json_t *body, struct why *why);

struct hello_request {
    const char *name, *password;
    bool bot;
    const char *host_key;
    const char *admission; /* only read; the link adds it when it has one */
    bool other_protocol;   /* set by the reader, which then refuses */
};
json_t *hello_request_write(struct hello_request hello);
bool hello_request_read(const json_t *body, struct hello_request *hello, struct why *why);

struct add_bot_request {
    struct bot_options options;
    int seat; /* NO_SEAT for the free one */
    const char *name, *look;
};
json_t *add_bot_request_write(struct add_bot_request bot);
bool add_bot_request_read(const json_t *body, const struct game *game, struct add_bot_request *bot,
                          struct why *why);

/* `once` is a secret that makes a request safe to send again, here and below. It may be NULL. */
struct create_request {
    const struct game *game;
    json_t *settings; /* lent; may be NULL */
    int seat;         /* NO_SEAT for a random one */
    bool private, only_watches;
    const char *look, *once;
    int bot_count;
    struct add_bot_request bots[SEATS];
    const char *seed, *host_key; /* a seed needs the key */
};
json_t *create_request_write(struct create_request create);
bool create_request_read(const json_t *body, struct create_request *create, struct why *why);

/* `join`, `resume`, `watch`, `rematch` and `decline_rematch`. Only a `join` may have a game in
 * place of a match. */
struct enter_request {
    const char *match, *token, *look;
    const struct game *game;
    bool any_game; /* an open match of another game will do too */
    const char *once;
};
json_t *enter_request_write(enum request_type type, struct enter_request enter);
bool enter_request_read(const json_t *body, struct enter_request *enter, struct why *why);

json_t *act_request_write(const char *action, int ply);
bool act_request_read(const json_t *body, const char **action, int *ply, struct why *why);

json_t *answer_draw_request_write(bool accept);
bool answer_draw_request_read(const json_t *body, bool *accept, struct why *why);

/* The writer refuses what the reader would. */
json_t *chat_request_write(const char *text, const char *once, struct why *why);
bool chat_request_read(const json_t *body, const char **text, const char **once, struct why *why);

/* The writer omits `before` and `limit` when they are zero. */
struct list_matches_request {
    enum match_status status;
    const char *player;
    int before, limit;
    bool notify;
};
json_t *list_matches_request_write(struct list_matches_request list);
bool list_matches_request_read(const json_t *body, struct list_matches_request *list,
                               struct why *why);

/* `seats` is lent, and may be NULL. Each of its entries has the strings `match` and `token`. */
json_t *list_my_matches_request_write(json_t *seats, bool notify);
bool list_my_matches_request_read(const json_t *body, json_t **seats, bool *notify,
                                  struct why *why);

struct list_players_request {
    const struct game *game;
    int offset, limit;
};
json_t *list_players_request_write(struct list_players_request list);
bool list_players_request_read(const json_t *body, struct list_players_request *list,
                               struct why *why);

/* `add_player`, `sign_in`, `delete_player`, `issue_code` and `redeem_code`. */
struct player_request {
    const char *name, *key, *host_key, *code;
};
json_t *player_request_write(enum request_type type, struct player_request player);
bool player_request_read(const json_t *body, struct player_request *player, struct why *why);

/* Is it a name that a person may have? */
bool name_check(const char *name, struct why *why);
