/* An account of what each seat was told and did, kept apart from the server's own, to check that
 * every loss that counts has a cause that its loser could see coming. Its times are those in which
 * the server was able to serve. */
#pragma once

#include "tests/unit/server/rig.h"

enum { LEDGER_MATCHES_MAX = 2048 };

struct ledger_seat {
    bool saw_start, resigned;
    int64_t away_since; /* or 0 */
    int64_t claimed_at; /* when it last asked for the win */
    int64_t stalls_at;  /* as its last warning in this move said, or 0 */
};

struct ledger_match {
    struct ledger_seat seats[SEATS];
    int ply;
    int64_t started, ply_began; /* at the earliest; 0 until it starts */
    int offered_by, offer_ply;  /* the draw on offer, as last seen by someone who stayed */
};

/* What is being heard happened between `since` and `now`. */
struct ledger {
    int64_t since, now;
    int grace_ms, move_ms;
    json_t *numbers; /* by code: the index in `matches` */
    json_t *causes;  /* how many results were checked for each */
    struct ledger_match matches[LEDGER_MATCHES_MAX];
};

struct ledger_match *ledger_match(struct ledger *ledger, const char *code);

/* A message that was sent to that seat, or to a watcher with NO_SEAT. */
void ledger_hear(struct ledger *ledger, const char *code, int seat, const json_t *message);

void ledger_note_away(struct ledger *ledger, const char *code, int seat, int64_t since);

/* Everyone is away, from now. */
void ledger_restart(struct ledger *ledger);

/* Fails the test if its loser had no fair warning, or never saw a match that counts. */
void ledger_check_result(struct ledger *ledger, const struct match_record *record);
