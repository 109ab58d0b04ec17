/* The options of a hosted server as JSON, which outlasts the command line: `continue` starts the
 * same server from it. Each key is a flag of highwave-server without its dashes. */
#pragma once

#include "common/json.h"
#include "proto/server_flags.h"

struct server_flags host_options_unset(void);

/* The check of the server's own, given that a hosted one always serves the page. */
bool host_options_check(const struct server_flags *flags, struct why *why);

/* With whole paths, and with `http` and (unless it is temporary) `data` filled in. */
json_t *host_options_write(const struct server_flags *flags, struct why *why);

/* The server's arguments as a list of strings, less the password and `temporary`, which are the
 * caller's to see to. */
json_t *host_options_arguments(const json_t *options);
