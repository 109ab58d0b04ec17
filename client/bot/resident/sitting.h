/* An entrant in one seat of a real server, for a match and its rematches. The sitting keeps the
 * seat through a lost connection, and starts the program again if that fails. */
#pragma once

#include "client/net/entrant.h"
#include "client/net/link.h"

/* What all of a resident's sittings share. It is lent for their life. */
struct resident_options {
    struct link_options link;
    const struct game *game;
    struct entrant entrant;
    int move_ms;
    bool chats_errors; /* the opponent is told why the program failed */
};

struct sitting;

/* Called once, from the event loop. `why` is NULL if its matches were played out. It may free the
 * sitting. */
typedef void sitting_ended(void *context, struct sitting *sitting, const struct why *why);

struct sitting_options {
    const struct resident_options *resident;
    const char *code;      /* copied, as are the next two */
    const char *token;     /* NULL to join */
    const char *key;       /* NULL to play as a guest */
    const char *server_id; /* the one server that may get those two; NULL for any */
    sitting_ended *ended;
    void *context;
};

struct sitting *sitting_open(struct event_base *base, const struct sitting_options *options,
                             struct why *why);

/* Leaves without resigning. NULL is allowed. */
void sitting_free(struct sitting *sitting);

const char *sitting_code(const struct sitting *sitting);

/* Is it only waiting, as for a rematch? */
bool sitting_is_idle(const struct sitting *sitting);
