/* A highwave-server as a child of this program. It holds a pipe from us and stops when that closes,
 * so it ends with us even if we are killed. */
#pragma once

#include "common/os/address.h"
#include "common/os/secret.h"

#include <sys/types.h>

struct local_server {
    pid_t process;
    int lifeline;
    struct address address; /* where it listens, with its fingerprint; the host may be a wildcard */
    int web_port;           /* 0 without --http */
    struct secret password; /* of a private one; else empty */
    struct secret host_key; /* whole if the server made it */
};

/* Waits until it accepts. `arguments` ends with NULL. Its log goes to the file `log_path`, or
 * nowhere if that is NULL. A `password` that is not empty is handed to it on the pipe. The reason
 * for false is the server's own, with its kind. */
bool local_server_start(struct local_server *server, const char *const *arguments,
                        const char *password, const char *log_path, struct why *why);

/* One for this program alone: on loopback, with a random password, no discovery, and no limit on
 * absence or thinking. A NULL `data` gives it a temporary folder, which it removes. */
bool local_server_start_private(struct local_server *server, const char *data, const char *log_path,
                                struct why *why);

/* Has it ended without local_server_stop()? */
bool local_server_has_died(const struct local_server *server);

/* Waits for it to end, and gives its exit status. Does nothing to a zeroed or stopped one. */
int local_server_stop(struct local_server *server);
