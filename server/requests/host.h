/* What the handlers of the host's requests share with each other, and with those that must heed
 * what the host has decided. Like a handler, each bool function returns false for a refusal. */
#pragma once

#include "proto/request_host.h"
#include "server/requests/request.h"

/* Takes host.key or a temporary key. */
bool request_check_host_key(struct request *request, const char *key);

/* Reads a request of the host's, and checks its key. */
bool request_read_as_host(struct request *request, struct host_request *asked);

/* Stages the answer, which it takes over, and a line for the log that follows "the host". Both
 * wait until all that is staged with them has been stored. */
__attribute__((format(printf, 3, 4))) void
request_answer_host(struct request *request, json_t *answer, const char *format, ...);

bool request_check_not_muted(struct request *request);

/* Of that player, or for 0 of the asker's address. A refusal closes the connection. */
bool request_check_not_banned(struct request *request, int64_t player_id);

/* Puts the replacement in place of a name that the host has cleared, and tells whether it did. */
bool name_replace_if_cleared(struct server *server, char name[NAME_SIZE]);
