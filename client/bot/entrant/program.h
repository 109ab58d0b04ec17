/* An entrant's running program. It and all that it starts end with us, even if we are killed. */
#pragma once

#include "client/net/entrant.h"
#include "common/os/address.h"

#include <event2/event.h>

enum { PROGRAM_ERRORS_KEPT = 1 << 20 };

enum program_output {
    PROGRAM_KEEPS_ERRORS,  /* the last PROGRAM_ERRORS_KEPT bytes of its standard error */
    PROGRAM_COPIES_ERRORS, /* that, and as many from the start go to our own standard error */
    PROGRAM_SHOWS_ALL,     /* both its streams are our standard error, and nothing is kept */
};

/* Called once, from the event loop. `how` is such as "exited with status 1". It may not free the
 * program. */
typedef void program_ended(void *context, const char *how);

struct program_options {
    const struct entrant *entrant;
    struct address server;
    const char *code;
    enum program_output output;
    program_ended *ended;
    void *context;
};

struct program *program_start(struct event_base *base, const struct program_options *options,
                              struct why *why);

bool program_has_ended(const struct program *program);

/* Kills it and all that it started. */
void program_kill(struct program *program);

/* What is kept of its standard error, lent, with no NUL after it. */
struct program_errors {
    const char *bytes;
    size_t length;
    bool is_cut; /* more came before */
};

struct program_errors program_errors(struct program *program);

/* The last line of that which is not blank; it may be empty. */
struct phrase program_last_words(struct program *program);

/* Kills it too. NULL is allowed. */
void program_free(struct program *program);
