/* What the files of a client_match share.
 *
 *   lifecycle.c  making and closing one, and passing each message to the model and the files below
 *   open.c       creating, joining and watching: the links, and the first request of each
 *   enter.c      getting into the match: sign in, create or join, ask for bots
 *   follow.c     news and notes from what the model reports
 *   ending.c     the result and the log
 *   fork.c       taking back, and playing on from a log
 *   aid.c        telling the server of hints and warnings
 *   saved.c      the entry in the file of seats
 *   status.c     what the screens read
 *   requests.c   what the user asks of the server */
#pragma once

#include "client/app/client_match.h"
#include "client/app/sign_in.h"
#include "client/app/wording.h"

/* The `id` of a request says what a refusal of it means. A move's is its ply, and a line
 * of chat's is its `once`. */
#define ID_SIGN_IN "sign_in"
#define ID_ENTER "enter"
#define ID_OPEN_MATCHES "open"
#define ID_BOT "bot"
#define ID_LOG "log"
#define ID_RETURN "return"
#define ID_AID "aid"
#define ID_RETURNED "returned"

/* One connection, for one person here or for watching. The first is the leader: the second enters
 * the match that the leader has entered, and what both are told is taken from the leader. */
struct seat_link {
    struct client_match *match;
    struct link *link;
    struct seat_plan plan;
    struct match_state state;
    json_t *request; /* that gets it into the match, until that is answered */
    json_t *token;
    json_t *decision;    /* a move or a resignation that is on its way, with its ply as its id */
    json_t *unsent_chat; /* requests by their `once`, until the server has answered them */
    struct sign_in sign_in;
    bool is_signing_in; /* the `request` waits for that */
    bool was_recorded;  /* as far as this computer knew before signing in */
    bool is_back;       /* it has entered the match on the connection that it has now */
    enum { LOG_UNWANTED, LOG_ASKED_FOR, LOG_ARRIVING } log_fetch;
    enum { AID_NONE, AID_DUE, AID_SENT } aid;
    bool knows_it_is_aided; /* the user has been told what that means for their rating */
};

struct match_internal {
    struct seat_link seat_links[SEATS];
    int seat_link_count;
    struct setup setup; /* zeroed unless this program created the match, or may have to */
    bool bot_wanted[SEATS];
    json_t *saved;   /* its entry in the file of seats, or NULL */
    bool is_on_disk; /* that entry could be written */
    int last_seat;   /* to have had the turn */
    bool is_busy;    /* it is counted in app->busy */

    match_listener *listener;
    void *context;
    bool in_callback, closed; /* closing it from the listener leaves the freeing for later */
};

struct client_match *client_match_new(struct app *app, const struct server_target *server);

/* Takes over the request, which is NULL for a follower. A failure closes the match. */
bool client_match_add_seat_link(struct client_match *match, const struct seat_plan *plan,
                                json_t *request, struct why *why);

/* Forgets the match so far, for a first match or a rematch. */
void client_match_reset(struct client_match *match);

void client_match_tell(struct client_match *match, enum match_news news);
void client_match_fail(struct client_match *match, const struct why *why);
void client_match_drop_notes(struct client_match *match, bool all); /* or the opponent's chat */

/* Fills in the note's ply and text. */
void client_match_add_note(struct client_match *match, struct match_note note, const char *text);
#define client_match_note(match, ...) \
    client_match_add_note(match, (struct match_note){0}, text_format(__VA_ARGS__).text)

static inline const char *text_or_null(const char *text)
{
    return *text ? text : NULL;
}

static inline bool seat_link_leads(const struct seat_link *own)
{
    return own == own->match->internal->seat_links;
}

static inline bool seat_link_has_decided(const struct seat_link *own)
{
    return own->decision && json_int(own->decision, "id", -1) == own->state.ply;
}

static inline bool seat_link_is_forking(const struct seat_link *own)
{
    return message_is(own->request, "fork");
}

/* Is it running, with the rating of client_match_seat() at stake? */
bool client_match_is_rated(const struct client_match *match);

/* The link of a seat here; for any other, the leader. */
struct seat_link *seat_link_of(const struct client_match *match, int seat);

/* Takes over the request, and gives it that id unless it is NULL. */
bool seat_link_send(struct seat_link *own, json_t *request, const char *id);

/* Gives true if the message was one of its own. */
bool enter_receive(struct seat_link *own, const json_t *message);

/* Sends the `request`, if there is one. */
void enter_ask(struct seat_link *own);

/* The `create` of the set-up. */
json_t *enter_create_request(struct client_match *match);

/* A `join`, `rematch` or `watch` that can safely be sent again if its answer is lost. */
json_t *enter_seat_request(enum request_type type, struct enter_request enter);

/* `could_move` is whether someone here had the move before the message. */
void follow_changes(struct seat_link *own, const json_t *message, unsigned changes,
                    bool could_move);
void follow_refusal(struct seat_link *own, const json_t *error);

/* The leader's `fork` was refused. Gives true if that needs no more handling. */
bool fork_refused(struct seat_link *leader, const json_t *error);

bool aid_receive(struct seat_link *own, const json_t *message); /* true if it was its own */
void aid_send_if_due(struct seat_link *own);

void ending_begin(struct client_match *match);
void ending_fetch_log(struct client_match *match);
bool ending_receive_log(struct seat_link *leader, json_t *message); /* true if it was the log's */

void saved_keep(struct client_match *match);
void saved_forget(struct client_match *match);

/* In a tournament's match, a mute is kept with the tournament's entry. */
void saved_keep_mute(struct client_match *match);
void saved_recall_mute(struct client_match *match);
