/* One act of a server's host, from the command line. */
#pragma once

#include "client/app/app.h"

enum { USUAL_BAN_MINUTES = 60 };

struct admin_args {
    const struct admin_action *action;
    const char *subject; /* a person, a ban, a match, a name or a text */
    const char *winner;  /* a seat or a name; may be NULL */
    int minutes;
    bool counts, json;
    struct address web; /* where browsers reach the server; the host is empty if they cannot */
};

struct admin;

/* The table ends with a NULL name. */
extern const struct admin_action {
    const char *name;
    const char *subject; /* as the help calls it; NULL if it has none */
    const char *help;
    bool (*run)(struct admin *admin);
} admin_actions[];

const struct admin_action *admin_action_find(const char *name); /* or NULL */

/* Refuses a subject that the action does not take, or the lack of one that it does. */
bool admin_action_check(const struct admin_action *action, bool has_subject, struct why *why);

/* Connects, acts and prints what came of it. `server` has the host's key. */
bool admin_run(struct app *app, const struct server_target *server, const struct admin_args *args,
               struct why *why);
