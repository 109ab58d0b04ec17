/* Signing in with each of a name's keys in turn, and noting in the file of keys which one works. */
#pragma once

#include "client/app/server_target.h"

/* Zero it, and release it with sign_in_clear(). The server and the name are lent. */
struct sign_in {
    const struct server_target *server;
    const char *name;
    json_t *untried; /* the first is the one that has been sent */
};

/* Gives the first request, or NULL if there is no key. Only an unreadable file sets a reason. */
json_t *sign_in_begin(struct sign_in *attempt, const struct server_target *server, const char *name,
                      struct why *why);

/* Takes the server's answer. Gives the next request, or NULL if that answer is final. */
json_t *sign_in_continue(struct sign_in *attempt, const json_t *answer);

void sign_in_clear(struct sign_in *attempt);
