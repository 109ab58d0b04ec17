/* Looking up a host's addresses without blocking the event loop. */
#pragma once

#include "common/os/address.h"

#include <event2/event.h>

enum { LOOKUP_ADDRESSES_MAX = 16 };

union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

struct lookup_result {
    int count;
    union socket_address addresses[LOOKUP_ADDRESSES_MAX];
    struct why why; /* if there are none */
};

/* Called once, from the event loop. It may free the lookup. */
typedef void lookup_done(void *context, const struct lookup_result *result);

struct host_lookup *lookup_start(struct event_base *base, const struct address *address,
                                 lookup_done *done, void *context);

/* Returns at once, even if the name server has not answered yet. NULL is accepted. */
void lookup_free(struct host_lookup *lookup);
