/* One run of an entrant's program. It and all that it starts end with us, even if we are killed. */
#pragma once

#include "client/net/entrant.h"
#include "common/os/address.h"

#include <event2/event.h>

enum { RUN_ERRORS_KEPT = 1 << 20 };

enum run_output {
    RUN_KEEPS_ERRORS,  /* the last RUN_ERRORS_KEPT bytes of its standard error */
    RUN_COPIES_ERRORS, /* that, and as many from the start go to our own standard error */
    RUN_SHOWS_ALL,     /* both its streams are our standard error, and nothing is kept */
};

/* Called once, from the event loop. `how` is such as "exited with status 1". It may not free the
 * run. */
typedef void run_ended(void *context, const char *how);

struct run_options {
    const struct entrant *entrant;
    struct address server;
    const char *code;
    enum run_output output;
    run_ended *ended;
    void *context;
};

struct run *run_start(struct event_base *base, const struct run_options *options, struct why *why);

bool run_has_ended(const struct run *run);

/* Kills it and all that it started. */
void run_kill(struct run *run);

/* What is kept of its standard error, lent, with no NUL after it. */
struct run_errors {
    const char *bytes;
    size_t length;
    bool is_cut; /* more came before */
};

struct run_errors run_errors(struct run *run);

/* The last line of that which is not blank; it may be empty. */
struct phrase run_last_words(struct run *run);

/* Kills it too. NULL is allowed. */
void run_free(struct run *run);
