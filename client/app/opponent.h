/* A program of the user's own as their opponent. highwave-bot runs it, on a server that keeps
 * nothing, since nobody would start it again for `highwave continue`. */
#pragma once

#include "client/app/client_match.h"

/* Zero it. */
struct opponent {
    pid_t process;
    char *log_path; /* of its standard error; may be NULL */
};

/* `entrant` is NAME=COMMAND, and the set-up leaves its seat open. Runs the event loop until the
 * match has a code. Call opponent_stop() whatever this gives. */
struct client_match *opponent_start(struct opponent *opponent, struct app *app, const char *entrant,
                                    const struct setup *setup, struct why *why);

/* Gives the path of its standard error, which the caller frees, or NULL if it wrote none. */
char *opponent_stop(struct opponent *opponent);
