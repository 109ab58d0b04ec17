/* The message `tournament`: the standings and the matches. */
#pragma once

#include "server/tournament/tournament.h"

struct report {
    int before, limit; /* the matches: so many, with lower numbers */
    bool organizer;
    const struct entrant *you; /* may be NULL */
    json_t *id;                /* lent; may be NULL */
};

/* Its line, which the caller frees. The tournament need not belong to a server. */
char *report_line(const struct tournament *tournament, struct report report, size_t *length);

/* Answers the asker's request with it. Returns the units of work done. */
int report_answer(struct connection *asker, const struct tournament *tournament,
                  struct report report);
