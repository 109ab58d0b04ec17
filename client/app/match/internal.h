/* What the files of a match share.
 *
 *   life.c      making and closing one, and telling its listener
 *   enter.c     getting each seat_link into the match: sign in, create or join, ask for bots
 *   stream.c    the match's stream, its end and its log
 *   talk.c      chat, presence and offers
 *   saved.c     the entry in the file of seats
 *   requests.c  what the screens ask */
#pragma once

#include "client/app/client_match.h"

/* The `id` of a request says what a refusal of it means. A move's is its ply. */
#define ID_SIGN_IN "sign_in"
#define ID_ENTER "enter"
#define ID_BOT "bot"
#define ID_LOG "log"

/* One link, for one person here or for watching. The first seat_link leads: the second goes where
 * it has gone, and what both are told is taken from the first. */
struct seat_link {
    struct client_match *match;
    struct link *link;
    struct seat_plan plan;
    json_t *request; /* that gets it into the match, until that is answered */
    json_t *token;
    int seat;
    struct transcript stream;
    bool may_move;
    json_t *decision;  /* a move or a resignation that is on its way, with its ply as its id */
    bool fetching_log; /* the stream that is arriving is the log */
};

struct match_internal {
    struct seat_link seat_links[SEATS];
    int seat_link_count;
    struct setup setup; /* zeroed unless the match created the match */
    bool bot_wanted[SEATS];
    json_t *saved;   /* its entry in the file of seats, or NULL */
    bool is_on_disk; /* that entry could be written */

    /* By clock_ms(), or 0 for none. */
    int64_t move_deadline, grace_deadline[SEATS], claim_deadline[SEATS];
    int last_seat;

    match_listener *listener;
    void *context;
    bool in_callback,
        closed; /* client_match_close() from the listener leaves the freeing for later */
};

struct client_match *client_match_new(struct app *app, const struct server_target *server);

/* Takes over the request, which may be NULL for a seat_link that follows. A failure closes the
 * match.
 */
bool client_match_add_seat_link(struct client_match *match, const struct seat_plan *plan,
                                json_t *request, struct why *why);

/* Forgets the match so far, for a first match or a rematch. */
void client_match_reset(struct client_match *match);

void client_match_tell(struct client_match *match, enum match_news news);
void client_match_fail(struct client_match *match, const struct why *why);
void client_match_add_note(struct client_match *match, bool chat, const char *text);
__attribute__((format(printf, 2, 3))) void client_match_note(struct client_match *match,
                                                             const char *format, ...);

static inline bool seat_link_leads(const struct seat_link *seat_link)
{
    return seat_link == seat_link->match->inside->seat_links;
}

/* Takes over the request, and gives it that id. */
bool seat_link_send(struct seat_link *seat_link, json_t *request, const char *id);

/* Each gives true if the message was one of its own. */
bool enter_receive(struct seat_link *seat_link, json_t *message);
bool stream_receive(struct seat_link *seat_link, json_t *message);
bool talk_receive(struct seat_link *seat_link, const json_t *message);

/* Sends the seat_link's `request`, if it has one. */
void enter_ask(struct seat_link *seat_link);

/* The `create` of the match's set-up. */
json_t *enter_create_request(struct client_match *match);

void stream_fetch_log(struct client_match *match);

void saved_keep(struct client_match *match);
void saved_forget(struct client_match *match);
