/* The user's part in one match, from asking for it to its saved log and a rematch. It holds a link
 * and a model (client/net/match_state.h) for each person here, or one to watch with. It keeps the
 * seats' tokens for `continue`, and tells one listener what happens.
 *
 * Read the struct freely; change it only through these functions. Text in it from other people has
 * no control characters, except inside the transcripts' JSON. */
#pragma once

#include "client/app/app.h"
#include "client/app/setup.h"
#include "client/net/link.h"
#include "client/net/match_state.h"
#include "common/text.h"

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
    NEWS_REWOUND, /* `ply` has gone down, since the server was restored from a backup */
    NEWS_TURN,    /* someone here may move now; also after a refused move or a reconnection */
    NEWS_RENAMED, /* the host has replaced a player's name, and `notes` has been emptied */
    NEWS_NOTE,    /* `notes` has one more */
    NEWS_URGENT,  /* someone here will soon lose by not moving; a note has said so */
    NEWS_REFUSED, /* a request was refused; `error` says why, and the match goes on */
    NEWS_OVER,
    NEWS_LOGGED, /* follows NEWS_OVER: `log` and `log_path` are set, or a note has said why not */
    NEWS_FAILED,
};

/* Called from the event loop only, never from inside these functions. It may close the match. */
typedef void match_listener(void *context, enum match_news news);

/* A line for the match's log that is not a move: chat, comings and goings, offers, advice. */
struct match_note {
    int ply; /* it came after this ply */
    bool chat;
    bool by_opponent; /* a line of chat that muting takes away */
    char *text;       /* whole: "mo: good luck", "mo offers a draw." */
};

enum { NOTES_MAX = 500 };

struct client_match {
    struct app *app;
    struct server_target server;
    const struct game *game;    /* NULL until the server has said, if joined by code */
    char code[MATCH_CODE_SIZE]; /* empty while connecting */
    enum client_phase phase;
    bool link_down; /* and being tried again */
    int64_t down_since;
    struct why error; /* the newest refusal or failure */

    char tournament[MATCH_CODE_SIZE]; /* the code of the one that it belongs to, or empty */
    json_t *entry;                    /* the `entered` that led to it, or NULL */
    bool code_is_tournaments;         /* it has failed, since `tournament` was given for its code */
    bool only_watches;                /* it was opened by client_match_watch() */
    bool discards_log;                /* set it for a match whose log is not worth saving */

    bool here[SEATS]; /* which seats are played at this keyboard; neither, for a watcher */
    int ply;          /* the newest that every seat here has been told; -1 before the start */
    const struct match_state *state; /* of the first link: for offers, absences and the clock */

    struct match_note *notes; /* oldest first; the oldest go once there are NOTES_MAX */
    int note_count;
    bool muted; /* the opponent's chat is left out */

    /* Once it is over. */
    struct transcript log;  /* with everything shown; `log.over` is NULL until NEWS_LOGGED */
    char *log_path;         /* where that was saved, or NULL */
    const char *next_level; /* a level to suggest after this win over the computer, or NULL */

    struct match_internal *internal;
};

/* Each copies what it is given, and gives NULL for what can be seen to fail at once. Whatever fails
 * later is NEWS_FAILED. For play on this computer the server comes from app_solo(). */
struct client_match *client_match_create(struct app *app, const struct server_target *server,
                                         const struct setup *setup, struct why *why);

/* By code; or, if that is NULL, the oldest open match of `game` (NULL for any), or else a new one.
 */
struct client_match *client_match_join(struct app *app, const struct server_target *server,
                                       const char *code, const struct game *game,
                                       const struct seat_plan *who, struct why *why);

/* A finished match goes straight on to NEWS_LOGGED, which is how a log is fetched. */
struct client_match *client_match_watch(struct app *app, const struct server_target *server,
                                        const char *code, const char *name, struct why *why);

/* Says that an entrant is ready, and stays in CLIENT_CONNECTING until they are paired. NEWS_CHANGED
 * tells of `entry`. `token` is NULL the first time. The server must be one that has welcomed us. */
struct client_match *client_match_await_pairing(struct app *app, const struct server_target *server,
                                                const char *tournament, const char *token,
                                                const struct seat_plan *who, struct why *why);

/* The server of an entry of seats_list_all(), which is first started if it is this computer's. */
bool client_match_find_server(struct app *app, const json_t *saved, struct server_target *server,
                              struct why *why);

/* Takes up an entry of seats_list(), and first starts its server if that is this computer's. */
struct client_match *client_match_continue(struct app *app, const json_t *saved, struct why *why);

