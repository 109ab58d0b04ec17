/* Thinking that is too slow for the loop: highwave-bot, run at low priority as a child for one
 * connection. A connection has at most one job, which it owns. */
#pragma once

#include "server/bot_process.h"

/* Gets each line that the child prints, lent, and returns true after the last. */
typedef bool job_listener(struct connection *asker, json_t *about, json_t *line);

struct job_plan {
    const char *name; /* on the wire */
    const char *arguments[BOT_ARGUMENTS_MAX];
    job_listener *listen;
    json_t *about; /* for the listener; lent */

    /* Optional: the child's input is this viewer's stream of the match, as far as `plies`. */
    const struct match_record *match;
    enum viewer viewer;
    int plies;
};

/* Replaces the connection's job, unless it fails. A later failure is sent as `job_failed`. */
bool job_start(struct connection *asker, const struct job_plan *plan, struct why *why);

/* Ends its job, if it has one, and tells nobody. */
void job_end(struct connection *asker);

/* The jobs of other connections: all of them, and those from the asker's address. */
struct job_count {
    int all, of_peer;
};
struct job_count jobs_count_others(const struct connection *asker);

/* The match that its job reads from the store, or 0. */
int64_t job_match_id(const struct connection *asker);
