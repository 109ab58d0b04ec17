/* What is stored of a tournament. */
#pragma once

#include "proto/request_tournament.h"
#include "server/record.h"

struct tournament_record {
    char code[MATCH_CODE_SIZE], name[NAME_SIZE];
    const struct game *game;
    enum tournament_format format;
    enum match_status status; /* never cancelled */
    bool closing;             /* it pairs no more, and waits for its last matches */
    bool private;
    int games, minutes, no_show_seconds;
    int ms_left; /* of a timed one, when it was last stored */
    struct secret token, once_hash;
    struct timestamp created;
    char *settings; /* complete, as JSON; copies of a record share it */
};

/* The numbers are stored. */
enum entry_status { ENTRY_ACTIVE = 0, ENTRY_PAUSED = 1, ENTRY_WITHDRAWN = 2, ENTRY_REMOVED = 3 };

struct entrant_record {
    int number;              /* from 0; the wire counts from 1 */
    struct seat_record seat; /* for each of its matches, except that the token is the entry's */
    enum entry_status entry;
    struct secret once_hash;
};

struct pairing {
    int number; /* from 0, in the order in which they were made */
    int seated[SEATS];
    char match[MATCH_CODE_SIZE]; /* empty for a forfeit */
    enum result result;          /* RESULT_NONE while the match runs */
    char reason[32];
};
