/* What the files of a table share.
 *
 *   life.c      making and closing one, and telling its listener
 *   enter.c     getting each chair into the match: sign in, create or join, ask for bots
 *   stream.c    the match's stream, its end and its log
 *   talk.c      chat, presence and offers
 *   saved.c     the entry in the file of seats
 *   requests.c  what the screens ask */
#pragma once

#include "client/app/table.h"

/* The `id` of a request says what a refusal of it means. A move's is its ply. */
#define ID_SIGN_IN "sign_in"
#define ID_ENTER "enter"
#define ID_BOT "bot"
#define ID_LOG "log"

/* One link, for one person here or for watching. The first chair leads: the second goes where it
 * has gone, and what both are told is taken from the first. */
struct chair {
    struct table *table;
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

struct table_inside {
    struct chair chairs[SEATS];
    int chair_count;
    struct setup setup; /* zeroed unless the table created the match */
    bool bot_wanted[SEATS];
    json_t *saved;   /* its entry in the file of seats, or NULL */
    bool is_on_disk; /* that entry could be written */

    /* By clock_ms(), or 0 for none. */
    int64_t move_deadline, grace_deadline[SEATS], claim_deadline[SEATS];
    int last_seat;

    table_listener *listener;
    void *context;
    bool in_callback, closed; /* table_close() from the listener leaves the freeing for later */
};

struct table *table_new(struct app *app, const struct venue *venue);

/* Takes over the request, which may be NULL for a chair that follows. A failure closes the table.
 */
bool table_add_chair(struct table *table, const struct seat_plan *plan, json_t *request,
                     struct why *why);

/* Forgets the match so far, for a first match or a rematch. */
void table_reset(struct table *table);

void table_tell(struct table *table, enum table_news news);
void table_fail(struct table *table, const struct why *why);
void table_add_note(struct table *table, bool chat, const char *text);
__attribute__((format(printf, 2, 3))) void table_note(struct table *table, const char *format, ...);

static inline bool chair_leads(const struct chair *chair)
{
    return chair == chair->table->inside->chairs;
}

/* Takes over the request, and gives it that id. */
bool chair_send(struct chair *chair, json_t *request, const char *id);

/* Each gives true if the message was one of its own. */
bool enter_receive(struct chair *chair, json_t *message);
bool stream_receive(struct chair *chair, json_t *message);
bool talk_receive(struct chair *chair, const json_t *message);

/* Sends the chair's `request`, if it has one. */
void enter_ask(struct chair *chair);

/* The `create` of the table's set-up. */
json_t *enter_create_request(struct table *table);

void stream_fetch_log(struct table *table);

void saved_keep(struct table *table);
void saved_forget(struct table *table);
