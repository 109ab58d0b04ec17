/* From a line to its handler. request.c has the table of requests; the other files here have their
 * handlers, by subject. */
#pragma once

#include "server/connection.h"

enum {
    REQUEST_PUT_OFF = -1,
    BYTES_A_UNIT = 1024, /* of JSON to parse, for one more unit of work */
};

/* Answers the line, or stages a change that will. Gives the work that it took, or REQUEST_PUT_OFF
 * if it must be tried again after the commit. */
int request_handle(struct connection *connection, const char *line, size_t length);

struct request {
    struct server *server;
    struct connection *from;
    const json_t *body;
    int work;
    bool put_off;

    /* Of a handler that returns false. The code starts as ERROR_BAD_REQUEST. */
    enum error_code code;
    struct why why;
    bool closes;
};

#define deny(request, error_code, ...) \
    ((request)->code = (error_code), refuse(&(request)->why, __VA_ARGS__))

/* These three give false too, for a handler to return. */
bool request_put_off(struct request *request);
bool request_store_failed(struct request *request);
bool request_wrong_guess(struct request *request, enum error_code code, const char *text);

/* False after too many wrong guesses. Ask before looking, or the answer would tell all the same. */
bool request_may_guess(struct request *request);

/* Readers of fields that many requests have (fields.c). */
bool request_name(struct request *request, enum presence presence, char name[NAME_SIZE]);
bool request_game(struct request *request, const struct game **game);
bool request_page_size(struct request *request, int *limit);
bool request_player(struct request *request, const char *name, struct player_record *player);

/* The match that the field `match` names: a live one that is not busy, or else a finished one, in a
 * zeroed record that the caller clears. */
bool request_match(struct request *request, struct match **live, struct match_record *finished);

/* The place that the field `token` belongs to. */
bool request_place(struct request *request, const struct match_record *record, int *place);

typedef bool request_handler(struct request *request);

request_handler handle_hello, handle_ping;                                  /* greeting.c */
request_handler handle_create, handle_join, handle_add_bot, handle_rematch; /* seating.c */
request_handler handle_resume, handle_watch, handle_leave;                  /* viewing.c */
request_handler handle_act, handle_resign, handle_claim, handle_chat;       /* playing.c */
request_handler handle_offer_draw, handle_answer_draw;                      /* playing.c */
request_handler handle_query;                                               /* query.c */
request_handler handle_list_games, handle_list_matches, handle_status;      /* lobby.c */
request_handler handle_add_player, handle_sign_in, handle_delete_player;    /* players.c */
request_handler handle_issue_code, handle_redeem_code, handle_list_players; /* players.c */
