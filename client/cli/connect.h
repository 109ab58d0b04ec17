/* Finding a server and signing in before any screen is shown. These functions block. */
#pragma once

#include "client/app/app.h"

/* Prints the servers on the LAN, and fails if there are none. If `only` is not NULL there must be
 * exactly one, whose address is stored there. */
bool connect_by_discovery(struct app *app, struct address *only, struct why *why);

/* The server that is running on a data folder of this machine, or for NULL on the usual one, with
 * its host's key and the address of its page. */
bool connect_find_own_server(const char *data, struct server_target *server, struct address *web,
                             struct why *why);

/* Prompts for the password if the server wants one and the input is a terminal. */
bool connect_with_password(struct app *app, struct server_target *server, struct why *why);
