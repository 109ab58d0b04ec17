/* Keeps other sites' pages, which a guest's browser may have open, away from this server. */
#pragma once

#include "common/os/command_line.h"

#include <event2/http.h>

struct guard {
    char machine[256], machine_local[264]; /* this machine's name, and its name in mDNS */
    const struct word_list *names;
};

void guard_init(struct guard *guard, const struct word_list *names);

/* Each of these answers the request if it gives false. */

/* A site can point its own name at this address, and its page would then count as ours. So the
 * Host must be an IP address, or a name that no stranger controls. */
bool guard_admits_host(const struct guard *guard, struct evhttp_request *request);

/* Of a request whose Host was admitted: is it JSON, and from our page or from no page at all? */
bool guard_admits_post(struct evhttp_request *request);
