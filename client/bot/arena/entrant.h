/* One who plays in the arena, and one run of its program. */
#pragma once

#include "common/os/address.h"
#include "proto/message.h"

#include <event2/event.h>

struct entrant {
    char name[NAME_SIZE];
    const char *command; /* for the shell, lent; NULL if the name is one of our levels */
    int think_ms;        /* for a level; may be BOT_UNSET */
};

/* "LEVEL" or "NAME=COMMAND". */
bool entrant_parse(struct entrant *entrant, const char *text, const struct game *game,
                   struct why *why);

/* Starts the program in a process group of its own, and keeps the end of its standard error. */
struct run *run_start(struct event_base *base, const struct entrant *entrant,
                      const struct address *server, const char *code, struct why *why);

/* If it has ended, `how` says so: "exited with status 1". */
bool run_has_ended(const struct run *run, struct why *how);

/* Kills it and all that it started. */
void run_kill(struct run *run);

/* What it has written to standard error so far, lent. It has no NUL after it. */
const char *run_errors(struct run *run, size_t *length);

/* Kills it too. NULL is allowed. */
void run_free(struct run *run);
