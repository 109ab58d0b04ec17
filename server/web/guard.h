/* Keeps other sites' pages, which a guest's browser may have open, away from this server. */
#pragma once

#include "server/web/options.h"

#include <event2/http.h>

struct guard {
    char machine[256], machine_local[264]; /* this machine's name, and its name in mDNS */
    const struct web_options *options;
};

void guard_init(struct guard *guard, const struct web_options *options);

/* Each of these sends the refusal itself when it returns false. */

/* DNS rebinding: a site can point its name at this address, so that its page counts as ours. The
 * Host must be an IP address, or a name that no stranger controls. */
bool guard_admits_host(const struct guard *guard, struct evhttp_request *request);

/* Call it after the Host is admitted. A POST must be JSON, with our own Origin or none. */
bool guard_admits_post(const struct guard *guard, struct evhttp_request *request);
