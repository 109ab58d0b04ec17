/* What one run of `highwave` shares between its screens: the event loop, the user's preferences and
 * the servers that it has started. Nothing in client/app draws, or prints more than a warning. */
#pragma once

#include "client/app/files/preferences.h"
#include "client/app/server_target.h"
#include "client/net/link.h"
#include "client/net/local_server.h"

#include <event2/event.h>

enum { NOTICE_SIZE = 4 * CHAT_POINTS_MAX + 64 };

/* The front end sets the listener, which gets clean text; see notices.h. */
struct notices {
    void (*listener)(void *context, const char *text);
    void *context;
    json_t *recent;
    int64_t told_at;
    json_t *warned; /* its keys are the connections' warnings that the user has seen */
};

struct app {
    struct event_base *base;
    struct preferences preferences;
    bool is_scripted;   /* its input is not a terminal, so nobody may be there to interrupt it */
    struct why warning; /* why the preferences could not be read, to be shown once; else empty */

    struct notices notices;
    json_t *listed_seats; /* by token, what servers last said of saved seats; see own_matches.h */

    int busy;                   /* matches that the user plays or waits for */
    struct event *busy_changed; /* lent, or NULL; made active when that number changes */

    struct local_server solo; /* zeroed until app_solo() */
    bool solo_is_temporary;
    bool wants_nothing_kept; /* set before app_solo(), to get a temporary one in any case */
    struct hosting *hosting; /* NULL unless this program is hosting; see hosting.h */
};

void app_open(struct app *app);

/* Stops its servers. Close every match and lobby first. */
void app_close(struct app *app);

/* A connection to a server, as `name`; see link_open(). */
struct link *app_connect(struct app *app, const struct server_target *server, const char *name,
                         struct link_handlers handlers, struct why *why);

/* The private server for play on this computer, which is started on first use. While another
 * highwave has that one, this gives a temporary one, which has no records and keeps nothing. */
bool app_solo(struct app *app, struct server_target *server, struct why *why);

/* Where a child server's log can go, or NULL if there is no such place. The caller frees it. */
char *app_log_path(const char *name);
