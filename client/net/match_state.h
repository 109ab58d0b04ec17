/* A match as one connection knows it. Messages go in through match_state_apply(), and nothing else
 * changes it; it has no socket, file, clock or sentence. The terminal, the bot and the arena each
 * put their own policy on top. The page has the same model, and tests/traces/match.jsonl tests
 * both.
 *
 * Invariants:
 * - `stream` has a state for every ply up to `ply`. It only grows, also across a reconnection,
 *   unless CHANGE_REWOUND is reported or another match is entered.
 * - The turn, the clock, absences and a draw offer exist only in PHASE_PLAYING, and a rematch offer
 *   only in PHASE_OVER. */
#pragma once

#include "proto/message.h"
#include "proto/transcript.h"

enum match_phase {
    PHASE_NONE,
    PHASE_WAITING, /* in a match whose ply 0 has not come */
    PHASE_PLAYING,
    PHASE_OVER,
};

/* What a message did. One message may do several of these, or none. */
enum match_change {
    CHANGE_ENTERED = 1 << 0, /* `seated` or `watching`, also after a reconnection */
    CHANGE_REWOUND = 1 << 1, /* the server knows less than it once told, so later plies are gone */
    CHANGE_STARTED = 1 << 2,
    CHANGE_MOVED = 1 << 3,
    CHANGE_ENDED = 1 << 4,
    CHANGE_PRESENCE = 1 << 5,
    CHANGE_DRAW_OFFERED = 1 << 6,
    CHANGE_DRAW_DECLINED = 1 << 7,
    CHANGE_REMATCH_OFFERED = 1 << 8,
    CHANGE_GONE = 1 << 9,    /* the match was left or cancelled */
    CHANGE_BROKEN = 1 << 10, /* the message makes no sense, and was not applied */
    CHANGE_DRAW_WITHDRAWN = 1 << 11,
    CHANGE_REMATCH_WITHDRAWN = 1 << 12,
    CHANGE_REMATCH_DECLINED = 1 << 13,
    CHANGE_REMATCH_STARTED = 1 << 14,
    CHANGE_STALL_WARNING = 1 << 15,
    CHANGE_CHAT = 1 << 16, /* the last `new_chat` lines of `chat` are new */
};

enum { NO_LIMIT = -1, CHAT_KEPT = 200 };

/* Begin with MATCH_STATE_NONE, and release it with match_state_clear(). Times are in milliseconds
 * on the caller's clock, or 0 for none. */
struct match_state {
    enum match_phase phase;
    char code[MATCH_CODE_SIZE];
    const struct game *game; /* a watcher learns it only at the start */
    int seat;                /* NO_SEAT for a watcher */
    struct transcript stream;

    int ply;             /* the newest; -1 before the start */
    int turn;            /* the seat to move, or NO_SEAT */
    const json_t *legal; /* lent from `stream`; NULL unless the server asks this seat to move */
    int64_t move_ends;   /* when the sooner of the move clock and the match clock runs out */
    int64_t clock_ends;  /* when the mover's match clock does */
    int64_t stall_ends;  /* when the mover loses the match, once the server has warned of it */

    struct absence {
        bool away;
        int64_t grace_ends, claim_from;
    } absences[SEATS];
    int draw_offer, rematch_offer; /* the seat whose offer stands, or NO_SEAT */

    char rematch[MATCH_CODE_SIZE]; /* for a watcher: its code, once it has started */

    json_t *chat;       /* the newest lines, oldest first; NULL for none */
    json_t *chat_match; /* the code of the match in which they were said */
    int new_chat;

    bool standard_rules; /* as `seated` said */
    int confirmed;       /* how many states the server has sent on this connection */
};

#define MATCH_STATE_NONE                         \
    ((struct match_state){.seat = NO_SEAT,       \
                          .ply = -1,             \
                          .turn = NO_SEAT,       \
                          .draw_offer = NO_SEAT, \
                          .rematch_offer = NO_SEAT})

/* Takes any message from the server, and gives the bits of enum match_change. `now` is above 0. The
 * reason is for CHANGE_BROKEN. A `pong` must follow each catch-up, which a link sees to. */
unsigned match_state_apply(struct match_state *state, json_t *message, int64_t now,
                           struct why *why);

void match_state_clear(struct match_state *state);

/* The milliseconds on that seat's match clock; NO_LIMIT for none. */
int match_state_clock_ms(const struct match_state *state, int seat, int64_t now);

/* The milliseconds until one of its times, never below 0; NO_LIMIT for none. */
int time_until(int64_t moment, int64_t now);
