/* A program that plays: one of our levels, or anyone's command. */
#pragma once

#include "proto/message.h"

struct entrant {
    char name[NAME_SIZE];
    const char *command; /* for the shell, lent; NULL for a level */
    const char *level;   /* or NULL */
    int think_ms, seed;  /* for a level; each may be BOT_UNSET */
};

/* "LEVEL" or "NAME=COMMAND". */
bool entrant_parse(struct entrant *entrant, const char *text, const struct game *game,
                   struct why *why);
