/* The host's view of a server: its people, bans and matches, kept fresh, and the host's acts.
 * Read the struct freely. */
#pragma once

#include "client/app/lobby.h"
#include "proto/request_host.h"

/* Called from the event loop only, and must not close it. `said` tells how an act went, and is NULL
 * if only the lists have changed. `answer` is lent, and NULL unless the act was done. */
typedef void moderation_listener(void *context, const char *said, const json_t *answer);

struct moderation {
    struct lobby *lobby;
    json_t *people; /* one listed connection for each person, seated if any is; NULL until known */
    json_t *bans;
    json_t *matches; /* the newest public ones that are running */

    json_t *subjects; /* the names that the unanswered acts are about, oldest first */
    struct event *poll;
    moderation_listener *listener;
    void *context;
};

/* The target has the host's key. */
struct moderation *moderation_open(struct app *app, const struct server_target *server,
                                   moderation_listener *listener, void *context, struct why *why);
void moderation_close(struct moderation *moderation);

/* Where someone who was once in `people` is now, or -1. */
int moderation_find(const struct moderation *moderation, const json_t *person);

/* `person` is the one to mute or kick, and else NULL. False if it cannot be asked now. */
bool moderation_act(struct moderation *moderation, enum request_type type, struct host_request act,
                    const json_t *person, struct why *why);

/* Who has that seat of a match, lent; or NULL if it is private and they are away. */
const json_t *moderation_seated(const struct moderation *moderation, const char *match, int seat);

/* "muted, playing W4HN8C" */
struct phrase moderation_words_person(const json_t *person);

/* "mo: 10.0.0.7 and the recorded player, for 55 minutes" */
struct phrase moderation_words_ban(const json_t *ban);

#define MODERATION_LINK_HELP                                                                   \
    "Whoever opens this link has the host's tools on the page, so show it to nobody else. It " \
    "works once, within ten minutes."
#define MODERATION_BIG_SCREEN_HELP                                                        \
    "Open it on the projector: it follows the matches and the standings by itself. In a " \
    "terminal, `highwave watch` with no code does the same."
