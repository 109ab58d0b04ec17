/* Hints and reviews: `highwave-bot review` as a child, read without blocking the event loop. */
#pragma once

#include "proto/transcript.h"

struct event_base;

enum advice { ADVICE_HINT, ADVICE_REVIEW };

/* Both are called from the event loop. Only `ended` may stop the adviser, and it should. */
struct adviser_handlers {
    void (*line)(void *context, const json_t *line);
    void (*ended)(void *context, const char *error); /* empty on success */
    void *context;
};

struct adviser *adviser_start(struct event_base *base, enum advice advice,
                              const struct transcript *stream, struct adviser_handlers handlers,
                              struct why *why);

/* Kills the child if it is still running, and sets *adviser to NULL. NULL is accepted. */
void adviser_stop(struct adviser **adviser);
