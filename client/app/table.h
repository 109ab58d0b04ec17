/* One match as this program sees it, from asking for it to its saved log and a rematch. The table
 * holds a link for each person here (two at one keyboard have two), or one to watch. It reconnects,
 * keeps the seats' tokens for `continue`, and tells one listener what happens.
 *
 * Read `struct table` freely; change it only through these functions. Text in it from other people
 * has no control characters, except inside the transcripts' JSON. */
#pragma once

#include "client/app/app.h"
#include "client/app/setup.h"
#include "client/net/link.h"
#include "proto/transcript.h"

enum table_phase {
    TABLE_CONNECTING,
    TABLE_WAITING, /* the match has a code, and a seat is still empty or ply 0 is on its way */
    TABLE_PLAYING,
    TABLE_OVER,
    TABLE_FAILED, /* for good; `error` says why */
};

enum table_news {
    NEWS_CHANGED, /* something that has no news of its own: the phase, the link, the clock */
    NEWS_STARTED, /* ply 0 is here, of the first match or of a rematch */
    NEWS_MOVED,   /* `ply` has grown by one; a catch-up brings many in a row, so draw lazily */
    NEWS_TURN,    /* someone here may move now; also after a refused move or a reconnection */
    NEWS_NOTE,    /* `notes` has one more */
    NEWS_REFUSED, /* a request was refused; `error` says why, and the match goes on */
    NEWS_OVER,
    NEWS_LOGGED, /* follows NEWS_OVER: `log` and `log_path` are set, or a note has said why not */
    NEWS_FAILED,
};

/* Called from the event loop only, never from inside a table_ function. It may close the table. */
typedef void table_listener(void *context, enum table_news news);

/* A line for the match's log that is not a move: chat, comings and goings, offers, advice. */
struct table_note {
    int ply; /* it came after this ply */
    bool chat;
    char *text; /* whole: "mo: good luck", "mo offers a draw." */
};

enum { TABLE_NO_LIMIT = -1, TABLE_NOTES_MAX = 500 };

struct table {
    struct app *app;
    struct venue venue;
    const struct game *game;    /* NULL until the server has said, if joined by code */
    char code[MATCH_CODE_SIZE]; /* empty while connecting */
    enum table_phase phase;
    bool link_down;   /* and being tried again */
    struct why error; /* the newest refusal or failure */

    bool here[SEATS]; /* which seats are played at this keyboard; neither, for a watcher */
    int ply;          /* the newest that every seat here has been told; -1 before the start */
    bool away[SEATS];
    int draw_offer;    /* the seat whose offer stands, or NO_SEAT */
    int rematch_offer; /* the other seat, if it has asked for one; or NO_SEAT */

    struct table_note *notes; /* oldest first; the oldest go once there are TABLE_NOTES_MAX */
    int note_count;

    /* Once it is over. */
    struct transcript log;  /* with everything shown; `log.over` is NULL until NEWS_LOGGED */
    char *log_path;         /* where that was saved, or NULL */
    const char *next_level; /* a level to suggest after this win over the computer, or NULL */

    struct table_inside *inside;
};

/* Each copies what it is given, and gives NULL for what can be seen to fail at once. Whatever fails
 * later is NEWS_FAILED. For play on this computer the venue comes from app_solo(). */
struct table *table_create(struct app *app, const struct venue *venue, const struct setup *setup,
                           struct why *why);

/* By code; or, if that is NULL, the oldest open match of `game`, or else a new one. */
struct table *table_join(struct app *app, const struct venue *venue, const char *code,
                         const struct game *game, const struct seat_plan *who, struct why *why);

/* A finished match goes straight on to NEWS_LOGGED, which is how a log is fetched. */
struct table *table_watch(struct app *app, const struct venue *venue, const char *code,
                          const char *name, struct why *why);

/* Takes up an entry of seats_list(), and first starts its server if that is this computer's. */
struct table *table_continue(struct app *app, const json_t *saved, struct why *why);

/* Replaces the listener. NULL is none. */
void table_listen(struct table *table, table_listener *listener, void *context);

/* Leaves without resigning. An open match is given up; a running one can be continued. */
void table_close(struct table *table);

/* A sentence on what table_close() would mean now, or NULL if nothing is at stake. */
const char *table_cost_of_leaving(const struct table *table);

/* Has its match started but not ended, with a seat here that `continue` will find? */
bool table_can_be_continued(const struct table *table);

/* The seat whose side to show: the only one here; of two, the one to move (after the end, the last
 * to have been so); NO_SEAT for a watcher. Requests below are made for this seat. */
int table_seat(const struct table *table);

/* What a seat here has been told; for any other seat or NO_SEAT, the table's first stream. It has a
 * state for every ply up to `ply`, and only grows, also across a reconnection, until a rematch
 * starts. Computers do not wait for a watcher: to slow them down, show its plies at your pace. */
const struct transcript *table_stream(const struct table *table, int seat);

/* The seat to move, or NO_SEAT. */
int table_turn(const struct table *table);

/* Lent. NULL unless table_seat() may move now: so also while its move is on its way. */
const json_t *table_legal(const struct table *table);

/* Milliseconds left, never below 0, or TABLE_NO_LIMIT. No news comes as they run down. */
int table_clock_ms(const struct table *table);
int table_grace_ms(const struct table *table, int seat); /* of a seat that is away */
int table_claim_ms(const struct table *table, int seat); /* until its absence can be claimed */

/* False, with the reason in `error`, for what cannot be asked now. The server's own refusal comes
 * later, as NEWS_REFUSED. */
bool table_act(struct table *table, const char *action);
bool table_resign(struct table *table);
bool table_chat(struct table *table, const char *text);
bool table_offer_draw(struct table *table); /* accepts the other seat's offer, if that stands */
bool table_decline_draw(struct table *table);
bool table_claim(struct table *table);
bool table_rematch(struct table *table); /* the table goes back to TABLE_WAITING, seats swapped */
bool table_add_bot(struct table *table, const struct bot_options *options); /* while waiting */
