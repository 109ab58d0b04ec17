/* A stored change to a match. Each stages a changed copy, and makes the match busy; the copy
 * replaces the match, and is announced, after the commit. `asker` is NULL if no request caused it.
 * Here are those to a running match, and open_match.h has the rest. */
#pragma once

#include "server/change.h"
#include "server/connection.h"

struct match_change {
    struct change change;
    struct match *match;
    void (*apply)(struct match_change *change);
    bool record_changed;
    struct match_record record;
    int place;                /* that was taken or given up, or that asks */
    char text[2 * NAME_SIZE]; /* for the announcement: a message's type, a name or a cause */
    bool declined;
    struct referee *referee; /* after a move */
    struct ply ply;
    int clock_ms;      /* the mover's match clock after it */
    int64_t origin_id; /* of a new fork */
};

/* Stages a copy of the match's record, which the caller then edits. `apply` announces it. */
struct match_change *match_change_stage(struct match *match, struct connection *asker,
                                        void (*apply)(struct match_change *));

/* Changes nothing, but keeps all other changes from the match until the commit. */
void match_change_hold(struct match *match);

/* Sets or clears the offer, and tells a message of the type `news` about the asker's seat. */
void match_change_draw_offer(struct match *match, struct connection *asker, int offered_by,
                             const char *news);

/* A NULL action loses the move. False if the rules refuse it. */
bool match_change_move(struct match *match, struct connection *asker, const char *action,
                       struct why *why);

void match_change_end(struct match *match, struct connection *asker, enum result result,
                      enum end_reason reason);

/* Ends it by the host's decision. `forfeit` is what the loser did, or NULL for a plain ruling. */
void match_change_rule(struct match *match, enum result result, bool counts, const char *forfeit);
