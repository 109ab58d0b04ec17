/* Requests that are safe to send again. A receipt ties a request's `once` to the place that it was
 * given, so that a client whose answer was lost gets the same place. A NULL `once` has none. */
#pragma once

#include "server/requests/request.h"

enum repeat {
    REPEAT_NONE, /* it is a new request */
    REPEAT_ANSWERED,
    REPEAT_FAILED, /* refused or deferred, so the handler returns false */
};

/* Does what `resume` does, if the place is still there. With `live_only`, a place in a finished
 * match is passed over. */
enum repeat receipt_redeem(struct request *request, const char *once, bool live_only);

/* Call it right after staging the change that gives the place, so that both are stored together. */
void receipt_stage(struct server *server, const char *once, int64_t match, const char *token);
