/* Keeps the file of seats in step with what servers say of the user's unfinished matches: it adds
 * those that a recorded name began on another device, and drops those that are over. On the way it
 * finds out which of the user's keys still work. */
#pragma once

#include "client/app/app.h"
#include "common/text.h"

/* Called from the event loop after each answer. `started` is the code of a match that was still
 * open at the last one, or NULL. It must not stop the watch. */
typedef void own_matches_listener(void *context, const char *started);

/* Watches one server, or for NULL each remote one that has a saved seat. */
struct own_matches *own_matches_watch(struct app *app, const struct server_target *server,
                                      own_matches_listener *listener, void *context);
void own_matches_stop(struct own_matches *watch);

/* Asks once, and waits for the answers, but not long. */
void own_matches_update(struct app *app, const struct server_target *server);

/* "your move, 0:45 left" for an entry of seats_list(); empty unless its server has said. */
struct phrase own_matches_status(const struct app *app, const json_t *saved);

/* That, and then seats_describe(). */
struct phrase own_matches_describe(const struct app *app, const json_t *saved);
