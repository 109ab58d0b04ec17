/* One match as this program sees it, from asking for it to its saved log and a rematch. The match
 * holds a link for each person here (two at one keyboard have two), or one to watch. It reconnects,
 * keeps the seats' tokens for `continue`, and tells one listener what happens.
 *
 * Read `struct client_match` freely; change it only through these functions. Text in it from other
 * people has no control characters, except inside the transcripts' JSON. */
#pragma once

#include "client/app/app.h"
#include "client/app/setup.h"
#include "client/net/link.h"
#include "proto/transcript.h"

enum client_phase {
    CLIENT_CONNECTING,
    CLIENT_WAITING, /* the match has a code, and a seat is still empty or ply 0 is on its way */
    CLIENT_PLAYING,
    CLIENT_OVER,
    CLIENT_FAILED, /* for good; `error` says why */
};

enum match_news {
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

/* Called from the event loop only, never from inside a match_ function. It may close the match. */
typedef void match_listener(void *context, enum match_news news);

/* A line for the match's log that is not a move: chat, comings and goings, offers, advice. */
struct match_note {
    int ply; /* it came after this ply */
    bool chat;
    char *text; /* whole: "mo: good luck", "mo offers a draw." */
};

enum { NO_LIMIT = -1, NOTES_MAX = 500 };

struct client_match {
    struct app *app;
    struct server_target server;
    const struct game *game;    /* NULL until the server has said, if joined by code */
    char code[MATCH_CODE_SIZE]; /* empty while connecting */
    enum client_phase phase;
    bool link_down;   /* and being tried again */
    struct why error; /* the newest refusal or failure */

    bool here[SEATS]; /* which seats are played at this keyboard; neither, for a watcher */
    int ply;          /* the newest that every seat here has been told; -1 before the start */
    bool away[SEATS];
    int draw_offer;    /* the seat whose offer stands, or NO_SEAT */
    int rematch_offer; /* the other seat, if it has asked for one; or NO_SEAT */

    struct match_note *notes; /* oldest first; the oldest go once there are NOTES_MAX */
    int note_count;

    /* Once it is over. */
    struct transcript log;  /* with everything shown; `log.over` is NULL until NEWS_LOGGED */
    char *log_path;         /* where that was saved, or NULL */
    const char *next_level; /* a level to suggest after this win over the computer, or NULL */

    struct match_internal *inside;
};

/* Each copies what it is given, and gives NULL for what can be seen to fail at once. Whatever fails
 * later is NEWS_FAILED. For play on this computer the server comes from app_solo(). */
struct client_match *client_match_create(struct app *app, const struct server_target *server,
                                         const struct setup *setup, struct why *why);

/* By code; or, if that is NULL, the oldest open match of `game`, or else a new one. */
struct client_match *client_match_join(struct app *app, const struct server_target *server,
                                       const char *code, const struct game *game,
                                       const struct seat_plan *who, struct why *why);

/* A finished match goes straight on to NEWS_LOGGED, which is how a log is fetched. */
struct client_match *client_match_watch(struct app *app, const struct server_target *server,
                                        const char *code, const char *name, struct why *why);

/* Takes up an entry of seats_list(), and first starts its server if that is this computer's. */
struct client_match *client_match_continue(struct app *app, const json_t *saved, struct why *why);

/* Replaces the listener. NULL is none. */
void client_match_listen(struct client_match *match, match_listener *listener, void *context);

/* Leaves without resigning. An open match is given up; a running one can be continued. */
void client_match_close(struct client_match *match);

/* A sentence on what client_match_close() would mean now, or NULL if nothing is at stake. */
const char *client_match_cost_of_leaving(const struct client_match *match);

/* Has its match started but not ended, with a seat here that `continue` will find? */
bool client_match_can_be_continued(const struct client_match *match);

/* The seat whose side to show: the only one here; of two, the one to move (after the end, the last
 * to have been so); NO_SEAT for a watcher. Requests below are made for this seat. */
int client_match_seat(const struct client_match *match);

/* What a seat here has been told; for any other seat or NO_SEAT, the match's first stream. It has a
 * state for every ply up to `ply`, and only grows, also across a reconnection, until a rematch
 * starts. Computers do not wait for a watcher: to slow them down, show its plies at your pace. */
const struct transcript *client_match_stream(const struct client_match *match, int seat);

/* The seat to move, or NO_SEAT. */
int client_match_turn(const struct client_match *match);

/* Lent. NULL unless client_match_seat() may move now: so also while its move is on its way. */
const json_t *client_match_legal(const struct client_match *match);

/* Milliseconds left, never below 0, or NO_LIMIT. No news comes as they run down. */
int client_match_clock_ms(const struct client_match *match);
int client_match_grace_ms(const struct client_match *match, int seat); /* of a seat that is away */
int client_match_claim_ms(const struct client_match *match,
                          int seat); /* until its absence can be claimed */

/* False, with the reason in `error`, for what cannot be asked now. The server's own refusal comes
 * later, as NEWS_REFUSED. */
bool client_match_act(struct client_match *match, const char *action);
bool client_match_resign(struct client_match *match);
bool client_match_chat(struct client_match *match, const char *text);
bool client_match_offer_draw(
    struct client_match *match); /* accepts the other seat's offer, if that stands */
bool client_match_decline_draw(struct client_match *match);
bool client_match_claim(struct client_match *match);
bool client_match_rematch(
    struct client_match *match); /* the match goes back to CLIENT_WAITING, seats swapped */
bool client_match_add_bot(struct client_match *match,
                          const struct bot_options *options); /* while waiting */
