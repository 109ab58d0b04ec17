/* One tournament of BlindSearch on a rig of its own, with its organizer and a few entrants. */
#pragma once

#include "tests/unit/server/rig.h"

#include "common/text.h"

enum { NO_SHOW_MS = 20000, SOON_MS = 50 };

#define ROUND_ROBIN "'format':'round_robin'"
#define TIMED "'format':'timed','minutes':1"

struct night {
    struct rig *rig;
    struct client *organizer, *people[4];
    struct phrase code, own, entries[4]; /* the last two are fields with a code and a token */
};

/* `format` has fields of `create_tournament`. So many people enter, and it is not started. */
struct night night_open(const char *format, int people);
void night_start(struct night *night);

/* These restart the server after a long time, the second with a statement run meanwhile. */
void night_restart(struct night *night);
void night_tamper(struct night *night, const char *sql);

/* The organizer's request, with `more` fields after a comma. Each gives the `tournament`, lent. */
json_t *night_order(struct night *night, const char *type, const char *more);
json_t *night_look(struct night *night);

/* An entrant's request, on a new connection if need be. */
void night_say(struct night *night, int person, const char *type, const char *answer);
void night_enter(struct night *night, int person);

/* Each match as "1>2 resigned", with the winner first, "1=2 agreed" or "1-2". */
void assert_matches(struct night *night, const char *status, const char *expected);