/* Plays on against the computer from a ply of a log, as that seat. If the server does not have the
 * match, a game with saved grids starts a new one from that position, and any other fails. */
struct client_match *client_match_fork(struct app *app, const struct server_target *server,
                                       const struct transcript *log, int ply, int seat,
                                       struct why *why);

/* Replaces the listener. NULL is none. */
void client_match_listen(struct client_match *match, match_listener *listener, void *context);

/* Leaves without resigning. An open match is given up; a running one can be continued. */
void client_match_close(struct client_match *match);

/* A sentence on what client_match_close() would mean now, or empty if nothing is at stake. */
struct phrase client_match_cost_of_leaving(const struct client_match *match);

/* While it waits: the name of the one who was challenged to it, or "". */
const char *client_match_challenged(const struct client_match *match);

/* It waits, and its empty seat is kept for nobody, so the computer may take it. */
bool client_match_is_for_anyone(const struct client_match *match);

/* While a seat waits: whether the match can be rated. Empty if the server does not say. */
struct phrase client_match_rating(const struct client_match *match);

/* While the link is down: how long is left before the match is lost. Empty if there is no limit. */
struct phrase client_match_return_deadline(const struct client_match *match);

/* Has its match started but not ended, with a seat here that `continue` will find? */
bool client_match_can_be_continued(const struct client_match *match);

/* The first person here, or the watcher. Lent. */
const struct seat_plan *client_match_person(const struct client_match *match);

/* The seat whose side to show: the only one here; of two, the one to move (after the end, the last
 * to have been so); NO_SEAT for a watcher. Requests below are made for this seat. */
int client_match_seat(const struct client_match *match);

/* What a seat here has been told; for any other seat or NO_SEAT, the match's first stream. It has a
 * state for every ply up to `ply`, and only grows, also across a reconnection, until NEWS_REWOUND
 * or a rematch. Computers do not wait for a watcher: to slow them down, show its plies at your
 * pace. */
const struct transcript *client_match_stream(const struct client_match *match, int seat);

/* The seat to move, or NO_SEAT. */
int client_match_turn(const struct client_match *match);

/* Lent. NULL unless client_match_seat() may move now: so also while its move is on its way. */
const json_t *client_match_legal(const struct client_match *match);

/* Milliseconds left for the move, never below 0, or NO_LIMIT. No news comes as they run down. */
int client_match_clock_ms(const struct client_match *match);

/* Is it worth telling the user when this seat is away? */
bool client_match_shows_absence(const struct client_match *match, int seat);

/* False, with the reason in `error`, for what cannot be asked now. The server's own refusal comes
 * later, as NEWS_REFUSED. */
bool client_match_act(struct client_match *match, const char *action);
bool client_match_resign(struct client_match *match);
bool client_match_chat(struct client_match *match, const char *text); /* it waits for the link */

/* Muting hides the opponent's chat from this user alone, what is in `notes` too, until the match
 * ends. */
bool client_match_can_mute(const struct client_match *match);
bool client_match_mute(struct client_match *match, bool muted);

bool client_match_withdraw_draw(struct client_match *match);
bool client_match_claim(struct client_match *match);

/* Turns down the other seat's offer of a draw or a rematch. */
bool client_match_decline(struct client_match *match);

/* Accepts the other seat's offer, if that stands. */
bool client_match_offer_draw(struct client_match *match);

/* The match goes back to CLIENT_WAITING, with the seats swapped. */
bool client_match_rematch(struct client_match *match);

/* Is the one person here playing, or did they play, the server's own computer? */
bool client_match_faces_computer(const struct client_match *match);

/* Takes back the user's last move, also after the end. The match becomes a fork of itself, which
 * starts as a rematch does. Ask first if the cost, a sentence, is not empty. */
bool client_match_take_back(struct client_match *match);
struct phrase client_match_cost_of_taking_back(const struct client_match *match);

/* The ply up to which it is a copy of another match, or 0. */
int client_match_fork_ply(const struct client_match *match);

/* Should threats be shown from the start? Only against the computer's weakest levels. */
bool client_match_is_for_learning(const struct client_match *match);

/* A sentence to ask about before a hint, or empty. */
struct phrase client_match_cost_of_hint(const struct client_match *match);

/* Call it whenever a hint or a warning is shown, so that the match cannot raise a rating. */
void client_match_note_aid(struct client_match *match);

/* Only in CLIENT_WAITING. */
bool client_match_add_bot(struct client_match *match, const struct bot_options *options);
